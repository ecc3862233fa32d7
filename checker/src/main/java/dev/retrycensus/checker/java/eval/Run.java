package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Nothing;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.SliceStatements;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a slice on a virtual clock: the operation fails at once, and a wait advances the
 * clock.
 */
final class Run {
  private static final int SHORT_ROUNDS = 3;
  private static final int RECORDED_ROUNDS = 70;
  private static final int SLOW_ATTEMPT_MS = 7_919;

  final Subject subject;
  final Plan plan;
  final Trace trace;
  final SliceStatements slice;
  final Expressions expressions;
  final Statements statements;
  final Invocations invocations;
  final Variables variables;
  final Sources sources;
  final Choices choices;
  final Failures failures;
  final Waits waits;

  private final Steadiness steadiness;
  private @Nullable Runnable nextTask;
  private Trace.@Nullable Round round;

  Run(Subject subject, Plan plan) {
    this.subject = subject;
    this.plan = plan;
    trace = new Trace(plan);
    slice = subject.statements();
    expressions = new Expressions(this);
    statements = new Statements(this);
    invocations = new Invocations(this);
    variables = new Variables(this);
    sources = new Sources(this);
    choices = new Choices(this);
    failures = new Failures(this);
    waits = new Waits(this);
    steadiness = new Steadiness(this);
  }

  Trace toEnd() {
    try {
      Repetition repetition = subject.repetition();
      Frame frame = Frame.open(repetition.function(), Frame.Mode.RETRY, 0);
      switch (repetition.kind()) {
        case LOOP -> passThrough(repetition.scope(), frame);
        case REENTRY -> withTasks(() -> invocations.enter(frame));
        case UNSEEN -> {
          if (trace.reply == null) {
            callForEver(frame);
          } else {
            beginRound();
            trace.reply.result = invocations.body(frame);
          }
        }
      }
    } catch (Jump.Thrown thrown) {
      trace.escaped = thrown;
    } catch (Jump.Stop stop) {
      trace.end = stop.end;
    }
    return trace;
  }

  /** Whether the run follows a Retry-After. */
  boolean isProbing() {
    return trace.reply != null;
  }

  /** The round that is under way; null before the first. */
  Trace.@Nullable Round round() {
    return round;
  }

  /** The top of the loop's body, or of the function that is entered again. */
  void beginRound() {
    long number = trace.roundCount() + 1;
    if ((plan.has(Plan.Option.SHORT) && number > SHORT_ROUNDS)
        || (plan.has(Plan.Option.RECORD) && number > RECORDED_ROUNDS)) {
      throw new Jump.Stop(Trace.End.CUT);
    }
    if (round != null && !plan.has(Plan.Option.RECORD)) {
      number += steadiness.afterRound();
    }
    waits.advance(plan.has(Plan.Option.SLOW_ATTEMPTS) ? SLOW_ATTEMPT_MS : 0);
    double clampedBy = round == null ? 1 : round.nextClampedBy;
    round = new Trace.Round(number);
    round.clampedBy = clampedBy;
    round.passedSite = Syntax.isLoop(subject.slice().site());
    trace.rounds.add(round);
  }

  void step() {
    subject.surroundings().budget().spend();
  }

  void gauge(Node code, Trace.Gauge.Kind kind, double value, Value of) {
    if (round != null && of.moves()) {
      round.gauges.add(new Trace.Gauge(code, kind, value, of));
    }
  }

  /**
   * Notes that a variable has a new value, which a steady run may have to move on by many rounds.
   */
  void wrote(Variable variable, Cell cell) {
    steadiness.wrote(variable, cell);
    choices.forget(variable);
    if (trace.reply != null) {
      trace.reply.wrote(variable, cell);
    }
  }

  /** Notes the site's value as it is worked on, since no wait for it may be in sight. */
  void sawDelay(Value value) {
    if (round != null
        && value.has(Trait.SITE)
        && !value.has(Trait.CLOCK)
        && (value.amount() != null || !value.isKnown())) {
      round.delay = value;
    }
  }

  /** In {@code now + delay}, the delay is a wait in the clock's unit. */
  void sawSum(List<Value> operands) {
    if (operands.size() == 2 && operands.get(0).has(Trait.CLOCK)) {
      sawDelay(operands.get(1).in(operands.get(0).unit()));
    }
  }

  /** The task runs once the code that hands it over has ended. Only one can be the next attempt. */
  void handOver(Runnable task) {
    nextTask = nextTask == null ? task : nextTask;
  }

  /**
   * A second pass starts in the loop around this one, or else with a new call on the same object.
   */
  private void passThrough(Node loop, Frame frame) {
    if (!plan.has(Plan.Option.TWICE)) {
      statements.upTo(loop, frame.function, frame);
      return;
    }
    try {
      statements.upTo(loop, frame.function, frame);
    } catch (Jump.Thrown gaveUp) {
      trace.escaped = gaveUp;
    }
    trace.firstPass = trace.rounds.size();
    Node outer =
        Branches.enclosing(
                loop, node -> Syntax.isLoop(node) && Syntax.contains(frame.function, node))
            .orElse(null);
    if (outer == null) {
      frame.locals.keySet().removeIf(variable -> variable.kind() == Variable.Kind.LOCAL);
    }
    statements.upTo(loop, outer == null ? frame.function : outer, frame);
  }

  private void withTasks(Runnable first) {
    for (Runnable task = first; task != null; task = nextTask) {
      nextTask = null;
      try {
        task.run();
      } catch (Jump.Thrown thrown) {
        if (nextTask == null) {
          throw thrown;
        }
      }
    }
  }

  private void callForEver(Frame first) {
    boolean returnsDelay =
        Branches.results(first.function).stream().anyMatch(subject.slice()::carries);
    while (true) {
      Frame frame = new Frame(first.function, Frame.Mode.RETRY, first.outer, 0);
      beginRound();
      variables.callAgain(frame, first);
      if (variables.supplied().isRefusedBeside(frame)) {
        return;
      }
      Value result = invocations.body(frame);
      Trace.Round current = trace.last();
      if (!current.passedSite
          && current.waits.isEmpty()
          && (refuses(result) || isPastLimit(result))) {
        return;
      }
      if (result.amount() != null
          && !result.has(Trait.CLOCK)
          && (returnsDelay || result.has(Trait.SITE))) {
        current.delay = result;
      }
    }
  }

  /** A count that only rises has made the code turn away from the site, with no other delay. */
  private boolean isPastLimit(Value result) {
    return trace.countSupplied
        && trace.passedSite()
        && trace.lastTest != null
        && result.amount() == null;
  }

  /** -1, null, an empty Optional, or a yes or no in the place of a wait. */
  static boolean refuses(Value result) {
    Object content = result.content();
    return content == Nothing.NULL
        || content instanceof Boolean
        || (content instanceof Value.Holder optional && optional.cells().isEmpty())
        || (!result.has(Trait.SITE)
            && content instanceof Number number
            && number.doubleValue() < 0);
  }
}
