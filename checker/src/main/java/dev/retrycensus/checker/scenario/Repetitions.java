package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.OutsideCode.Role;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what repeats a piece of code: outwards through its callers to a loop, or to a cycle of
 * calls. Where the search stops short, the repetition is out of sight, and gives no attempts.
 */
final class Repetitions {
  /** How many callers out a loop is looked for. */
  static final int MOST_HOPS = 4;

  /** The most uses of one procedure that are followed outwards. */
  static final int MOST_USES = 16;

  /**
   * The most instructions of the procedures between a site and what repeats it. More make an event
   * loop.
   */
  static final int MOST_ON_THE_WAY = 700;

  private final Tree tree;
  private final Point anchor;
  private final boolean isAlternative;
  private final Predicate<Span> isOwnUse;
  private final List<Repetition> found = new ArrayList<>();
  private final Set<Procedure> visited = new HashSet<>();

  private Repetitions(Tree tree, Point anchor, boolean isAlternative, Predicate<Span> isOwnUse) {
    this.tree = tree;
    this.anchor = anchor;
    this.isAlternative = isAlternative;
    this.isOwnUse = isOwnUse;
  }

  /**
   * At least one.
   *
   * @param isOwnUse picks, of the calls into the site's file, those that are of interest
   */
  static List<Repetition> of(Tree tree, Site site, Predicate<Span> isOwnUse) {
    Procedure own = site.point().procedure();
    if (site.kind() == Site.Kind.LOOP || isWalked(site)) {
      return own.body().loops().stream()
          .filter(
              loop ->
                  site.kind() == Site.Kind.LOOP
                      ? loop.span().equals(site.code())
                      : loop.header().end().span().equals(site.code()))
          .limit(1)
          .map(loop -> new Repetition(Repetition.Kind.LOOP, own, loop, marks(List.of())))
          .toList();
    }
    Repetitions search =
        new Repetitions(tree, site.point(), site.kind() == Site.Kind.REENTRY, isOwnUse);
    search.from(List.of(site.point()));
    return search.found;
  }

  /** Whether the site is the table of delays that a for-each loop goes through. */
  static boolean isWalked(Site site) {
    return site.kind() == Site.Kind.GROWTH
        && site.point().procedure().body().loops().stream()
            .anyMatch(loop -> loop.walksItems() && loop.header().end().span().equals(site.code()));
  }

  /** The code's own procedure alone, as if it were called for ever. */
  static Repetition unseen(Point code) {
    return new Repetition(Repetition.Kind.UNSEEN, code.procedure(), null, marks(List.of(code)));
  }

  /**
   * Where a field's value may be waited for, the nearest first: the loop or the procedure that
   * reads it, and then the callers of each method that makes an amount of it. A getter is passed
   * over.
   */
  static List<List<Repetition>> aroundRead(Tree tree, Point read) {
    List<List<Repetition>> rings = new ArrayList<>();
    List<List<Point>> ways = List.of(List.of(read));
    while (!ways.isEmpty() && rings.size() <= MOST_HOPS) {
      Repetitions search = new Repetitions(tree, read, false, use -> true);
      List<List<Point>> further = new ArrayList<>();
      for (List<Point> way : ways) {
        Point last = way.get(way.size() - 1);
        Procedure procedure = last.procedure();
        Loop loop = search.loopAround(last);
        boolean isGetter = way.size() == 1 && tree.effects().of(procedure).isGetter();
        boolean givesAmount = TypeNames.isAmount(procedure.resultType());
        List<Point> uses = isGetter || givesAmount ? search.callersOf(procedure) : List.of();
        uses.forEach(use -> further.add(Stream.concat(way.stream(), Stream.of(use)).toList()));
        if ((!isGetter || uses.isEmpty())
            && (loop != null || givesAmount || tree.effects().of(procedure).waits())) {
          Repetition.Kind kind = loop == null ? Repetition.Kind.UNSEEN : Repetition.Kind.LOOP;
          search.add(new Repetition(kind, procedure, loop, marks(way)));
        }
      }
      rings.add(search.found);
      ways = rings.size() == 1 || further.size() <= MOST_USES ? further : List.of();
    }
    return rings;
  }

  /** {@code way} leads from the anchor outwards. */
  private void from(List<Point> way) {
    Point last = way.get(way.size() - 1);
    Procedure procedure = last.procedure();
    if (way.size() > 1 && sizeOf(way.stream().skip(1).map(Point::procedure)) > MOST_ON_THE_WAY) {
      add(unseen(way.subList(0, way.size() - 1)));
      return;
    }
    Loop loop = isAlternative || isHandedOver(last) ? null : loopAround(last);
    if (loop != null) {
      add(new Repetition(Repetition.Kind.LOOP, procedure, loop, marks(way)));
      return;
    }
    Optional<Repetition> cycle =
        new Cycles(tree, anchor, isAlternative, this::ownOf).through(procedure, way);
    List<Point> uses =
        cycle.isPresent() || way.size() > MOST_HOPS
            ? List.of()
            : giverOf(way)
                .orElseGet(() -> visited.add(procedure) ? outwards(procedure) : List.of());
    if (uses.isEmpty() || uses.size() > MOST_USES) {
      add(cycle.orElseGet(() -> unseen(way)));
    } else {
      uses.forEach(use -> from(Stream.concat(way.stream(), Stream.of(use)).toList()));
    }
  }

