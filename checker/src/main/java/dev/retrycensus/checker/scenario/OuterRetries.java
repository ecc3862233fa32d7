package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Nesting;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a retry's giving up outwards, through callers and lambdas, to the retries that take it.
 */
public final class OuterRetries<T> {
  /** How many callers out another retry is looked for, and in how many methods. */
  static final int MOST_HOPS = 6;

  static final int MOST_METHODS = 24;

  private final Tree tree;
  private final Outer<T> outer;
  private final Set<Procedure> visited = new HashSet<>();
  private final Set<Taker<T>> takers = new LinkedHashSet<>();
  private final List<Point> exits = new ArrayList<>();

  /** Says which retries repeat a piece of code. */
  public interface Outer<T> {
    List<T> ofLoop(Loop loop);

    /** Those that repeat this call of the method, or all of it. */
    List<T> ofMethod(Point call);

    /** Those that repeat the function which this call is handed. */
    List<T> ofCall(Point call);
  }

  public record Taker<T>(T retry, Nesting.Way way) {}

  public OuterRetries(Tree tree, Outer<T> outer) {
    this.tree = tree;
    this.outer = outer;
  }

  public Set<Taker<T>> takers() {
    return takers;
  }

  /** The calls on the way whose results stand for the retry's. */
  public List<Point> exits() {
    return exits;
  }

  /** From a call that runs the retry. */
  public void fromCall(Point call) {
    exits.add(call);
    from(List.of(call), call.block().handlers(), call.block().loop(), 0, Nesting.Way.DIRECT);
  }

  public void fromLoop(Loop loop, Procedure procedure) {
    from(
        List.of(new Point(procedure, loop.header(), 0)),
        loop.header().handlers(),
        loop.outer(),
        0,
        Nesting.Way.DIRECT);
  }

  public void fromMethod(Procedure method) {
    outOf(method, List.of(), 0, Nesting.Way.DIRECT);
  }

  private void from(
      List<Point> places,
      List<Block.Handler> handlers,
      @Nullable Loop innermost,
      int hops,
      Nesting.Way way) {
    Point point = places.get(places.size() - 1);
    boolean isWrapped = false;
    boolean isUsed =
        !(point.instruction() instanceof Instruction.Call call && call.callee().isDiscarded());
    for (Loop loop = innermost; loop != null; loop = loop.outer()) {
      Loop around = loop;
      List<Block.Handler> own =
          handlers.stream()
              .filter(handler -> handler.takesFailures() && around.contains(handler.block()))
              .toList();
      boolean catches =
          point.procedure().body().blocks().stream()
              .filter(around::contains)
              .flatMap(block -> block.handlers().stream())
              .anyMatch(handler -> handler.takesFailures() && around.contains(handler.block()));
      if (!outer.ofLoop(loop).isEmpty()) {
        // What a catch clause does, or a round before its attempt, is not what is repeated.
        if (!own.isEmpty()
            || (!catches && isUsed && point.instruction() instanceof Instruction.Call)) {
          outer.ofLoop(loop).forEach(retry -> takers.add(new Taker<>(retry, way)));
        }
        return;
      }
    }
    if (take(outer.ofMethod(point), way)) {
      return;
    }
    for (Block.Handler handler : handlers.stream().filter(Block.Handler::takesFailures).toList()) {
      List<Instruction.Throw> thrown =
          point.procedure().body().points().stream()
              .filter(inner -> handler.span().contains(inner.span()))
              .flatMap(
                  inner ->
                      inner.instruction() instanceof Instruction.Throw one && !one.passesOn()
                          ? Stream.of(one)
                          : Stream.empty())
              .toList();
      if (thrown.isEmpty()
          && handler.types().stream()
              .anyMatch(type -> type.name().matches("Exception|Throwable"))) {
        return;
      }
      isWrapped |=
          thrown.isEmpty()
              || thrown.stream()
                  .anyMatch(
                      one -> !Origins.ofSame(point.procedure(), one.value()).calls().isEmpty());
    }
    outOf(point.procedure(), places, hops, isWrapped ? way.or(Nesting.Way.WRAPPED) : way);
  }

  /**
   * {@code inner} has the places where the retry runs, from its own to the one in this procedure;
   * none if it is all of the procedure.
   */
  private void outOf(Procedure procedure, List<Point> inner, int hops, Nesting.Way way) {
    if (hops >= MOST_HOPS || visited.size() >= MOST_METHODS || !visited.add(procedure)) {
      return;
    }
    List<Point> uses =
        procedure.creation().isPresent()
            ? List.of(procedure.creation().get())
            : tree.program().callers(procedure).match(all -> all, cutoff -> List.<Point>of());
    List<Point> live = uses.stream().filter(use -> DeadCode.isLive(with(inner, use))).toList();
    for (Point use : live) {
      if (procedure.creation().isPresent() || !(use.instruction() instanceof Instruction.Call)) {
        Flows.takerPointOf(use).ifPresent(taker -> handedTo(taker, hops, way));
      } else if (!Flows.isByNameAlone(use) && !use.procedure().equals(procedure)) {
        exits.add(use);
        Nesting.Way further = hasRivals(use) ? Nesting.Way.POSSIBLE : way;
        from(with(inner, use), use.block().handlers(), use.block().loop(), hops + 1, further);
      }
    }
    if (live.size() < uses.size()) {
      // The other callers may come to the retry from another place in it.
      visited.remove(procedure);
    }
  }

  private static List<Point> with(List<Point> inner, Point outer) {
    return Stream.concat(inner.stream(), Stream.of(outer)).toList();
  }

  private static boolean hasRivals(Point call) {
    return ((Instruction.Call) call.instruction())
        .callee()
        .implementations()
        .match(all -> all.size() > 1, cutoff -> true);
  }

  /**
   * A task fails apart from the code that starts it, though that may wait for it with a timeout.
   */
  private void handedTo(Point taker, int hops, Nesting.Way way) {
    if (!take(outer.ofCall(taker), way)) {
      exits.add(taker);
      if (!Vocabulary.startsTask((Instruction.Call) taker.instruction())) {
        from(List.of(taker), taker.block().handlers(), taker.block().loop(), hops + 1, way);
      }
    }
  }

  private boolean take(List<T> retries, Nesting.Way way) {
    retries.forEach(retry -> takers.add(new Taker<>(retry, way)));
    return !retries.isEmpty();
  }
}
