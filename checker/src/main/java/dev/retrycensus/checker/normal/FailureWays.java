package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.normal.FailureValues.Constant;
import dev.retrycensus.checker.normal.FailureValues.Known;
import dev.retrycensus.checker.normal.FailureValues.Made;
import dev.retrycensus.checker.normal.FailureValues.Question;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Goes through all the ways of an operation at once, and finds the exceptions that it makes. Unlike
 * a run, it takes both ways of a test, unless that is one of the status or of a failure.
 */
final class FailureWays {
  /** Further in, code serves many operations. A call within a file leads no further. */
  private static final int MOST_FILES = 2;

  private static final int MOST_STATES = 2_000;

  /**
   * An exception that is made and thrown.
   *
   * @param way the throw, then the calls that lead to it, from the inside out
   * @param given the answers about the failure in hand that lead there
   */
  record Thrown(Type type, List<Point> way, Map<String, Boolean> given) {}

  private record Result(@Nullable Known value, Map<String, Boolean> given) {}

  private record Summary(Set<Result> results, Set<Thrown> thrown) {
    static final Summary UNKNOWN = new Summary(Set.of(new Result(null, Map.of())), Set.of());
  }

  private record Entry(Procedure procedure, Map<Local, Known> arguments, int files) {}

  private record State(
      Block block, int index, Map<Local, Known> values, Map<String, Boolean> given) {}

  /** The names of the procedures that have more ways than were gone through. */
  final Set<String> tooLarge = new TreeSet<>();

  private final Tree tree;
  private final FailureValues values;
  private final Map<Entry, Summary> forAnyStatus = new HashMap<>();
  private final Map<Entry, Summary> forThisStatus = new HashMap<>();
  private final Set<Procedure> running = new HashSet<>();

  FailureWays(Tree tree, FailureValues values) {
    this.tree = tree;
    this.values = values;
  }

  /** What the code throws if every reply has this status. */
  Set<Thrown> from(List<Point> operation, int status) {
    values.status = status;
    forThisStatus.clear();
    Set<Point> own = Set.copyOf(operation);
    Set<Thrown> thrown = new LinkedHashSet<>();
    for (Procedure procedure : operation.stream().map(Point::procedure).distinct().toList()) {
      thrown.addAll(new Walk(new Entry(procedure, Map.of(), 0), own::contains).run().thrown());
    }
    return thrown;
  }

  private Summary summaryOf(Entry entry) {
    Summary known = forAnyStatus.get(entry);
    if (known == null && forThisStatus.containsKey(entry)) {
      values.statusReads++;
      known = forThisStatus.get(entry);
    }
    if (known != null || !running.add(entry.procedure())) {
      return known == null ? Summary.UNKNOWN : known;
    }
    int reads = values.statusReads;
    Summary found = new Walk(entry, any -> true).run();
    running.remove(entry.procedure());
    (values.statusReads == reads ? forAnyStatus : forThisStatus).put(entry, found);
    return found;
  }

  /** The ways through one procedure. */
  private final class Walk {
    private final Entry entry;
    private final Procedure procedure;
    private final Predicate<Point> isOfOperation;
    private final Summary found = new Summary(new LinkedHashSet<>(), new LinkedHashSet<>());
    private final Set<State> seen = new HashSet<>();
    private final Deque<State> pending = new ArrayDeque<>();

    Walk(Entry entry, Predicate<Point> isOfOperation) {
      this.entry = entry;
      this.isOfOperation = isOfOperation;
      procedure = entry.procedure();
    }

    Summary run() {
      Map<Local, Known> start = new HashMap<>(entry.arguments());
      procedure.body().parameters().stream()
          .filter(parameter -> TypeNames.isException(parameter.type()))
          .forEach(parameter -> start.putIfAbsent(parameter, FailureValues.FAILURE));
      enter(procedure.body().blocks().get(0), start, Map.of());
      while (!pending.isEmpty()) {
        if (seen.size() > MOST_STATES) {
          tooLarge.add(procedure.name());
          return Summary.UNKNOWN;
        }
        follow(pending.remove());
      }
      return found;
    }

    private void enter(Block block, Map<Local, Known> held, Map<String, Boolean> given) {
      Map<Local, Known> kept = new HashMap<>(held);
      kept.entrySet().removeIf(one -> !isWorthKeeping(one.getKey(), one.getValue()));
      if (add(new State(block, 0, kept, given))) {
        block.handlers().stream()
            .filter(Block.Handler::takesFailures)
            .forEach(handler -> enter(handler.block(), kept, Map.of()));
      }
    }

    /** Each value that outlives its block may double the ways. */
    private boolean isWorthKeeping(Local local, Known value) {
      List<Point> definitions = procedure.body().definitionsOf(local);
      if (value instanceof Constant plain && !plain.isOfStatus() && definitions.size() > 1) {
        return plain.value() instanceof Boolean;
      }
      return local.isNamed()
          || procedure.body().usesOf(local).stream()
              .anyMatch(use -> !use.block().equals(definitions.get(0).block()));
    }

    private boolean add(State state) {
      return seen.add(state) && pending.add(state);
    }

