package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.scenario.Flows;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the code that has a hand in a retry, and that its rounds do not go through. */
final class Neighbours {
  private final Tree tree;

  /** A procedure, with the fields whose stores count in it and the calls that are the retry. */
  record Neighbour(Procedure procedure, Set<Field> pinned, Set<Point> calls) {
    static Neighbour of(Procedure procedure) {
      return new Neighbour(procedure, Set.of(), Set.of());
    }
  }

  /** What stands for those that a search could not list. */
  final Set<String> unlisted = new TreeSet<>();

  Neighbours(Tree tree) {
    this.tree = tree;
  }

  /** Those that start a count afresh, or move it. */
  List<Neighbour> changing(Field count) {
    Search<Point> stores =
        count.type().startsWith("Atomic")
            ? tree.fields().changers(count)
            : tree.program().writers(count);
    return listed(stores, count, -1).stream()
        .map(Point::procedure)
        .filter(writer -> !writer.isConstruction())
        .distinct()
        .map(writer -> new Neighbour(writer, Set.of(count), Set.of()))
        .toList();
  }

  /** The names by which code outside its class comes to a procedure that stores into a count. */
  Set<String> entriesTo(Procedure procedure) {
    Set<String> names = new TreeSet<>();
    Set<Procedure> seen = new HashSet<>(Set.of(procedure));
    Deque<Procedure> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Procedure next = pending.remove();
      if (!next.isPrivate()) {
        names.add(next.name());
      }
      if (next.isPrivate() || (next.equals(procedure) && Vocabulary.resets(next.name()))) {
        usesOf(next).stream().map(Point::procedure).filter(seen::add).forEach(pending::add);
      }
    }
    return names;
  }

  /** Those that hold a count against a limit, directly or by a getter. */
  List<Neighbour> testing(Field count) {
    List<Point> reads = new ArrayList<>(listed(tree.program().readers(count), count, -1));
    for (Point read : List.copyOf(reads)) {
      if (read.procedure().parameters().isEmpty()
          && TypeNames.isAmount(read.procedure().resultType())
          && tree.effects().of(read.procedure()).procedures().size() == 1) {
        reads.addAll(usesOf(read.procedure()));
      }
    }
    return reads.stream()
        .filter(Neighbours::isCompared)
        .map(Point::procedure)
        .distinct()
        .map(Neighbour::of)
        .toList();
  }

  /** Those that take the site's value from a field, or from the result of a procedure. */
  List<Neighbour> receiving(Object carrier) {
    List<Point> uses =
        carrier instanceof Field field
            ? listed(tree.program().readers(field), field, -1)
            : carrier instanceof Procedure procedure && procedure.kind() != Procedure.Kind.LAMBDA
                ? usesOf(procedure)
                : List.of();
    return uses.stream().map(Point::procedure).distinct().map(Neighbour::of).toList();
  }

  /**
   * A caller may test the count before it calls. A private method is passed through, so that
   * extracting one moves nothing out of sight.
   */
  List<Neighbour> calling(Procedure callee) {
    Map<Procedure, Set<Point>> calls = new LinkedHashMap<>();
    Deque<Procedure> pending = new ArrayDeque<>(List.of(callee));
    while (!pending.isEmpty()) {
      Procedure next = pending.remove();
      for (Point use : usesOf(next)) {
        if (!calls.containsKey(use.procedure()) && next.isPrivate()) {
          pending.add(use.procedure());
        }
        calls.computeIfAbsent(use.procedure(), key -> new LinkedHashSet<>()).add(use);
      }
    }
    return calls.entrySet().stream()
        .map(one -> new Neighbour(one.getKey(), Set.of(), one.getValue()))
        .toList();
  }

  /** A library that asks a strategy how long to wait asks it first whether to retry at all. */
  List<Neighbour> questionsBeside(Procedure strategy) {
    return strategy.isPrivate()
        ? List.of()
        : strategy.owner().methods(Vocabulary::speaksOfRetry).stream()
            .filter(one -> !one.isPrivate() && TypeNames.isBoolean(one.resultType()))
            .map(Neighbour::of)
            .toList();
  }

  private List<Point> usesOf(Procedure procedure) {
    if (procedure.kind() == Procedure.Kind.LAMBDA) {
      return procedure.creation().stream().toList();
    }
    return listed(tree.program().callers(procedure), procedure, 0).stream()
        .filter(
            use -> use.span().path().equals(procedure.span().path()) || !Flows.isByNameAlone(use))
        .toList();
  }

  private List<Point> listed(Search<Point> search, Declaration member, int argument) {
    return search.match(
        all -> all,
        cutoff -> {
          unlisted.add(tree.program().givenAsWritten(member, argument).toString());
          return List.of();
        });
  }

  private static boolean isCompared(Point read) {
    return read.instruction() instanceof Instruction.Definition load
        && Flows.holdersOf(read.procedure(), load.target(), true).stream()
            .flatMap(holder -> read.procedure().body().usesOf(holder).stream())
            .anyMatch(
                use ->
                    use.instruction() instanceof Instruction.Assign assign
                        && assign.value() instanceof Expression.Binary test
                        && test.operator().orders());
  }
}
