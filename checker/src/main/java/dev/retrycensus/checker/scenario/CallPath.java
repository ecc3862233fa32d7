package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calls by which one retry comes to code that several share. Wherever a run or a search could
 * go on in several callers or constructions, it takes those on the path.
 *
 * @param closed the procedures whose callers are other retries' business
 * @param object null unless the retry's values are those of one object
 */
public record CallPath(Set<Point> points, Set<Procedure> closed, @Nullable Made object) {
  public static final CallPath ANY = new CallPath(Set.of(), Set.of(), null);

  /** Where an object is made and set up. */
  public record Made(Point point, Type type) {}

  /** Those of the callers that count. */
  public List<Point> among(Procedure callee, List<Point> callers) {
    return closed.contains(callee) && callers.stream().noneMatch(points::contains)
        ? List.of()
        : among(callers);
  }

  List<Point> among(List<Point> options) {
    List<Point> own = options.stream().filter(points::contains).toList();
    return own.isEmpty() ? options : own;
  }

  Optional<Point> making(Type type) {
    return Optional.ofNullable(object).filter(made -> made.type().isA(type)).map(Made::point);
  }
}
