package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calls by which one retry comes to code that several share. Wherever a run or a search could
 * go on in several callers or constructions, it takes those on the path.
 *
 * @param closed the procedures whose callers are other retries' business
 * @param object null unless the retry's values are those of its objects
 */
public record CallPath(Set<Point> points, Set<Procedure> closed, @Nullable Made object) {
  public static final CallPath ANY = new CallPath(Set.of(), Set.of(), null);

  /** The class of a retry's objects and, if there is only one, where that is made and set up. */
  public record Made(@Nullable Point point, Type type) {}

  /** The callers that count. Those on the path need no search, however many others there are. */
  public Search<Point> callersOf(Procedure callee, Program program) {
    List<Point> own =
        points.stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Call call
                        && call.callee().targets().contains(callee))
            .sorted(
                Comparator.comparing((Point point) -> point.span().path())
                    .thenComparingInt(point -> point.span().line()))
            .toList();
    return !own.isEmpty()
        ? Search.of(own)
        : program
            .callers(callee)
            .match(
                all ->
                    Search.of(
                        closed.contains(callee) && all.stream().noneMatch(points::contains)
                            ? List.of()
                            : among(all)),
                cutoff ->
                    closed.contains(callee) ? Search.of(List.of()) : new Search.Stopped<>(cutoff));
  }

  List<Point> among(List<Point> options) {
    List<Point> own = options.stream().filter(points::contains).toList();
    return own.isEmpty() ? options : own;
  }

  /** Whether a call makes an object of the same class for another retry. */
  boolean isOthers(Instruction.Call construction) {
    return object != null
        && construction.callee().type().filter(type -> type.isA(object.type())).isPresent()
        && points.stream().noneMatch(point -> point.is(construction));
  }

  Optional<Point> making(Type type) {
    return Optional.ofNullable(object).filter(made -> made.type().isA(type)).map(Made::point);
  }
}
