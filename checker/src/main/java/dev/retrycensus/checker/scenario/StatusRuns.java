package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers a retry's attempts with one HTTP status after another, and sees which are tried again.
 */
final class StatusRuns {
  private static final int OK = 200;
  private static final int BAD_REQUEST = 400;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int SERVER_ERROR = 500;
  private static final List<Integer> PERMANENT = List.of(BAD_REQUEST, 401, 404);

  /** Code has no reason to tell it from 429, unless it singles that out. */
  private static final int NEXT_TO_IT = 428;

  private final Subject subject;
  private final Plan plan;

  private StatusRuns(Subject subject, Plan plan) {
    this.subject = subject;
    this.plan = plan;
  }

  /** The status comes with a reply, or else with an exception. */
  static List<Caution> cautions(CaseRuns known) {
    Plan plan = known.shown().plan.with(Plan.Option.SHORT).with(Plan.Option.FOLLOW_FAILURE_TESTS);
    Subject subject = known.subject().apart();
    List<Caution> found =
        new ArrayList<>(new StatusRuns(subject, plan.with(Plan.Option.NOTHING_THROWS)).cautions());
    if (known.shown().failures() > 0) {
      found.addAll(new StatusRuns(subject, plan).cautions());
    }
    return found;
  }

  private List<Caution> cautions() {
    Trace throttled = run(TOO_MANY_REQUESTS);
    Span test = throttled.statusTests.stream().findFirst().orElse(null);
    boolean isReply = plan.has(Plan.Option.NOTHING_THROWS);
    // A code that is not HTTP's leads to the same, whichever of these numbers it has.
    if (test == null
        || (isReply
            ? goesOn(run(OK))
            : Stream.of(BAD_REQUEST, 401, 403, 404, SERVER_ERROR)
                .allMatch(other -> isAlike(run(other), throttled)))) {
      return List.of();
    }
    List<Caution> found = new ArrayList<>();
    // To retry only 401 or only 404 is to wait for a new token, or for the thing to appear.
    List<Integer> permanent = PERMANENT.stream().filter(this::isRetried).toList();
    if (permanent.contains(BAD_REQUEST) || permanent.size() > 1) {
      found.add(
          Fault.RETRIES_PERMANENT.caution(
              "a status of "
                  + permanent.stream().map(String::valueOf).collect(Collectors.joining(" or "))
                  + " leads to another attempt",
              test.path(),
              test.line()));
    }
    if (goesOn(throttled) && !isAlike(throttled, run(NEXT_TO_IT)) && !mayReadAdvice(throttled)) {
      found.add(
          Fault.IGNORES_ADVICE.caution(
              "it singles out 429, and nothing on that path reads Retry-After",
              test.path(),
              test.line()));
    }
    return found;
  }

  private Trace run(int status) {
    return subject.run(plan.answering(status));
  }

  /** However the other tests of the failure come out, since those may tell it apart too. */
  private boolean isRetried(int status) {
    Trace trace = run(status);
    return goesOn(trace)
        && trace.choices.values().stream()
            .filter(
                choice ->
                    choice.isTest()
                        && (choice.asked().isOutcome() || choice.asked().has(Trait.STATUS))
                        && !choice.asked().moves())
            .allMatch(
                choice -> goesOn(subject.run(trace.plan.taking(choice, 1 - choice.option()))));
  }

  private static boolean goesOn(Trace trace) {
    return new Attempts(trace).upTo(2) > 1;
  }

  private static boolean isAlike(Trace one, Trace other) {
    return one.callsMade.equals(other.callsMade)
        && one.statusTests.equals(other.statusTests)
        && Paths.summary(one).equals(Paths.summary(other));
  }

  /** In the code that its rounds may run, or by a wait that is made from the reply. */
  private boolean mayReadAdvice(Trace trace) {
    return trace.rounds.stream()
            .flatMap(round -> round.waits.stream())
            .anyMatch(
                wait ->
                    wait.isOutcome()
                        || wait.gaps().stream().anyMatch(Gap.Stopped.class::isInstance))
        || trace.entered.stream()
            .flatMap(entered -> subject.tree().effects().of(entered).procedures().stream())
            .flatMap(procedure -> procedure.body().points().stream())
            .flatMap(point -> point.instruction().words())
            .anyMatch(Vocabulary::namesAdvice);
  }
}