    /** Up to the block's end, or to a call that has several results. */
    private void follow(State from) {
      Map<Local, Known> held = new HashMap<>(from.values());
      for (int index = from.index(); ; index++) {
        Point point = new Point(procedure, from.block(), index);
        if (point.instruction() instanceof Instruction.End end) {
          leave(point, end, held, from.given());
          return;
        }
        if (point.instruction() instanceof Instruction.Definition step) {
          List<Result> results = resultsOf(point, step, held, from.given());
          if (results.size() != 1 || !results.get(0).given().equals(from.given())) {
            for (Result result : results) {
              Map<Local, Known> after = new HashMap<>(held);
              after.compute(step.target(), (local, old) -> result.value());
              add(new State(from.block(), index + 1, after, result.given()));
            }
            return;
          }
          held.compute(step.target(), (local, old) -> results.get(0).value());
        }
      }
    }

    private void leave(
        Point point, Instruction.End end, Map<Local, Known> held, Map<String, Boolean> given) {
      Known value = end.operands().isEmpty() ? null : held.get(end.operands().get(0));
      if (end instanceof Instruction.Branch test && value instanceof Question asked) {
        for (boolean answer : List.of(true, false)) {
          Map<String, Boolean> further = joined(given, Map.of(asked.text(), answer));
          if (further != null) {
            enter(test.taken(answer == asked.holds()), held, further);
          }
        }
      } else if (end instanceof Instruction.Branch test
          && value instanceof Constant known
          && known.value() instanceof Boolean truth) {
        enter(test.taken(truth), held, given);
      } else {
        end.successors().forEach(next -> enter(next, held, given));
      }
      if (end instanceof Instruction.Return) {
        found.results().add(new Result(value, given));
      }
      // What a function returns may be thrown for it, as by `orElseThrow`.
      if (end instanceof Instruction.Throw || procedure.kind() == Procedure.Kind.LAMBDA) {
        noteThrown(value, point, given);
      }
    }

    private void noteThrown(@Nullable Known value, Point point, Map<String, Boolean> given) {
      if (value instanceof Made made && isOfOperation.test(point)) {
        found.thrown().add(new Thrown(made.type(), List.of(point), given));
      }
    }

    private List<Result> resultsOf(
        Point point,
        Instruction.Definition step,
        Map<Local, Known> held,
        Map<String, Boolean> given) {
      Known value = values.of(step, held);
      List<Procedure> callees =
          value == null && isOfOperation.test(point) ? calleesOf(step) : List.of();
      Set<Result> results = new LinkedHashSet<>();
      for (Procedure callee : callees) {
        int files = entry.files() + (callee.span().path().equals(point.span().path()) ? 0 : 1);
        Summary summary =
            files > MOST_FILES
                ? Summary.UNKNOWN
                : summaryOf(new Entry(callee, argumentsOf(step, callee, held), files));
        for (Thrown inner : summary.thrown()) {
          Map<String, Boolean> both = joined(given, inner.given());
          List<Point> way = new ArrayList<>(inner.way());
          way.add(point);
          if (both != null) {
            found.thrown().add(new Thrown(inner.type(), way, both));
          }
        }
        for (Result result : summary.results()) {
          Map<String, Boolean> both = joined(given, result.given());
          if (both != null) {
            results.add(new Result(result.value(), both));
          }
        }
      }
      if (step instanceof Instruction.Call && !callees.isEmpty()) {
        // Where what it asked makes no difference to what it gives, the ways go on as one.
        return results.stream().map(Result::value).distinct().count() == 1
            ? List.of(new Result(results.iterator().next().value(), given))
            : List.copyOf(results);
      }
      if (step instanceof Instruction.Call call
          && call.arguments().stream().anyMatch(one -> held.get(one) instanceof Made)
          && tree.effects().roleOf(call) != OutsideCode.Role.QUIET) {
        // A future or a stream is given it to fail with.
        call.arguments().forEach(argument -> noteThrown(held.get(argument), point, given));
      }
      return List.of(new Result(value, given));
    }

    private List<Procedure> calleesOf(Instruction.Definition step) {
      if (step instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Lambda lambda) {
        return List.of(lambda.procedure());
      }
      Instruction.Call call = Instruction.callIn(step).orElse(null);
      if (call == null
          || call.callee().dispatch() == Callee.Dispatch.NEW
          || (entry.files() == MOST_FILES && call.receiver() != null)) {
        return List.of();
      }
      List<Procedure> bodies =
          call.callee().targets().stream().allMatch(Procedure::hasBody)
              ? call.callee().targets()
              : call.callee().implementations().match(all -> all, cutoff -> List.<Procedure>of());
      return bodies.size() > Inlining.MOST_IMPLEMENTATIONS ? List.of() : bodies;
    }
  }

  /** None, unless one of them is made from a status or a failure. */
  private static Map<Local, Known> argumentsOf(
      Instruction.Definition step, Procedure callee, Map<Local, Known> held) {
    List<Local> given = step instanceof Instruction.Call call ? call.arguments() : List.of();
    List<Local> parameters = callee.body().parameters();
    Map<Local, Known> arguments = new HashMap<>();
    for (int i = 0; i < Math.min(given.size(), parameters.size()); i++) {
      Known value = held.get(given.get(i));
      if (value != null) {
        arguments.put(parameters.get(i), value);
      }
    }
    return arguments.values().stream()
            .allMatch(one -> one instanceof Constant plain && !plain.isOfStatus())
        ? Map.of()
        : arguments;
  }

  /** Null if they contradict each other. */
  private static @Nullable Map<String, Boolean> joined(
      Map<String, Boolean> one, Map<String, Boolean> other) {
    Map<String, Boolean> both = new HashMap<>(one);
    both.putAll(other);
    return both.entrySet().containsAll(one.entrySet()) ? both : null;
  }
}
