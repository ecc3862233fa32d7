package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * What is wrong with how a loop ends: after a success, after its last failure, and in a later call.
 */
final class LoopEnds {
  private final CaseRuns runs;
  private final Subject subject;
  private final Trace trace;
  private final Body body;

  LoopEnds(CaseRuns runs) {
    this.runs = runs;
    subject = runs.subject();
    trace = runs.shown();
    body = subject.repetition().root().body();
  }

  List<Caution> cautions() {
    Loop loop = subject.repetition().loop();
    Round.Work failed = trace.rounds.isEmpty() ? null : trace.rounds.get(0).failure;
    List<Caution> found = new ArrayList<>();
    BiConsumer<Fault, String> add =
        (fault, fact) ->
            found.add(
                fault.caution(
                    fact, Objects.requireNonNull(loop).span().path(), loop.span().line()));
    if (loop == null || loop.walksItems()) {
      return found;
    }
    if (failed != null && repeatsSuccess(failed.invocation())) {
      add.accept(
          Fault.SUCCESS_REPEATED,
          "the loop goes round after " + failed.invocation().name() + " has succeeded");
    }
    if (runs.schedule().attempts() instanceof Figure.Known attempts
        && attempts.value() > 1
        && trace.end == Trace.End.STOPPED) {
      if (failed != null && swallows(loop, failed)) {
        add.accept(
            Fault.SWALLOWS_FAILURE,
            "after "
                + attempts.plain()
                + " failed attempts it goes on, and nothing is thrown, returned or logged to say so");
      }
      countLeftOver()
          .ifPresent(
              count ->
                  add.accept(
                      Fault.COUNT_LEFT_OVER,
                      count.name()
                          + " is never reset, and a second call on the same object starts at the limit"));
    }
    return found;
  }

  /** Nothing but the count decides on the next round, and that makes the very same call. */
  private boolean repeatsSuccess(Invocation attempt) {
    Trace well =
        subject
            .apart()
            .run(trace.plan.afresh().with(Plan.Option.SHORT).with(Plan.Option.NOTHING_THROWS));
    List<Invocation> same =
        well.rounds.stream()
            .flatMap(round -> round.work.stream())
            .map(Round.Work::invocation)
            .filter(call -> call.call().equals(attempt.call()))
            .toList();
    boolean isCounted =
        (well.lastTest != null || !well.choices.isEmpty())
            && well.choices.values().stream()
                .allMatch(
                    choice -> choice.asked().has(Trait.VARYING) && !choice.asked().isOutcome())
            && well.rounds.stream()
                .flatMap(round -> round.gauges.stream())
                .noneMatch(gauge -> gauge.of().has(Trait.CLOCK));
    // A loop that waits after a success means to do its work again.
    return same.size() > 1
        && isCounted
        && !well.hasWaits
        && same.stream()
            .flatMap(call -> call.operands().stream())
            .noneMatch(operand -> operand.moves() || operand.isOutcome());
  }

  private boolean swallows(Loop loop, Round.Work failed) {
    Block after = trace.afterLoop;
    if (after == null
        || trace.escaped != null
        || trace.lastNewCallIn >= new Attempts(trace).count()
        || !failed.invocation().frame().procedure.equals(subject.repetition().root())) {
      return false;
    }
    List<Point> round =
        body.points().stream().filter(point -> loop.contains(point.block())).toList();
    List<Instruction> rest =
        body.blocks().stream()
            .filter(block -> body.graph().flowsTo(after, block))
            .flatMap(block -> block.instructions().stream())
            .toList();
    Set<Local> written =
        round.stream()
            .map(Point::instruction)
            .filter(Instruction.Definition.class::isInstance)
            .map(one -> ((Instruction.Definition) one).target())
            .collect(Collectors.toSet());
    // Where a success leaves by another way, whatever follows the loop tells of the failure.
    boolean isAsAfterSuccess =
        body.graph().flowsTo(blockOf(failed), loop.exit())
            ? rest.stream()
                .noneMatch(
                    one ->
                        one instanceof Instruction.Throw
                            || one instanceof Instruction.Branch
                            || !Collections.disjoint(one.operands(), written))
            : rest.stream()
                .allMatch(
                    one ->
                        one instanceof Instruction.Goto
                            || (one instanceof Instruction.Return end && end.value() == null));
    return isAsAfterSuccess
        && trace.stored.isEmpty()
        && round.stream().noneMatch(point -> tellsOfFailure(point, failed));
  }

