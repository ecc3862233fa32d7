package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The retries that one piece of code serves. Each call or construction that gives it the last of
 * its values is one.
 *
 * @param own the way of the calls that give it no values, so that it is a retry itself; null if the
 *     givers are all
 * @param uses the calls that only hand it an operation
 * @param isCutOff whether its callers were too many to list, so that it stands for them all
 */
public record Sharing(
    List<Giver> givers, @Nullable CallPath own, List<Point> uses, boolean isCutOff) {
  public static final Sharing NONE = new Sharing(List.of(), CallPath.ANY, List.of(), false);

  /**
   * One retry.
   *
   * @param call the call or, for an object, the last step of its making
   * @param values the arguments that it gives
   * @param operation the name of what it has repeated, if that is in sight
   */
  public record Giver(
      Point call,
      List<Point> values,
      CallPath path,
      List<Point> uses,
      @Nullable String operation) {}

  /** The way for the figures of the code itself, which are the worst of all if it is no retry. */
  public CallPath ownOrAny() {
    return own == null ? CallPath.ANY : own;
  }

  /**
   * Of a loop, or of the way back of a retry with no loop.
   *
   * @param isInTree false for the code of a dependency, which has no sites
   */
  public static Sharing ofRepetition(Tree tree, Site site, Predicate<Span> isInTree) {
    return Repetitions.of(tree, site, use -> true).stream()
        .filter(one -> one.kind() != Repetition.Kind.UNSEEN)
        .flatMap(one -> Handed.to(one, tree).stream())
        .findFirst()
        .map(handed -> new Givers(tree, handed, false, isInTree).search())
        .orElse(NONE);
  }

  /** Of a library's policy with these arguments. */
  public static Sharing ofPolicy(Tree tree, List<Point> arguments, Predicate<Span> isInTree) {
    return arguments.isEmpty()
        ? NONE
        : new Givers(tree, Handed.toPolicy(arguments, tree), true, isInTree).search();
  }

  /** What a call that hands an operation on has repeated. */
  public static Optional<String> operationAt(Point call, Tree tree) {
    return call.instruction().operands().stream()
        .flatMap(operand -> Handed.closuresIn(call.procedure(), operand).stream())
        .flatMap(closure -> workIn(closure, tree).stream())
        .findFirst();
  }

  /** The last call that can fail is what the others prepare, unless it only takes the result. */
  private static Optional<String> workIn(Point closure, Tree tree) {
    return Repeated.bodyOf(closure).stream()
        .flatMap(point -> Instruction.callIn(point.instruction()).stream())
        .filter(
            call ->
                call.callee().dispatch() != Callee.Dispatch.NEW
                    && tree.effects().roleOf(call).canFail()
                    && (call.callee().targets().isEmpty()
                        || !call.callee().targets().stream()
                            .allMatch(own -> own.hasBody() && tree.effects().of(own).isGetter())))
        .reduce(
            (earlier, later) ->
                later.arguments().isEmpty()
                        && (Vocabulary.onlyAsks(later)
                            || JdkMethods.hasMethod(later.callee().name())
                            || later.callee().name().matches("get.*|join|block"))
                    ? earlier
                    : later)
        .map(call -> call.callee().name());
  }
}
