package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A retry that takes only some exceptions leaves it to its operation which failures become those.
 * This finds where the operation makes an exception of a status, or of another exception. The rest
 * of it is business, and stays free to change.
 */
final class SortedFailures {
  /** Further in, code serves many operations. A call within a file leads no further. */
  private static final int MOST_FILES = 2;

  private static final String OTHER = "another exception";

  private final Tree tree;
  private final Set<String> singledOut;
  private final Set<Procedure> entered = new HashSet<>();

  /** For each class of exceptions that the retry tells apart, what is made one. */
  private final Map<String, Set<String>> sources = new TreeMap<>();

  private SortedFailures(Tree tree, Set<String> singledOut) {
    this.tree = tree;
    this.singledOut = singledOut;
  }

  /**
   * Each as {@code throws TransientException depending on 429, from 500}.
   *
   * @param singledOut the exception types that the retry names
   */
  static List<String> in(List<Point> operation, Set<String> singledOut, Tree tree) {
    SortedFailures search = new SortedFailures(tree, singledOut);
    List<Point> code = singledOut.isEmpty() ? List.of() : operation;
    for (int files = 0; files <= MOST_FILES; files++) {
      code = search.read(code, files);
    }
    return search.sources.entrySet().stream()
        .map(
            sort ->
                "throws " + sort.getKey() + " depending on " + String.join(", ", sort.getValue()))
        .toList();
  }

  /** Reads the code and what it calls in its own files, and returns what it calls in others. */
  private List<Point> read(List<Point> code, int files) {
    List<Point> near = new ArrayList<>(code);
    List<Procedure> far = new ArrayList<>();
    for (int i = 0; i < near.size(); i++) {
      Point point = near.get(i);
      Optional<Type> made = exceptionMadeAt(point);
      made.ifPresent(type -> add(point, type, files == 0));
      for (Procedure callee : made.isEmpty() ? calledAt(point, files) : List.<Procedure>of()) {
        if (!callee.span().path().equals(point.span().path())) {
          far.add(callee);
        } else if (entered.add(callee)) {
          near.addAll(callee.body().points());
        }
      }
    }
    return far.stream()
        .filter(callee -> files < MOST_FILES && entered.add(callee))
        .flatMap(callee -> callee.body().points().stream())
        .toList();
  }

  private static List<Procedure> calledAt(Point point, int files) {
    if (point.instruction() instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Lambda lambda) {
      return List.of(lambda.procedure());
    }
    return Instruction.callIn(point.instruction())
        .filter(call -> files < MOST_FILES || call.receiver() == null)
        .map(Instruction.Call::callee)
        .filter(callee -> callee.dispatch() != Callee.Dispatch.NEW)
        .map(
            callee ->
                callee.targets().stream().allMatch(Procedure::hasBody)
                    ? callee.targets()
                    : callee.implementations().match(all -> all, cutoff -> List.<Procedure>of()))
        .filter(bodies -> bodies.size() <= Inlining.MOST_IMPLEMENTATIONS)
        .orElse(List.of());
  }

  private static Optional<Type> exceptionMadeAt(Point point) {
    return point.instruction() instanceof Instruction.Call call
            && call.callee().dispatch() == Callee.Dispatch.NEW
        ? call.callee()
            .type()
            .filter(type -> type.lineage().stream().anyMatch(TypeNames::isException))
        : Optional.empty();
  }

  private void add(Point making, Type made, boolean isInOwnFile) {
    String sort = sortOf(made);
    List<Block.Handler> clauses = clausesUpTo(making);
    boolean converts =
        clauses.isEmpty()
            ? isHandedFailure(making.procedure()) && made.hasSource()
            : changesSort(clauses.get(clauses.size() - 1), made, isInOwnFile);
    Set<String> terms = new TreeSet<>(TestTerms.before(making, converts, tree));
    if (converts && !clauses.isEmpty()) {
      for (Block.Handler clause : clauses) {
        String but = clause.equals(clauses.get(clauses.size() - 1)) ? "" : "not ";
        clause.types().forEach(type -> terms.add(but + type.name()));
      }
    }
    if (!terms.isEmpty()) {
      sources.computeIfAbsent(sort, key -> new TreeSet<>()).addAll(terms);
    }
  }

  /** Libraries' exceptions are wrapped in each other everywhere, with no thought of this retry. */
  private boolean changesSort(Block.Handler clause, Type made, boolean isInOwnFile) {
    return clause.takesFailures()
        && clause.types().stream()
            .anyMatch(
                caught ->
                    (takesAll(caught) || !sortOf(caught).equals(sortOf(made)))
                        && (isInOwnFile || isOwnSort(caught) || isOwnSort(made)));
  }

  /** The innermost catch clause that holds the code, after those that come before it. */
  private static List<Block.Handler> clausesUpTo(Point code) {
    List<Block.Handler> all =
        code.procedure().body().blocks().stream()
            .flatMap(block -> block.handlers().stream())
            .filter(handler -> !handler.isFinally())
            .distinct()
            .toList();
    return all.stream()
        .filter(handler -> handler.span().contains(code.span()))
        .reduce((one, other) -> one.span().contains(other.span()) ? other : one)
        .map(
            own ->
                Stream.concat(
                        all.subList(0, all.indexOf(own)).stream()
                            .filter(other -> other.statement().equals(own.statement()))
                            .filter(Block.Handler::takesFailures),
                        Stream.of(own))
                    .toList())
        .orElse(List.of());
  }

  private static boolean isHandedFailure(Procedure procedure) {
    return procedure.parameters().stream().anyMatch(one -> TypeNames.isException(one.type()));
  }

  private boolean isOwnSort(Type type) {
    return type.hasSource() && !sortOf(type).equals(OTHER);
  }

  private String sortOf(Type type) {
    return type.lineage().stream().filter(singledOut::contains).findFirst().orElse(OTHER);
  }

  private static boolean takesAll(Type type) {
    return type.name().equals("Exception") || type.name().equals("Throwable");
  }
}
