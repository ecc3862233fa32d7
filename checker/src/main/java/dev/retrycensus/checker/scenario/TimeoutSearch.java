package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.TimedCalls;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the timeouts that the code sets on an attempt, and on all of them together. */
public final class TimeoutSearch {
  /** How many calls in, or callers out, a timeout is looked for. */
  static final int MOST_HOPS = 5;

  private final Tree tree;
  private final Predicate<Point> isInnerRetry;
  private final Set<Point> ofAttempt = new LinkedHashSet<>();
  private final Set<Point> ofAll = new LinkedHashSet<>();

  /** What makes the requests of the retries inside. A timeout on those ends only their attempts. */
  private final Set<Point> ofInner = new HashSet<>();

  private final List<Point> work = new ArrayList<>();
  private final Set<Procedure> entered = new HashSet<>();
  private boolean isComplete = true;

  /**
   * What was found.
   *
   * @param attemptMs the times on one attempt, and {@code deadlineMs} those on all; each may be
   *     unknown
   * @param coversAttempt whether all that an attempt does is under its timeouts
   * @param isComplete whether all of the attempt was read
   */
  public record Found(
      List<Figure> attemptMs, List<Figure> deadlineMs, boolean coversAttempt, boolean isComplete) {}

  private TimeoutSearch(Tree tree, Predicate<Point> isInnerRetry) {
    this.isInnerRetry = isInnerRetry;
    this.tree = tree;
  }

  /**
   * Leaves out the code of the retries inside, which have times of their own.
   *
   * @param exits the calls whose results are those of the whole retry
   */
  public static Found in(
      Repeated repeated,
      List<Point> exits,
      Predicate<Point> isInnerRetry,
      Tree tree,
      CallPath path) {
    TimeoutSearch search = new TimeoutSearch(tree, isInnerRetry);
    search.read(repeated.code(), MOST_HOPS);
    repeated
        .streams()
        .forEach(
            call ->
                search.before(
                    call, Stream.ofNullable(callAt(call).receiver()).toList(), MOST_HOPS));
    exits.forEach(search::after);
    search.ofAttempt.stream()
        .filter(
            limit ->
                TimedCalls.startsNow(callAt(limit))
                    && !repeated.code().contains(limit)
                    && !search.entered.contains(limit.procedure()))
        .forEach(search.ofAll::add);
    search.ofAttempt.removeIf(limit -> search.ofAll.contains(limit) || isLeftUnused(limit));
    search.ofInner.removeIf(made -> !TimedCalls.makesRequest(callAt(made)));
    search.ofAttempt.removeAll(search.ofInner);
    search.work.removeAll(search.ofInner);
    return new Found(
        search.lengths(search.ofAttempt, path),
        search.lengths(search.ofAll, path),
        search.work.stream().allMatch(search::isTimed),
        search.isComplete && repeated.isComplete());
  }

  private void read(List<Point> code, int hops) {
    for (Point point : code) {
      Instruction.Call call = Instruction.callIn(point.instruction()).orElse(null);
      if (call == null || call.callee().dispatch() == Callee.Dispatch.NEW) {
        continue;
      }
      if (isInnerRetry.test(point)) {
        ofInner.addAll(Origins.of(point.procedure(), call.operands(), any -> true).calls());
      } else if (call.callee().targets().isEmpty()) {
        readOutside(point, call);
      } else {
        enter(point, call, hops);
      }
    }
  }

  private void readOutside(Point point, Instruction.Call call) {
    if (!TimedCalls.timeGivenTo(call).isEmpty()) {
      ofAttempt.add(point);
    } else if (tree.effects().roleOf(call).canFail()) {
      work.add(point);
      before(point, call.operands(), 1);
    }
  }

  private void enter(Point point, Instruction.Call call, int hops) {
    List<Procedure> bodies =
        call.callee()
            .implementations()
            .match(
                all -> all,
                cutoff -> {
                  isComplete = false;
                  return List.of();
                });
    if (bodies.isEmpty()) {
      work.add(point);
    }
    for (Procedure body : bodies) {
      Effects effects = tree.effects().of(body);
      if (!effects.isComplete() || (hops == 0 && effects.works())) {
        isComplete = false;
      }
      if (hops > 0 && effects.works() && bodies.size() == 1 && entered.add(body)) {
        read(body.body().points(), hops - 1);
      } else if (effects.works() && bodies.size() > 1) {
        isComplete = false;
      }
    }
  }

