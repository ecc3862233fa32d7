package dev.retrycensus.checker.attempt;

import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.scenario.Origins;
import dev.retrycensus.checker.scenario.Repeated;
import dev.retrycensus.checker.scenario.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The code that one attempt runs, and which of its values are the same objects in every attempt.
 */
public final class AttemptCode {
  /** Further in, code serves many requests, and says little of this one. */
  private static final int MOST_HOPS = 2;

  private final Tree tree;
  private final List<Point> top;
  private final Set<Point> round;
  private final List<Point> points = new ArrayList<>();
  private final Map<Procedure, Set<Local>> given = new HashMap<>();

  /**
   * {@code round} is all that the retry itself does for one attempt, the repeated code included.
   */
  public AttemptCode(Repeated repeated, List<Point> round, Tree tree) {
    this.tree = tree;
    this.round = Set.copyOf(round);
    top = repeated.code();
    round.stream()
        .map(Point::procedure)
        .filter(own -> own.kind() != Procedure.Kind.LAMBDA)
        .forEach(own -> given.put(own, Set.copyOf(own.body().parameters())));
    read(top, MOST_HOPS);
  }

  private void read(List<Point> code, int hops) {
    points.addAll(code);
    for (Point point : hops == 0 ? List.<Point>of() : code) {
      if (point.instruction() instanceof Instruction.Call call
          && call.callee().dispatch() != Callee.Dispatch.NEW
          && call.callee().targets().size() == 1) {
        Procedure callee = call.callee().targets().get(0);
        if (callee.hasBody() && !given.containsKey(callee)) {
          List<Local> parameters = callee.body().parameters();
          given.put(
              callee,
              IntStream.range(0, Math.min(parameters.size(), call.arguments().size()))
                  .filter(i -> isKept(point.procedure(), call.arguments().get(i)))
                  .mapToObj(parameters::get)
                  .collect(Collectors.toSet()));
          read(callee.body().points(), hops - 1);
        }
      }
    }
  }

  Tree tree() {
    return tree;
  }

  /** What the retry repeats, without what that calls. */
  List<Point> top() {
    return top;
  }

  /** The same, with the methods that it calls. */
  List<Point> points() {
    return points;
  }

  Set<Point> round() {
    return round;
  }

  /** The calls among some code. */
  static Stream<Instruction.Call> callsIn(Collection<Point> code) {
    return code.stream().flatMap(point -> Instruction.callIn(point.instruction()).stream());
  }

  /** The calls that made the values which the repeated code is given by its own method. */
  Stream<Point> setUp() {
    return top.stream()
        .flatMap(
            point ->
                Origins.of(point.procedure(), point.instruction().operands(), any -> true)
                    .calls()
                    .stream())
        .distinct()
        .filter(made -> !round.contains(made));
  }

  /** Whether it was there before the first attempt, and each attempt has the same. */
  boolean isKept(Procedure procedure, Local value) {
    List<Point> definitions = procedure.body().definitionsOf(value);
    if (value.isNamed()
        && isOfRetry(procedure)
        && !procedure.body().parameters().contains(value)
        && definitions.stream().noneMatch(round::contains)) {
      return true;
    }
    return definitions.isEmpty()
        ? given.getOrDefault(procedure, Set.of()).contains(value)
        : definitions.size() == 1
            && !procedure.body().parameters().contains(value)
            && givesKept(definitions.get(0));
  }

  private boolean isOfRetry(Procedure procedure) {
    return round.stream().anyMatch(point -> point.procedure().equals(procedure));
  }

  /** Whether it only hands on, or reads a part of, what {@link #isKept}. */
  boolean givesKept(Point step) {
    Instruction instruction = step.instruction();
    if (instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Captured variable) {
      return step.procedure().creation().stream()
          .anyMatch(
              made ->
                  !round.contains(made)
                      || made.instruction().operands().stream()
                          .anyMatch(
                              one ->
                                  one.name().equals(variable.name())
                                      && isKept(made.procedure(), one)));
    }
    boolean handsOn =
        Instruction.callIn(instruction)
            .map(this::isGetter)
            .orElseGet(
                () ->
                    instruction instanceof Instruction.LoadField load
                        ? load.field().field().filter(Field::isFinal).isPresent()
                        : instruction instanceof Instruction.Assign assign
                            && (assign.value() instanceof Expression.Copy
                                || assign.value() instanceof Expression.Convert));
    return handsOn
        && !instruction.operands().isEmpty()
        && isKept(step.procedure(), instruction.operands().get(0));
  }

  private boolean isGetter(Instruction.Call call) {
    return call.receiver() != null
        && call.arguments().isEmpty()
        && call.callee().targets().size() == 1
        && call.callee().targets().get(0).hasBody()
        && AttemptCode.callsIn(call.callee().targets().get(0).body().points()).findAny().isEmpty();
  }
}
