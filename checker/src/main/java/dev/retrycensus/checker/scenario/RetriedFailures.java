package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which failures lead to another attempt. It goes through every type that a call may throw and
 * every test of a failure or an answer, and keeps those that make a difference.
 */
final class RetriedFailures {
  static final int MOST_RUNS = 200;

  private final Subject subject;
  private final List<FailureNames.Way> retrying = new ArrayList<>();
  private final Set<Instruction> deciding = new HashSet<>();
  private int runs;

  /**
   * What is retried.
   *
   * @param reasons the same for two versions of the code that retry the same failures
   * @param names for people; null where the ways are too many
   */
  record Retried(Set<String> reasons, @Nullable List<String> names) {}

  /**
   * What follows from some choices on.
   *
   * @param share of the ways that go on, with each test as likely true as false. It tells {@code a
   *     && b} from {@code a || b}, in whatever order they stand.
   * @param reasons each type and test that bears on it, with {@code not} before those that end the
   *     retry
   */
  private record Decision(double share, Set<String> reasons) {}

  private RetriedFailures(Subject subject) {
    this.subject = subject;
  }

  static Retried of(CaseRuns known) {
    Subject subject = known.subject().apart();
    Plan plan = known.shown().plan.with(Plan.Option.SHORT).with(Plan.Option.FOLLOW_FAILURE_TESTS);
    try {
      while (true) {
        int before = subject.slice().size();
        RetriedFailures search = new RetriedFailures(subject);
        Decision all = search.decide(plan, Set.of(), FailureNames.Way.START);
        if (subject.slice().size() == before) {
          Set<String> reasons = new TreeSet<>(all.reasons());
          if (reasons.size() > 1 && all.share() < 1) {
            reasons.add(Math.round(all.share() * 1_000) + " in 1000 ways");
          }
          return new Retried(
              reasons,
              search.retrying.isEmpty() ? null : FailureNames.of(search.retrying, search.deciding));
        }
      }
    } catch (Budget.Spent spent) {
      return new Retried(asWritten(known), null);
    }
  }

  /** Where the ways are too many, the text of each clause and test stands for it. */
  private static Set<String> asWritten(CaseRuns known) {
    Set<String> texts = new TreeSet<>();
    for (Trace.Choice choice : known.shown().choices.values()) {
      if (choice.isTest() && choice.asked().isOutcome()) {
        texts.add(choice.at().span().text());
      }
    }
    known.shown().rounds.stream()
        .flatMap(round -> Stream.ofNullable(round.failure))
        .flatMap(failure -> failure.handlers().stream())
        .flatMap(handler -> handler.types().stream())
        .forEach(type -> texts.add(type.name()));
    return texts;
  }

  private Decision decide(Plan plan, Set<Instruction> settled, FailureNames.Way way) {
    if (++runs > MOST_RUNS) {
      throw subject.budget().spent("a failure is tested in more than " + MOST_RUNS + " ways");
    }
    Trace trace = subject.run(plan);
    Trace.Choice next =
        trace.choices.values().stream()
            .filter(
                choice ->
                    choice.round() <= 1
                        && !settled.contains(choice.at())
                        && isAboutFailure(choice, trace))
            .findFirst()
            .orElse(null);
    if (next == null) {
      boolean goesOn = trace.rounds.stream().skip(1).anyMatch(round -> !round.work.isEmpty());
      if (goesOn) {
        // A future that fails has no handler to name a type.
        boolean isUnnamed = way.thrown().isEmpty() && trace.rounds.get(0).failure != null;
        retrying.add(isUnnamed ? way.throwing(List.of("Throwable")) : way);
      }
      return new Decision(goesOn ? 1 : 0, Set.of());
    }
    Set<Instruction> more = new HashSet<>(settled);
    more.add(next.at());
    Map<String, Decision> ways = new LinkedHashMap<>();
    for (int option = 0; option < next.options(); option++) {
      Plan other = plan.taking(next, option);
      Trace taken = subject.run(other);
      // If the attempt does not throw, no call beside it is to throw in its place.
      boolean succeeds = !next.isTest() && !isAboutFailure(next, taken);
      String answer = taken.answers.getOrDefault(next.at(), "");
      FailureNames.Way further =
          next.isTest()
              ? way.answering(next.at(), next.asked().content(), answer.equals("true"))
              : answer.isEmpty() ? way : way.throwing(List.of(answer.split("\\|", -1)));
      if (!ways.containsKey(answer)) {
        ways.put(
            answer,
            decide(succeeds ? other.with(Plan.Option.NOTHING_THROWS) : other, more, further));
      }
    }
    return next.isTest() ? ofTest(next, ways) : ofThrow(ways);
  }

  /**
   * Of the calls that may throw only the attempt counts, and of its own tests only those of a
   * status, so that business code stays free to change.
   */
  private static boolean isAboutFailure(Trace.Choice choice, Trace trace) {
    if (choice.isTest()) {
      return new Attempts(trace).isAnswer(choice.asked())
          && !choice.asked().moves()
          && (!trace.testsOfAttempt.contains(choice.at()) || asksForStatus(choice.asked()));
    }
    Round.Work failure = trace.rounds.isEmpty() ? null : trace.rounds.get(0).failure;
    return failure != null && failure.invocation().call().equals(choice.at());
  }

  private static boolean asksForStatus(Value test) {
    return test.content() instanceof Unknown term
        && term.operands().stream().anyMatch(FailureNames::isStatus);
  }

  private Decision ofTest(Trace.Choice test, Map<String, Decision> ways) {
    List<Decision> both = List.copyOf(ways.values());
    if (both.stream().distinct().count() == 1) {
      return both.get(0);
    }
    deciding.add(test.at());
    Decision yes = ways.getOrDefault("true", both.get(0));
    Decision no = ways.getOrDefault("false", both.get(0));
    Set<String> reasons = new TreeSet<>(yes.reasons());
    reasons.addAll(no.reasons());
    reasons.add(Terms.test(test.asked().content(), yes.share() >= no.share()));
    return new Decision((yes.share() + no.share()) / 2, reasons);
  }

  /**
   * The way on which nothing is thrown has no name. It counts only where an answer decides on it.
   */
  private static Decision ofThrow(Map<String, Decision> ways) {
    Set<String> reasons = new TreeSet<>();
    double thrown = 0;
    for (Map.Entry<String, Decision> way : ways.entrySet()) {
      Decision after = way.getValue();
      reasons.addAll(after.reasons());
      if (!way.getKey().isEmpty()) {
        thrown = Math.max(thrown, after.share());
        Stream.of(way.getKey().split("\\|", -1))
            .forEach(type -> reasons.add((after.share() > 0 ? "" : "not ") + type));
      }
    }
    Decision answered = ways.get("");
    return new Decision(
        (answered == null || answered.reasons().isEmpty())
            ? thrown
            : (thrown + answered.share()) / 2,
        reasons);
  }
}
