package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Optionals;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Calls a procedure that nothing in sight repeats again and again, until it says no. */
final class UnseenRepetition {
  private final Run run;
  private final Frame first;
  private final List<Local> parameters;
  private final List<Value> arguments;

  UnseenRepetition(Run run, Frame first) {
    this.run = run;
    this.first = first;
    parameters = first.procedure.body().parameters();
    arguments = new ArrayList<>(parameters.stream().map(first::get).toList());
  }

  /** -1, null, an empty Optional, or a yes or no in the place of a wait. */
  static boolean refuses(Value result) {
    Object content = result.content();
    return result.isNull()
        || content instanceof Boolean
        || (content instanceof Optionals.Maybe maybe && maybe.held() == null)
        || (!result.has(Trait.SITE)
            && content instanceof Number number
            && number.doubleValue() < 0);
  }

  static Value unwrapped(Value result) {
    return result.content() instanceof Optionals.Maybe maybe && maybe.held() != null
        ? maybe.held()
        : result;
  }

  void run() {
    Reply reply = run.trace.reply;
    if (reply != null) {
      run.beginRound().enteredBody = true;
      reply.result = call(first.procedure, arguments);
      run.need(unwrapped(reply.result));
      return;
    }
    while (round()) {
      feedBack();
    }
  }

  /** Returns whether there is another. */
  private boolean round() {
    Round round = run.beginRound();
    round.enteredBody = true;
    if (isRefusedBeside()) {
      return false;
    }
    Value result = unwrapped(call(first.procedure, arguments));
    boolean givesDelay =
        TypeNames.isAmount(first.procedure.resultType())
            || result.has(Trait.SITE)
            || first.procedure.resultType().equals("Optional");
    if (givesDelay && round.waits.isEmpty()) {
      run.need(result);
    }
    if (!round.passedSite && round.waits.isEmpty() && (refuses(result) || isPastLimit(result))) {
      return false;
    }
    if (!result.has(Trait.CLOCK)
        && givesDelay
        && (result.amount() != null || (result.has(Trait.SITE) && !result.isKnown()))) {
      round.delay =
          result.in(
              result.unit() == null && round.delay != null && !result.has(Trait.SITE)
                  ? round.delay.unit()
                  : null);
    }
    if (round.delay != null && round.waits.isEmpty()) {
      run.need(round.delay);
    }
    return true;
  }

  private Value call(Procedure procedure, List<Value> given) {
    Frame frame = new Frame(procedure, first.self, first.captured, first.caller);
    run.root = frame;
    run.machine.bind(frame, given);
    return run.enter(frame);
  }

  /** A delay that is a parameter is taken to be the one that the last call gave. */
  private void feedBack() {
    Site.Counter counter = run.subject.site().counter();
    Value last = run.trace.last().delay;
    for (int i = 0;
        counter != null && counter.feedsBack() && last != null && i < parameters.size();
        i++) {
      if (parameters.get(i).name().equals(counter.name())) {
        arguments.set(i, last.with(Trait.VARYING));
      }
    }
  }

  /** A count that only rises has made the code turn away from the site, with no other delay. */
  private boolean isPastLimit(Value result) {
    Trace trace = run.trace;
    return trace.countSupplied
        && trace.passedSite()
        && trace.lastTest != null
        && result.amount() == null;
  }

  /**
   * Whether the class itself says no to this count. A library that asks {@code interval(count)} of
   * a strategy has asked its {@code shouldRetry(count)} first.
   */
  private boolean isRefusedBeside() {
    String count = run.count.name();
    if (parameters.stream().noneMatch(parameter -> parameter.name().equals(count))) {
      return false;
    }
    List<Boolean> refusals = new ArrayList<>();
    for (Procedure question : first.procedure.owner().methods(Vocabulary::speaksOfRetry)) {
      if (!question.equals(first.procedure)
          && question.resultType().equals("boolean")
          && question.annotation("Override").isPresent()
          && question.parameters().stream().anyMatch(one -> one.name().equals(count))) {
        Value failure = Value.unknown(Gap.Plain.FAILURE);
        Value answer =
            run.count.asking(
                () -> call(question, Collections.nCopies(question.parameters().size(), failure)));
        run.need(answer);
        refusals.add(answer.content().equals(false));
        if (Reasons.lack(answer).isPresent()) {
          run.trace.doubt = "the number of attempts " + Reasons.whyUnknown(answer);
        }
      }
    }
    return !refusals.isEmpty() && !refusals.contains(false);
  }
}
