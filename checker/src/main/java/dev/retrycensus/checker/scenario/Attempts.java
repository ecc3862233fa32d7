package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the operation of a run, and cuts its waits at the attempts. */
final class Attempts {
  private final Trace trace;

  /** The calls that failed or, if none did, the one whose answer was tested. */
  private final List<Invocation> operations = new ArrayList<>();

  Attempts(Trace trace) {
    this.trace = trace;
    for (Round round : trace.rounds) {
      // What first fails in the last of several rounds is called on giving up.
      if (round.failure != null
          && !isOperation(round.failure.invocation().call())
          && !(round.number > 2
              && round.equals(trace.last())
              && !isMadeBefore(round.failure)
              && trace.end == Trace.End.STOPPED)) {
        operations.add(round.failure.invocation());
      }
    }

    if (operations.isEmpty()) {
      List<Invocation> work =
          trace.rounds.stream()
              .limit(3)
              .flatMap(round -> round.work.stream())
              .map(Round.Work::invocation)
              .toList();
      work.stream()
          .filter(this::isTested)
          .findFirst()
          .or(() -> work.stream().findFirst())
          .ifPresent(operations::add);
    }
  }

  List<Invocation> operations() {
    return operations;
  }

  /** How often the operation ran: it may stand before the limit's test, or after it. */
  long count() {
    return upTo(Long.MAX_VALUE) + (isTriedAfterLoop() ? 1 : 0);
  }

  private boolean isTriedAfterLoop() {
    Block after = trace.afterLoop;
    return after != null
        && trace.failures() > 0
        && trace.lastTest != null
        && after.instructions().stream()
            .anyMatch(
                one ->
                    one instanceof Instruction.Call call
                        && isOperation(call)
                        && operations.get(0).arity() == call.arguments().size());
  }

  long upTo(long lastRound) {
    return trace.rounds.stream()
        .filter(round -> round.number <= lastRound)
        .filter(round -> operations.isEmpty() ? round.enteredBody : attemptIn(round).isPresent())
        .mapToLong(round -> round.times)
        .sum();
  }

  /** For each time between two attempts in which the code waited, its waits. */
  List<List<Value>> pauses(long lastRound) {
    List<List<Value>> pauses = new ArrayList<>();
    List<Value> open = new ArrayList<>();
    for (Round round : trace.rounds) {
      if (round.number > lastRound) {
        break;
      }
      List<Value> waits = trace.delaysOf(round);
      int before = trace.hasWaits ? attemptIn(round).map(Round.Work::waitsBefore).orElse(0) : 0;
      open.addAll(waits.subList(0, Math.min(before, waits.size())));
      if (operations.isEmpty() || attemptIn(round).isPresent() || !trace.hasWaits) {
        pauses.add(open);
        open = new ArrayList<>();
      }
      open.addAll(waits.subList(Math.min(before, waits.size()), waits.size()));
    }
    pauses.add(open);
    pauses.removeIf(List::isEmpty);
    return pauses;
  }

  /**
   * Whether a test that the run could not decide may come out otherwise in a later round for no
   * other reason than that it is later. One of the failure or the result alone does not.
   */
  boolean mayLimit(Trace.Choice choice) {
    Value asked = choice.asked();
    if (!choice.isTest()) {
      return false;
    }
    boolean comparesAmounts =
        asked.content() instanceof Unknown term
            && term.operator() instanceof Operator operator
            && operator.orders();
    boolean asksForNull =
        asked.content() instanceof Unknown term && term.operands().contains(Nothing.NULL);
    boolean hasNumber =
        asked.content() instanceof Unknown term
            && term.operands().stream().anyMatch(Number.class::isInstance);
    return asked.moves()
        || ((comparesAmounts || hasNumber)
            && asked.gaps().contains(Gap.Plain.STATE)
            && !asked.isOutcome())
        || (Reasons.cutoff(asked).isPresent() && Reasons.lack(asked).isEmpty())
        || asked.gaps().stream()
            .anyMatch(
                gap ->
                    gap instanceof Gap.Answer answer
                        && mayRunOut(answer, comparesAmounts, asksForNull));
  }

  boolean comesAfterAttempt(Trace.Choice choice) {
    return trace.rounds.stream()
        .filter(round -> round.number == choice.round())
        .anyMatch(
            round ->
                attemptIn(round)
                    .filter(attempt -> round.work.indexOf(attempt) < choice.workBefore())
                    .isPresent());
  }

  /** Whether it is made from what the operation gave or threw. */
  boolean isAnswer(Value value) {
    return value.gaps().stream()
        .anyMatch(
            gap ->
                gap == Gap.Plain.FAILURE
                    || (gap instanceof Gap.Answer answer
                        && (answer.ofOutcome() || isOperation(answer.call()))));
  }

  private boolean mayRunOut(Gap.Answer answer, boolean comparesAmounts, boolean asksForNull) {
    Instruction.Call call = answer.call();
    if (!answer.inRound() || Vocabulary.runsOut(call)) {
      return answer.inRound();
    }
    if (answer.ofCount() && !isOperation(call)) {
      return true;
    }
    if (isOperation(call)
        || answer.ofOutcome()
        || Vocabulary.asksAboutShutdown(call)
        || operations.stream().anyMatch(one -> isOn(one, answer))) {
      return false;
    }
    boolean isWorkedOn =
        trace.last().work.stream().anyMatch(work -> isOn(work.invocation(), answer))
            || trace.touched.contains(answer.receiver());
    return comparesAmounts
        || isWorkedOn
        || !(Vocabulary.onlyAsks(call) || (asksForNull && !call.arguments().isEmpty()));
  }

  private static boolean isOn(Invocation call, Gap.Answer answer) {
    return call.receiver() != null && call.receiver().content().equals(answer.receiver());
  }

  private boolean isMadeBefore(Round.Work last) {
    return trace.rounds.get(trace.rounds.size() - 2).work.stream()
        .anyMatch(work -> isSame(work.invocation().callee(), last.invocation().callee()));
  }

  private static boolean isSame(Callee one, Callee other) {
    return one.name().equals(other.name()) && one.receiverName().equals(other.receiverName());
  }

  private boolean isTested(Invocation call) {
    return trace.choices.values().stream()
        .flatMap(choice -> choice.asked().gaps().stream())
        .anyMatch(gap -> gap instanceof Gap.Answer answer && answer.call().equals(call.call()));
  }

  private Optional<Round.Work> attemptIn(Round round) {
    return round.failure != null && isOperation(round.failure.invocation().call())
        ? Optional.of(round.failure)
        : round.work.stream().filter(work -> isOperation(work.invocation().call())).findFirst();
  }

  private boolean isOperation(Instruction.Call call) {
    return operations.stream().map(Invocation::callee).anyMatch(one -> isSame(one, call.callee()));
  }
}