  private Block blockOf(Round.Work work) {
    return body.points().stream()
        .filter(point -> point.is(work.invocation().call()))
        .findFirst()
        .orElseThrow()
        .block();
  }

  /** A line that only announces the next attempt does not. */
  private boolean tellsOfFailure(Point point, Round.Work failed) {
    if (failed.handlers().stream()
        .noneMatch(handler -> handler.takesFailures() && handler.span().contains(point.span()))) {
      return false;
    }
    if (point.instruction() instanceof Instruction.Assign caught
        && caught.value() instanceof Expression.Caught) {
      return Flows.holdersOf(point.procedure(), caught.target(), false).stream()
          .flatMap(holder -> body.usesOf(holder).stream())
          .anyMatch(
              use ->
                  !(use.instruction() instanceof Instruction.Throw)
                      && !(use.instruction() instanceof Instruction.Assign copy
                          && Flows.copies(copy)));
    }
    return point.instruction() instanceof Instruction.Call call && Vocabulary.reportsFailure(call);
  }

  /** The count that a second pass finds used up, in an object that is there to be called again. */
  private Optional<Field> countLeftOver() {
    Optional<Field> count = subject.slice().fields().stream().filter(this::onlyMoves).findFirst();
    if (count.isEmpty() || !isCalledAgain(subject.repetition().root())) {
      return Optional.empty();
    }
    Trace twice =
        subject.apart().run(trace.plan.without(Plan.Option.SHORT).with(Plan.Option.TWICE));
    Attempts attempts = new Attempts(twice);
    return count.filter(
        any ->
            twice.firstPass > 0
                && twice.end == Trace.End.STOPPED
                && attempts.count() - attempts.upTo(twice.firstPass) <= 1);
  }

  private boolean onlyMoves(Field field) {
    Tree tree = subject.tree();
    if (subject.slice().containers().contains(field)) {
      return field.isFinal()
          && tree.fields()
              .changers(field)
              .match(all -> !all.isEmpty() && all.stream().allMatch(this::steps), cutoff -> false);
    }
    return tree.fields().isStepped(field)
        && tree.fields()
            .allStores(field)
            .allMatch(store -> store.instruction().updates() || store.procedure().isConstruction());
  }

  private boolean steps(Point read) {
    return read.instruction() instanceof Instruction.Definition load
        && read.procedure().body().usesOf(load.target()).stream()
            .allMatch(
                use ->
                    use.instruction() instanceof Instruction.Call call
                        && subject.tree().effects().steps(call));
  }

  /** A task, or an object that is made for one job, runs once. */
  private boolean isCalledAgain(Procedure method) {
    return method.kind() == Procedure.Kind.METHOD
        && !method.isConstruction()
        && !method.isPrivate()
        && !Cycles.isCallback(method)
        && !method.name().equals("main")
        && (method.isStatic()
            || subject
                .tree()
                .program()
                .constructions(method.owner())
                .match(all -> all.stream().allMatch(LoopEnds::isKept), cutoff -> false));
  }

  private static boolean isKept(Point made) {
    return made.procedure().annotation("Bean").isPresent()
        || (made.procedure().isConstruction()
            && made.instruction() instanceof Instruction.Definition object
            && made.procedure().body().usesOf(object.target()).stream()
                .anyMatch(use -> use.instruction() instanceof Instruction.StoreField));
  }
}
