package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Digest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spells a site's own code, with no regard to where its values come from. */
public final class OwnCode {
  private final Tree tree;
  private final Body body;
  private final Map<Object, Slot> variables = new HashMap<>();

  private OwnCode(Tree tree, Body body) {
    this.tree = tree;
    this.body = body;
  }

  /** {@code parts} are an expression, or those of a loop's header. */
  public static String digest(Tree tree, Procedure procedure, List<Span> parts) {
    OwnCode code = new OwnCode(tree, procedure.body());
    Graph graph = new Graph();
    List<Shape> outermost =
        code.body.points().stream()
            .filter(point -> parts.stream().anyMatch(part -> part.contains(point.span())))
            .flatMap(point -> code.ownShape(point, parts).stream())
            .toList();
    graph.entry.next.add(Step.end(Shape.of("site", outermost, "")));
    return Digest.of(graph.text(slot -> ""));
  }

  /** Empty for an instruction whose value another one of the site takes. */
  private Optional<Shape> ownShape(Point point, List<Span> parts) {
    Instruction instruction = point.instruction();
    if (instruction instanceof Instruction.Definition step && !isVariable(step.target())) {
      List<Point> uses = body.usesOf(step.target());
      boolean isTaken =
          uses.stream().anyMatch(use -> parts.stream().anyMatch(part -> part.contains(use.span())));
      boolean isSpare =
          uses.isEmpty()
              && step instanceof Instruction.Assign assign
              && assign.value() instanceof Expression.Copy;
      return isTaken || isSpare ? Optional.empty() : Optional.of(shapeOf(instruction));
    }
    if (instruction instanceof Instruction.Definition step) {
      return Optional.of(Shape.of("=", valueOf(step.target()), shapeOf(step)));
    }
    if (instruction instanceof Instruction.StoreField store) {
      return Optional.of(
          Shape.of(
              "=",
              variable(store.field().name(), store.field().field().map(Field::type).orElse("")),
              valueOf(store.value())));
    }
    return instruction.operands().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Shape.of("", instruction.operands().stream().map(this::valueOf).toList(), ""));
  }

  private Shape shapeOf(Instruction instruction) {
    if (instruction instanceof Instruction.LoadField load) {
      return Sources.constantOf(load, tree)
          .orElseGet(
              () ->
                  variable(load.field().name(), load.field().field().map(Field::type).orElse("")));
    }
    List<Shape> operands = instruction.operands().stream().map(this::valueOf).toList();
    if (instruction instanceof Instruction.Assign assign) {
      return assign.value() instanceof Expression.Captured outer
          ? variable(outer.name(), outer.type())
          : Shapes.of(assign.value(), operands);
    }
    if (instruction instanceof Instruction.Call call) {
      boolean isPrivate = call.callee().targets().stream().anyMatch(Procedure::isPrivate);
      List<Shape> given =
          operands.stream()
              .filter(one -> !one.equals(Shapes.OBJECT))
              .map(
                  one ->
                      Vocabulary.reports(call) && one.constant instanceof String
                          ? Shapes.MESSAGE
                          : one)
              .toList();
      return Shapes.call(
          call.receiver() == null ? call.callee().owner() : "",
          isPrivate ? "" : call.callee().name(),
          given);
    }
    return Shape.of("element", operands, "");
  }

  private Shape valueOf(Local local) {
    return isVariable(local)
        ? variable(local, local.type())
        : shapeOf(body.definitionsOf(local).get(0).instruction());
  }

  private boolean isVariable(Local local) {
    return local.isNamed() || body.definitionsOf(local).size() != 1;
  }

  private Shape variable(Object key, String type) {
    return Shape.of(variables.computeIfAbsent(key, any -> new Slot(Slot.Kind.LOCAL, type, null)));
  }
}
