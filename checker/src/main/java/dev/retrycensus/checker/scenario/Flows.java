package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a value forwards through locals, arguments, fields and results, in any order. */
public final class Flows {
  /** A function that goes further counts as one whose caller is out of sight. */
  static final int MOST_PLACES = 48;

  /** The same for a policy, each of whose uses takes a few. */
  private static final int MOST_FOR_A_POLICY = 2_000;

  private final Tree tree;
  private final Set<Visit> seen = new HashSet<>();

  /** Those whose results are being followed. */
  private final Set<Procedure> lambdas = new HashSet<>();

  private final List<Point> invocations = new ArrayList<>();

  /** Where the object of a library is made; null if another value is followed. */
  private @Nullable Procedure home;

  private int most = MOST_PLACES;

  /** The calls that have handed a library's object to the code in hand, the latest first. */
  private List<Point> handedBy = List.of();

  private record Visit(Local holder, List<Point> handedBy) {}

  private Flows(Tree tree) {
    this.tree = tree;
  }

  /** The calls of the tree that may run the function which is made here. */
  static List<Point> invocationsOf(Tree tree, Point made) {
    return invocationsOf(tree, made, Set.of());
  }

  private static List<Point> invocationsOf(Tree tree, Point made, Set<Procedure> entered) {
    Flows flows = new Flows(tree);
    flows.lambdas.addAll(entered);
    flows.from(made);
    return flows.seen.size() > MOST_PLACES ? List.of() : flows.invocations;
  }

  /** The call of its own procedure that is handed the value. */
  static Optional<Instruction.Call> takerOf(Point made) {
    return takerPointOf(made).map(taker -> (Instruction.Call) taker.instruction());
  }

  static Optional<Point> takerPointOf(Point made) {
    Set<Local> holders = holdersOf(made.procedure(), targetOf(made), false);
    return made.procedure().body().points().stream()
        .filter(
            point ->
                point.instruction() instanceof Instruction.Call call
                    && call.arguments().stream().anyMatch(holders::contains))
        .findFirst();
  }

  /**
   * The calls with no source that a library's policy or client goes into, or that are made on what
   * has it.
   */
  public static List<Point> usesOutside(Tree tree, Point made, boolean isClient) {
    Flows flows = new Flows(tree);
    flows.most = isClient ? MOST_PLACES : MOST_FOR_A_POLICY;
    flows.home = made.procedure();
    flows.from(made);
    return flows.invocations.stream().distinct().toList();
  }

  /**
   * Whether what the procedure returns may be made from this value, or from a field that it sets.
   */
  static boolean reachesReturn(Point value) {
    if (!(value.instruction() instanceof Instruction.Definition definition)) {
      return true;
    }
    Set<Local> holders = holdersOf(value.procedure(), definition.target(), true);
    return !value.procedure().resultType().equalsIgnoreCase("boolean")
        && value.procedure().body().points().stream()
            .map(Point::instruction)
            .anyMatch(
                one ->
                    (one instanceof Instruction.Return
                            || one instanceof Instruction.StoreField
                            || one instanceof Instruction.Branch
                            || one instanceof Instruction.Call)
                        && one.operands().stream().anyMatch(holders::contains));
  }

  /** Whether only its name ties a call to a procedure, since its receiver's type is not known. */
  public static boolean isByNameAlone(Point use) {
    return Instruction.callIn(use.instruction())
        .filter(call -> call.callee().targets().isEmpty())
        .isPresent();
  }

  private static Local targetOf(Point point) {
    return ((Instruction.Definition) point.instruction()).target();
  }

  /** The locals that hold the value or, with {@code derived}, anything that is made from it. */
  public static Set<Local> holdersOf(Procedure procedure, Local first, boolean derived) {
    Set<Local> holders = new HashSet<>(Set.of(first));
    Deque<Local> pending = new ArrayDeque<>(holders);
    while (!pending.isEmpty()) {
      for (Point use : procedure.body().usesOf(pending.remove())) {
        if (use.instruction() instanceof Instruction.Definition step
            && (derived || copies(step))
            && holders.add(step.target())) {
          pending.add(step.target());
        }
      }
    }
    return holders;
  }

  static boolean copies(Instruction.Definition step) {
    if (step instanceof Instruction.Call call) {
      return Vocabulary.returnsItsArgument(call);
    }
    return step instanceof Instruction.Assign assign
        && (assign.value() instanceof Expression.Copy
            || assign.value() instanceof Expression.Convert);
  }

  private void from(Point made) {
    if (made.instruction() instanceof Instruction.Definition definition) {
      from(made.procedure(), definition.target());
    }
  }

  private void from(Procedure procedure, Local first) {
    if (seen.size() > most || !seen.add(new Visit(first, handedBy))) {
      return;
    }
    Set<Local> holders = holdersOf(procedure, first, false);
    for (Point point : procedure.body().points()) {
      Instruction use = point.instruction();
      if (use.operands().stream().noneMatch(holders::contains)) {
        continue;
      }
      if (use instanceof Instruction.Call call) {
        passed(point, call, holders);
      } else if (use instanceof Instruction.StoreField store && holders.contains(store.value())) {
        store.field().field().ifPresent(field -> fromAll(tree.program().readers(field)));
      } else if (use instanceof Instruction.Return && isHandedTo(procedure)) {
        // The other callers of a helper get back what they gave it.
        Point call = handedBy.get(0);
        within(handedBy.subList(1, handedBy.size()), () -> from(call));
      } else if (use instanceof Instruction.Return) {
        fromAll(
            procedure.kind() == Procedure.Kind.LAMBDA
                ? Search.of(
                    procedure.creation().stream()
                        .filter(made -> lambdas.add(procedure))
                        .flatMap(made -> invocationsOf(tree, made, lambdas).stream())
                        .toList())
                : tree.program().callers(procedure));
      } else if (use instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Lambda lambda) {
        capturedIn(lambda.procedure(), holders);
      }
    }
  }

