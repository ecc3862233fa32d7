package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stands for code that is too much to follow: its text but for layout and messages, the text of the
 * methods that it asks or that wait for it, and the values of the settings that they read.
 */
final class WrittenCode {
  private final Tree tree;
  private final CallPath path;
  private final Trail trail;

  WrittenCode(Tree tree, CallPath path, Trail trail) {
    this.tree = tree;
    this.path = path;
    this.trail = trail;
  }

  /** {@code procedures} are those that were come to from {@code root} before it was too much. */
  Shape of(Procedure root, Set<Procedure> procedures, Footprint retry) {
    List<Shape> all = new ArrayList<>();
    root.body().parameters().stream()
        .filter(one -> TypeNames.isAmount(one.type()))
        .forEach(one -> all.add(valueOf(Sources.ofLocal(tree, path, root, one))));
    Set<Procedure> seen = new HashSet<>(procedures);
    Deque<Procedure> pending = new ArrayDeque<>(procedures);
    while (!pending.isEmpty()) {
      Procedure next = pending.remove();
      all.add(textOf(next));
      for (Point point : next.body().points()) {
        if (point.instruction() instanceof Instruction.LoadField load) {
          load.field().field().filter(this::isSetting).map(this::valueOf).ifPresent(all::add);
        } else if (point.instruction() instanceof Instruction.Call call
            && !retry.isOperation(call)) {
          helpersAt(call).filter(seen::add).forEach(pending::add);
        }
      }
    }
    return Shapes.oneOf(all);
  }

  private boolean isSetting(Field field) {
    return (TypeNames.isAmount(field.type()) || TypeNames.isBoolean(field.type()))
        && (field.isFinal() || tree.fields().isSetting(field));
  }

  private Shape valueOf(Field field) {
    Shape value = valueOf(Sources.ofField(tree, path, field, false));
    // The name keeps two settings from changing places unnoticed.
    return Shape.of(field.name(), value);
  }

  private Shape valueOf(Sources.Found found) {
    found.settings().forEach(trail::add);
    return found.value();
  }

  private Stream<Procedure> helpersAt(Instruction.Call call) {
    List<Procedure> targets =
        call.callee().targets().isEmpty() ? List.of() : Inlining.implementationsOf(call, tree);
    return targets.size() > Inlining.MOST_IMPLEMENTATIONS
        ? Stream.empty()
        : targets.stream().filter(one -> one.hasBody() && mayDecide(one));
  }

  private boolean mayDecide(Procedure callee) {
    Effects effects = tree.effects().of(callee);
    return !effects.retries()
        && (TypeNames.isAmount(callee.resultType())
            || TypeNames.isBoolean(callee.resultType())
            || (effects.isComplete() && effects.waits()));
  }

  private Shape textOf(Procedure procedure) {
    String text = compact(procedure.span().text());
    for (Point point : procedure.body().points()) {
      if (point.instruction() instanceof Instruction.Call call) {
        String head = call.callee().name() + "(";
        for (Span message : messageOf(call, procedure.body())) {
          text = text.replace(head + compact(message.text()), head);
        }
      }
    }
    return Shape.of(Digest.of(text)).from(procedure.span());
  }

  /**
   * The text that begins the arguments of an exception or a log line, if it only reads. Code of the
   * tree may decide by a text that it is given.
   */
  private List<Span> messageOf(Instruction.Call call, Body body) {
    boolean tells =
        call.callee().dispatch() == Callee.Dispatch.NEW
            ? TypeNames.isException(call.callee().name())
            : Vocabulary.reports(call) && call.callee().isDiscarded();
    return call.arguments().stream()
        .limit(1)
        .filter(first -> tells && call.callee().targets().isEmpty() && !first.isNamed())
        .flatMap(first -> body.definitionsOf(first).stream())
        .map(Point::span)
        .filter(span -> span.text().startsWith("\"") && !changesAnything(span, body))
        .toList();
  }

  private boolean changesAnything(Span code, Body body) {
    return body.points().stream()
        .filter(point -> code.contains(point.span()))
        .map(Point::instruction)
        .anyMatch(
            step ->
                !(step instanceof Instruction.Definition made)
                    || made.target().isNamed()
                    || (step instanceof Instruction.Call call && !onlyReads(call)));
  }

  private boolean onlyReads(Instruction.Call call) {
    List<Procedure> targets = call.callee().targets();
    return targets.isEmpty()
        ? !tree.effects().mayChangeOperands(call)
        : targets.stream().allMatch(one -> tree.effects().of(one).isGetter());
  }

  private static String compact(String code) {
    return code.replaceAll("\\s", "");
  }
}
