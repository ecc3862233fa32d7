package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
        call.callee().targets().isEmpty() ? List.of() : CallSteps.implementationsOf(call, tree);
    return targets.size() > CallSteps.MOST_IMPLEMENTATIONS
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

  private static Shape textOf(Procedure procedure) {
    String text = compact(procedure.span().text());
    List<Point> points = procedure.body().points();
    // From the last, so that a message is taken out before the parts that it is made of.
    for (int i = points.size() - 1; i >= 0; i--) {
      Point point = points.get(i);
      if (point.instruction() instanceof Instruction.Call call && onlyTells(point, points)) {
        String code = Pattern.quote(compact(point.span().text()));
        if (makesException(call)) {
          text =
              text.replaceAll(
                  code, Matcher.quoteReplacement(typeMadeBy(call) + call.arguments().size()));
        } else if (reports(call)) {
          // As the whole branch of an `if`, it keeps the next statement out of that.
          text = text.replaceAll("(?<=[;{}])" + code + ";", "");
        }
      }
    }
    return Shape.of(Digest.of(text)).from(procedure.span());
  }

  /** Whether all that the call's code does is to put a message together. */
  private static boolean onlyTells(Point call, List<Point> all) {
    return isMessage(call.instruction())
        && all.stream()
            .filter(point -> call.span().contains(point.span()))
            .map(Point::instruction)
            .allMatch(
                step ->
                    isMessage(step)
                        || step instanceof Instruction.LoadField
                        || (step instanceof Instruction.Assign assign
                            && !assign.target().isNamed()));
  }

  private static boolean isMessage(Instruction step) {
    return step instanceof Instruction.Call call && (reports(call) || makesException(call));
  }

  private static boolean reports(Instruction.Call call) {
    return call.callee().targets().isEmpty()
        && Vocabulary.reports(call)
        && !JdkMethods.mayCall(call.callee().name());
  }

  /** From a text and a cause alone. Any other value may be a flag or a delay for the retry. */
  private static boolean makesException(Instruction.Call call) {
    return call.callee().dispatch() == Callee.Dispatch.NEW
        && call.callee().targets().isEmpty()
        && TypeNames.isException(typeMadeBy(call))
        && compact(call.span().text()).contains(typeMadeBy(call) + "(\"")
        && call.arguments().stream().skip(1).allMatch(one -> TypeNames.isException(one.type()));
  }

  private static String typeMadeBy(Instruction.Call call) {
    return call.callee().type().map(Type::name).orElse("");
  }

  private static String compact(String code) {
    return code.replaceAll("\\s", "");
  }
}