  private void capturedIn(Procedure closure, Set<Local> holders) {
    capturesIn(closure, holders).forEach(this::from);
  }

  /** Where a lambda, or a method of a local class, reads one of these variables. */
  static Stream<Point> capturesIn(Procedure closure, Set<Local> holders) {
    return closure.body().points().stream()
        .filter(
            inner ->
                inner.instruction() instanceof Instruction.Assign read
                    && read.value() instanceof Expression.Captured variable
                    && holders.stream().anyMatch(holder -> holder.name().equals(variable.name())));
  }

  private void passed(Point point, Instruction.Call call, Set<Local> holders) {
    if (home != null && call.callee().targets().isEmpty()) {
      wrapped(point, call, holders);
      return;
    }
    if (call.receiver() != null && holders.contains(call.receiver())) {
      invocations.add(point);
      if (call.callee().targets().stream().anyMatch(Flows::mayReturnItself)) {
        from(point);
      }
    } else if (call.receiver() != null && call.callee().targets().isEmpty()) {
      storedIn(point.procedure(), call.receiver());
    }
    if (call.captures().stream().anyMatch(holders::contains)) {
      Stream.concat(
              call.callee().type().stream().flatMap(type -> type.methods(any -> true).stream()),
              call.callee().targets().stream()
                  .flatMap(made -> tree.effects().of(made).procedures().stream()))
          .forEach(closure -> capturedIn(closure, holders));
    }
    for (int i = 0; i < call.arguments().size(); i++) {
      for (Procedure callee :
          holders.contains(call.arguments().get(i))
              ? call.callee().targets()
              : List.<Procedure>of()) {
        if (callee.hasBody() && i < callee.parameters().size() && !handedBy.contains(point)) {
          Local parameter = callee.body().parameters().get(i);
          within(
              home == null
                  ? List.of()
                  : Stream.concat(Stream.of(point), handedBy.stream()).toList(),
              () -> from(callee, parameter));
        }
      }
    }
  }

  /** What is put into a variable's collection may come out wherever that is asked for something. */
  private void storedIn(Procedure procedure, Local collection) {
    for (Point point : procedure.body().points()) {
      if (point.instruction() instanceof Instruction.Assign read
          && read.target().equals(collection)
          && read.value() instanceof Expression.Copy copy
          && TypeNames.isCollection(copy.source().type())) {
        procedure.body().points().stream()
            .filter(
                other ->
                    other.instruction() instanceof Instruction.Assign again
                        && again.value().equals(copy))
            .forEach(this::askedOf);
      } else if (point.instruction() instanceof Instruction.LoadField load
          && load.target().equals(collection)) {
        load
            .field()
            .field()
            .filter(field -> TypeNames.isCollection(field.type()) || field.type().endsWith("Map"))
            .stream()
            .flatMap(
                field ->
                    tree
                        .program()
                        .readers(field)
                        .match(all -> all, cutoff -> List.<Point>of())
                        .stream())
            .forEach(this::askedOf);
      }
    }
  }

  private void askedOf(Point read) {
    read.procedure().body().points().stream()
        .filter(
            point ->
                point.instruction() instanceof Instruction.Call call
                    && read.instruction() instanceof Instruction.Definition load
                    && load.target().equals(call.receiver())
                    && !call.callee().isDiscarded())
        .forEach(
            answer -> {
              from(answer);
              if (((Instruction.Call) answer.instruction()).callee().name().equals("iterator")) {
                askedOf(answer);
              }
            });
  }

  /** What takes a policy is often the builder of something larger, which then has it. */
  private void wrapped(Point point, Instruction.Call call, Set<Local> holders) {
    boolean isArgument = call.arguments().stream().anyMatch(holders::contains);
    boolean runs = Vocabulary.runsPolicy(call);
    boolean builds =
        !runs
            && (isArgument
                || point.procedure().equals(home)
                || call.callee().name().matches("build|compose|with[A-Z].*"));
    if (!builds) {
      invocations.add(point);
      return;
    }
    from(point);
    if (isArgument && call.receiver() != null) {
      Origins.ofSame(point.procedure(), call.receiver()).calls().forEach(this::from);
    }
  }

  private static boolean mayReturnItself(Procedure method) {
    return method.owner().lineage().contains(method.resultType());
  }

  private void fromAll(Search<Point> places) {
    within(
        List.of(), () -> places.match(all -> all, cutoff -> List.<Point>of()).forEach(this::from));
  }

  private boolean isHandedTo(Procedure procedure) {
    return !handedBy.isEmpty()
        && ((Instruction.Call) handedBy.get(0).instruction())
            .callee()
            .targets()
            .contains(procedure);
  }

  private void within(List<Point> calls, Runnable search) {
    List<Point> before = handedBy;
    handedBy = calls;
    search.run();
    handedBy = before;
  }
}
