package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.normal.FailureWays.Thrown;
import dev.retrycensus.checker.scenario.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A retry that takes only some exceptions leaves it to its operation which failures become those.
 * This says for which statuses, and for which other exceptions, the operation throws each. The rest
 * of it is business, and stays free to change.
 */
final class SortedFailures {
  private static final String OTHER = "another exception";

  /** With more questions, a condition is given as the code has it, and not in its shortest form. */
  private static final int MOST_QUESTIONS = 10;

  private final Set<String> singledOut;

  /** {@code caught} is empty outside a catch clause. */
  private record Cause(String thrown, String caught, Map<String, Boolean> given) {}

  private SortedFailures(Set<String> singledOut) {
    this.singledOut = singledOut;
  }

  /**
   * Each as {@code throws Busy for status 500-599}, or {@code throws Busy for SQLException if ...}.
   *
   * @param singledOut the exception types that the retry names
   */
  static Set<String> in(List<Point> operation, Set<String> singledOut, Tree tree) {
    if (singledOut.isEmpty()) {
      return Set.of();
    }
    FailureValues values = new FailureValues(tree);
    FailureWays ways = new FailureWays(tree, values);
    Map<Integer, Set<Thrown>> byStatus = new HashMap<>();
    while (byStatus.size() < values.bounds.size()) {
      for (int status : List.copyOf(values.bounds)) {
        byStatus.computeIfAbsent(status, key -> ways.from(operation, status));
      }
    }
    Map<Thrown, BitSet> statuses = new HashMap<>();
    byStatus.forEach(
        (first, thrown) -> {
          int end =
              Objects.requireNonNullElse(values.bounds.higher(first), FailureValues.PAST_STATUSES);
          thrown.forEach(one -> statuses.computeIfAbsent(one, key -> new BitSet()).set(first, end));
        });
    Set<String> facts = new SortedFailures(singledOut).inWords(statuses);
    ways.tooLarge.forEach(
        name -> facts.add("has more ways through " + name + " than are followed"));
    return facts;
  }

  private Set<String> inWords(Map<Thrown, BitSet> statuses) {
    Map<Cause, BitSet> byStatus = new HashMap<>();
    Map<String, Set<Map<String, Boolean>>> conditions = new HashMap<>();
    statuses.forEach(
        (thrown, own) -> {
          Optional<List<Block.Handler>> clauses = clausesAround(thrown);
          String caught =
              clauses
                  .filter(all -> changesSort(all.get(0), thrown))
                  .map(SortedFailures::namesOf)
                  .orElse("");
          Cause cause = new Cause(sortOf(thrown.type()), caught, thrown.given());
          // What is thrown after a success too has nothing to do with the status.
          if (!own.get(FailureValues.OK) && !(caught.isEmpty() && cause.thrown().equals(OTHER))) {
            byStatus.computeIfAbsent(cause, key -> new BitSet()).or(own);
          } else if (!caught.isEmpty() || (clauses.isEmpty() && isOwnSort(thrown.type()))) {
            add(cause, "", conditions);
          }
        });
    byStatus.forEach(
        (cause, own) -> rangesOf(own).forEach(range -> add(cause, "status " + range, conditions)));
    Set<String> facts = new TreeSet<>();
    conditions.forEach(
        (fact, all) -> all.forEach(one -> facts.add(fact + spelled(shortest(one, all)))));
    return facts;
  }

