package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Finds a cycle of calls and hand-overs by which a procedure is entered again.
 *
 * @param anchor the site
 * @param isAlternative whether the site is one of the ways to come back
 * @param ownOf picks, of the callers of a procedure, those that are of interest
 */
record Cycles(
    Tree tree,
    Point anchor,
    boolean isAlternative,
    BiFunction<Procedure, Search<Point>, List<Point>> ownOf) {
  private static final int LONGEST_CYCLE = 8;

  private static final int MOST_IN_CYCLES = 32;

  /**
   * It starts in the nearest procedure on the cycle that is also entered from outside, or else in
   * the one that makes the attempt.
   */
  Optional<Repetition> through(Procedure procedure, List<Point> way) {
    Set<Point> onCycle = new LinkedHashSet<>();
    List<Procedure> members = new ArrayList<>(List.of(procedure));
    collectCycles(procedure, new ArrayDeque<>(), onCycle, members, new HashSet<>());
    if (onCycle.isEmpty()
        || (way.size() > 1 && Repetitions.sizeOf(members.stream()) > Repetitions.MOST_ON_THE_WAY)) {
      return Optional.empty();
    }
    List<Procedure> methods =
        members.stream().filter(one -> one.kind() != Procedure.Kind.LAMBDA).toList();
    // A round that began in the handler would miss the first attempt.
    List<Procedure> named =
        methods.stream().allMatch(Vocabulary::takesFailure)
            ? methods
            : methods.stream().filter(one -> !Vocabulary.takesFailure(one)).toList();
    Procedure root =
        named.stream()
            .filter(
                member ->
                    usesOf(member, tree.program().callers(member)).stream()
                        .anyMatch(use -> !onCycle.contains(use)))
            .min(Comparator.comparing(member -> !catches(member)))
            .or(
                () ->
                    named.stream()
                        .min(
                            Comparator.comparing((Procedure member) -> !catches(member))
                                .thenComparing(member -> member.creation().isPresent())))
            .orElse(procedure);
    // A call in another catch clause is another way round, and a site of its own.
    onCycle.removeIf(use -> isAlternative && isBeside(use));
    Set<Point> marks = new LinkedHashSet<>(way);
    marks.addAll(onCycle);
    return Optional.of(new Repetition(Repetition.Kind.REENTRY, root, null, marks));
  }

  /** Its callers, and the places from which its object may get to an executor. */
  private List<Point> usesOf(Procedure procedure, Search<Point> callers) {
    List<Point> uses = new ArrayList<>(ownOf.apply(procedure, callers));
    if (isCallback(procedure)) {
      uses.addAll(tree.program().origins(procedure.owner()).match(all -> all, cutoff -> List.of()));
    }
    return uses;
  }

  private void collectCycles(
      Procedure procedure,
      Deque<Point> path,
      Set<Point> onCycle,
      List<Procedure> members,
      Set<Procedure> seen) {
    List<Point> uses =
        usesOf(procedure, tree.program().callersBeside(members.get(0).span(), procedure));
    for (Point use :
        uses.stream().filter(one -> isNear(one.procedure(), members.get(0))).toList()) {
      Procedure user = use.procedure();
      if (delegates(use, procedure)) {
        continue;
      }
      path.addLast(use);
      if (members.contains(user)) {
        onCycle.addAll(path);
        path.stream()
            .map(Point::procedure)
            .filter(one -> !members.contains(one))
            .forEach(members::add);
      } else if (path.size() < LONGEST_CYCLE && seen.size() < MOST_IN_CYCLES && seen.add(user)) {
        collectCycles(user, path, onCycle, members, seen);
      }
      path.removeLast();
    }
  }

  /** {@code void send() { next.send(); }} hands on to another object, and repeats nothing. */
  private static boolean delegates(Point use, Procedure callee) {
    return use.instruction() instanceof Instruction.Call call
        && (use.procedure().equals(callee) || call.callee().targets().isEmpty())
        && call.receiver() != null
        && call.callee().dispatch() == Callee.Dispatch.VIRTUAL
        && !call.callee().targets().contains(callee);
  }

  private boolean isBeside(Point use) {
    return use.procedure().equals(anchor.procedure())
        && use.procedure().body().blocks().stream()
            .flatMap(block -> block.handlers().stream())
            .anyMatch(
                one -> one.span().contains(use.span()) && !one.span().contains(anchor.span()));
  }

  private static boolean catches(Procedure procedure) {
    return procedure.body().blocks().stream()
        .anyMatch(block -> block.handlers().stream().anyMatch(Block.Handler::takesFailures));
  }

  /**
   * A cycle is looked for in the file, and in callbacks beside it: any wider, and all code is one.
   */
  private static boolean isNear(Procedure procedure, Procedure goal) {
    String path = procedure.span().path();
    String home = goal.span().path();
    return path.equals(home) || folderOf(path).equals(folderOf(home));
  }

  static boolean isCallback(Procedure method) {
    return method.kind() == Procedure.Kind.METHOD
        && !method.isStatic()
        && (method.creation().isPresent()
            || method.annotation("Override").isPresent()
            || method.owner().callbacks().contains(method));
  }

  private static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