  /** Those that a request, a stub or a stream was given on its way here. */
  private void before(Point point, List<Local> operands, int hops) {
    Origins origins = Origins.of(point.procedure(), operands, any -> true);
    origins.calls().stream()
        .filter(call -> !TimedCalls.timeGivenTo(callAt(call)).isEmpty())
        .forEach(ofAttempt::add);
    if (hops <= 1) {
      return;
    }
    for (Point caller :
        origins.parameters().isEmpty()
            ? List.<Point>of()
            : tree.program()
                .callers(origins.host())
                .match(all -> all, cutoff -> List.<Point>of())) {
      if (caller.instruction() instanceof Instruction.Call call) {
        before(
            caller,
            origins.parameters().stream()
                .filter(index -> index < call.arguments().size())
                .map(call.arguments()::get)
                .toList(),
            hops - 1);
      }
    }
  }

  /** Those that the result of the retry is waited for with. */
  private void after(Point exit) {
    Set<Local> results = Flows.holdersOf(exit.procedure(), callAt(exit).target(), true);
    exit.procedure().body().points().stream()
        .filter(
            point ->
                point.instruction() instanceof Instruction.Call call
                    && results.contains(call.receiver())
                    && !TimedCalls.timeGivenTo(call).isEmpty())
        .forEach(ofAll::add);
  }

  /** Whether it is set on a request that goes nowhere. */
  private static boolean isLeftUnused(Point limit) {
    Set<Local> made = Flows.holdersOf(limit.procedure(), callAt(limit).target(), true);
    return callAt(limit).callee().name().equals("timeout")
        && made.stream()
            .flatMap(holder -> limit.procedure().body().usesOf(holder).stream())
            .map(Point::instruction)
            .allMatch(
                use ->
                    use instanceof Instruction.Assign assign
                        ? !(assign.value() instanceof Expression.Lambda)
                        : use instanceof Instruction.Call call
                            && !call.callee().isDiscarded()
                            && Collections.disjoint(call.arguments(), made)
                            && TimedCalls.buildsRequest(call));
  }

  /** Whether a call makes what a timeout is set on, or goes on from that. */
  private boolean isTimed(Point call) {
    Set<Point> sources =
        Origins.of(call.procedure(), call.instruction().operands(), any -> true).calls();
    return ofAttempt.stream()
            .anyMatch(
                limit ->
                    sources.contains(limit)
                        || Origins.of(
                                limit.procedure(), limit.instruction().operands(), any -> true)
                            .calls()
                            .contains(call))
        || (callAt(call).receiver() == null && callAt(call).arguments().isEmpty());
  }

  private List<Figure> lengths(Set<Point> limits, CallPath path) {
    List<Figure> lengths = new ArrayList<>();
    for (Point limit : limits) {
      List<Point> given =
          TimedCalls.timeGivenTo(callAt(limit)).stream()
              .flatMap(local -> limit.procedure().body().definitionsOf(local).stream().limit(1))
              .toList();
      List<SettingValues.Case> cases =
          given.isEmpty()
              ? List.of()
              : SettingValues.of(tree, given, Assumptions.none().through(path));
      // A bare number is a timeout of another kind, such as that of a socket.
      if (given.size() > 1
          || cases.stream().noneMatch(one -> one.values().get(0).orElse(null) instanceof Number)) {
        lengths.add(
            cases.stream()
                .map(one -> millis(one.values()))
                .reduce(Figure::worst)
                .orElse(Figure.UNKNOWN));
      }
    }
    return lengths;
  }

  private static Figure millis(List<Optional<Object>> values) {
    Object amount = values.get(0).orElse(null);
    if (amount instanceof Duration time) {
      return Figure.of(Units.millis(time));
    }
    return amount instanceof Number number
            && values.get(values.size() - 1).orElse(null) instanceof TimeUnit unit
        ? Figure.of(number.doubleValue() * unit.toNanos(1) / TimeUnit.MILLISECONDS.toNanos(1))
        : Figure.UNKNOWN;
  }

  private static Instruction.Call callAt(Point point) {
    return Instruction.callIn(point.instruction()).orElseThrow();
  }
}