  private static void add(
      Cause cause, String status, Map<String, Set<Map<String, Boolean>>> conditions) {
    String what =
        Stream.of(cause.caught(), status)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" with "));
    conditions
        .computeIfAbsent(
            SliceForm.throwing(cause.thrown()) + (what.isEmpty() ? "other causes" : what),
            key -> new HashSet<>())
        .add(cause.given());
  }

  private static List<String> rangesOf(BitSet statuses) {
    List<String> ranges = new ArrayList<>();
    for (int first = statuses.nextSetBit(0); first >= 0; ) {
      int end = statuses.nextClearBit(first);
      ranges.add(end == first + 1 ? "" + first : first + "-" + (end - 1));
      first = statuses.nextSetBit(end);
    }
    return ranges;
  }

  /** Leaves out each answer that makes no difference, so that the order of the tests makes none. */
  private static Map<String, Boolean> shortest(
      Map<String, Boolean> condition, Set<Map<String, Boolean>> all) {
    List<String> questions =
        all.stream().flatMap(one -> one.keySet().stream()).distinct().sorted().toList();
    Map<String, Boolean> kept = new TreeMap<>(condition);
    for (String question : questions.size() > MOST_QUESTIONS ? List.<String>of() : questions) {
      Boolean answer = kept.remove(question);
      if (answer != null && !implies(kept, all, questions)) {
        kept.put(question, answer);
      }
    }
    return kept;
  }

  /** Whether one of the conditions holds, however the questions that are open come out. */
  private static boolean implies(
      Map<String, Boolean> given, Set<Map<String, Boolean>> conditions, List<String> questions) {
    if (conditions.stream().anyMatch(one -> given.entrySet().containsAll(one.entrySet()))) {
      return true;
    }
    String open =
        questions.stream().filter(one -> !given.containsKey(one)).findFirst().orElse(null);
    return open != null
        && Stream.of(true, false)
            .allMatch(
                answer -> {
                  Map<String, Boolean> further = new HashMap<>(given);
                  further.put(open, answer);
                  return implies(further, conditions, questions);
                });
  }

  private static String spelled(Map<String, Boolean> condition) {
    return condition.isEmpty()
        ? ""
        : condition.entrySet().stream()
            .map(answer -> answer.getValue() ? answer.getKey() : "not (" + answer.getKey() + ")")
            .collect(Collectors.joining(" and ", " if ", ""));
  }

  /**
   * The exceptions of libraries are wrapped in each other everywhere, with no thought of this
   * retry.
   */
  private boolean changesSort(Block.Handler clause, Thrown thrown) {
    Type made = thrown.type();
    String home = thrown.way().get(thrown.way().size() - 1).span().path();
    return clause.takesFailures()
        && clause.types().stream()
            .anyMatch(
                caught ->
                    (caught.name().matches("Exception|Throwable")
                            || !sortOf(caught).equals(sortOf(made)))
                        && (clause.span().path().equals(home)
                            || isOwnSort(caught)
                            || isOwnSort(made)));
  }

  /** The innermost catch clause on the way to the throw, and then those that come before it. */
  private static Optional<List<Block.Handler>> clausesAround(Thrown thrown) {
    for (Point step : thrown.way()) {
      List<Block.Handler> all =
          step.procedure().body().blocks().stream()
              .flatMap(block -> block.handlers().stream())
              .filter(handler -> !handler.isFinally())
              .distinct()
              .toList();
      Block.Handler own =
          all.stream()
              .filter(handler -> handler.span().contains(step.span()))
              .reduce((one, other) -> one.span().contains(other.span()) ? other : one)
              .orElse(null);
      if (own != null) {
        Stream<Block.Handler> earlier =
            all.subList(0, all.indexOf(own)).stream()
                .filter(
                    other -> other.statement().equals(own.statement()) && other.takesFailures());
        return Optional.of(Stream.concat(Stream.of(own), earlier).toList());
      }
    }
    return Optional.empty();
  }

  /** An earlier clause counts only if it may take some of what this one would. */
  private static String namesOf(List<Block.Handler> clauses) {
    List<Type> own = clauses.get(0).types();
    List<Type> taken =
        clauses.stream()
            .skip(1)
            .flatMap(clause -> clause.types().stream())
            .filter(type -> !type.isLineageKnown() || own.stream().anyMatch(type::isA))
            .toList();
    return anyOf(own) + (taken.isEmpty() ? "" : " other than " + anyOf(taken));
  }

  private static String anyOf(List<Type> types) {
    return types.stream().map(Type::name).sorted().collect(Collectors.joining(" or "));
  }

  private boolean isOwnSort(Type type) {
    return type.hasSource() && !sortOf(type).equals(OTHER);
  }

  private String sortOf(Type type) {
    return type.lineage().stream().filter(singledOut::contains).findFirst().orElse(OTHER);
  }
}