  /**
   * Where the way ends in a helper that runs a lambda, the call that gave it the lambda. Its other
   * callers repeat other code.
   */
  private static Optional<List<Point>> giverOf(List<Point> way) {
    if (way.size() < 2) {
      return Optional.empty();
    }
    Procedure helper = way.get(way.size() - 1).procedure();
    return way.get(way.size() - 2)
        .procedure()
        .creation()
        .flatMap(Flows::takerPointOf)
        .filter(
            taker -> ((Instruction.Call) taker.instruction()).callee().targets().contains(helper))
        .map(List::of);
  }

  /** One that does work comes before one that only waits, and a walk over items comes last. */
  private @Nullable Loop loopAround(Point point) {
    Loop best = null;
    int bestRank = 0;
    for (Loop loop = point.block().loop(); loop != null; loop = loop.outer()) {
      boolean waits = calls(loop, point, role -> role == Role.WAITS);
      int rank;
      if (loop.walksItems()) {
        rank = waits && stepsAnything(loop, point) ? 1 : 0;
      } else {
        rank = calls(loop, point, Role::canFail) ? 3 : waits ? 2 : 0;
      }
      best = rank > bestRank ? loop : best;
      bestRank = Math.max(rank, bestRank);
    }
    return best;
  }

  private boolean calls(Loop loop, Point within, Predicate<Role> test) {
    return inside(loop, within)
        .anyMatch(
            one ->
                one instanceof Instruction.Call call
                    && !(call.callee().targets().isEmpty()
                        && JdkMethods.hasMethod(call.callee().name()))
                    && test.test(tree.effects().roleOf(call)));
  }

  private static boolean stepsAnything(Loop loop, Point within) {
    return inside(loop, within).anyMatch(Instruction::updates);
  }

  private static Stream<Instruction> inside(Loop loop, Point within) {
    return within.procedure().body().blocks().stream()
        .filter(loop::contains)
        .flatMap(block -> block.instructions().stream());
  }

  /** A task that a loop starts runs apart from that loop. */
  private boolean isHandedOver(Point use) {
    return use.instruction() instanceof Instruction.Assign
        && !use.equals(anchor)
        && Flows.takerOf(use).filter(Vocabulary::startsTask).isPresent();
  }

  /** It starts in the outermost procedure on the way that still does something with the value. */
  private Repetition unseen(List<Point> way) {
    int last = 0;
    while (last + 1 < way.size()
        && (last == 0 || sizeOf(Stream.of(way.get(last + 1).procedure())) < MOST_ON_THE_WAY / 8)
        && handsOn(way.get(last), way.get(last + 1))) {
      last++;
    }
    return new Repetition(
        Repetition.Kind.UNSEEN, way.get(last).procedure(), null, marks(way.subList(0, last + 1)));
  }

  private boolean handsOn(Point inner, Point use) {
    if (!(use.instruction() instanceof Instruction.Call call)) {
      // The lambda of `delay.updateAndGet(d -> d * 2)` is a part of that write.
      return Flows.takerOf(use).filter(Vocabulary::runsAtOnce).isPresent();
    }
    Procedure callee = inner.procedure();
    return !isAlternative
        && !call.callee().isDiscarded()
        && !callee.resultType().equals("void")
        && callee.kind() != Procedure.Kind.CONSTRUCTOR
        && Flows.reachesReturn(inner)
        && callee.body().points().stream()
            .noneMatch(
                point ->
                    point.instruction() instanceof Instruction.Call own
                        && tree.effects().roleOf(own) == Role.WAITS);
  }

  /** Its calls; for a function that is a value, where that is run, or else where it is made. */
  private List<Point> outwards(Procedure procedure) {
    List<Point> uses = new ArrayList<>();
    for (Point use : callersOf(procedure)) {
      List<Point> invocations =
          use.instruction() instanceof Instruction.Call
              ? List.of()
              : Flows.invocationsOf(tree, use);
      uses.addAll(invocations.isEmpty() ? List.of(use) : invocations);
    }
    return uses.stream().distinct().toList();
  }

  private List<Point> callersOf(Procedure procedure) {
    return ownOf(procedure, tree.program().callers(procedure));
  }

  private List<Point> ownOf(Procedure procedure, Search<Point> callers) {
    if (procedure.kind() == Procedure.Kind.LAMBDA) {
      return procedure.creation().stream().toList();
    }
    String home = anchor.span().path();
    boolean isEntrance = procedure.span().path().equals(home);
    return callers.match(all -> all, cutoff -> List.<Point>of()).stream()
        .filter(use -> !isEntrance || use.span().path().equals(home) || isOwnUse.test(use.span()))
        .filter(
            use -> use.span().path().equals(procedure.span().path()) || !Flows.isByNameAlone(use))
        .toList();
  }

  static int sizeOf(Stream<Procedure> procedures) {
    return procedures.distinct().mapToInt(one -> one.body().points().size()).sum();
  }

  private void add(Repetition repetition) {
    found.stream()
        .filter(
            known ->
                known.root().equals(repetition.root())
                    && known.kind() == repetition.kind()
                    && Objects.equals(known.loop(), repetition.loop()))
        .findFirst()
        .ifPresentOrElse(
            known -> known.marks().addAll(repetition.marks()), () -> found.add(repetition));
  }

  private static Set<Point> marks(List<Point> way) {
    return new LinkedHashSet<>(way);
  }
}
