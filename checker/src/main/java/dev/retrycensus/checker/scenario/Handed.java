package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.ControlFlowGraph;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a piece of retry code is given from outside: its operation, and the values that decide on
 * its attempts and waits.
 *
 * @param cycle the calls by which it comes back to itself, which bring no values
 */
record Handed(Origins operation, Origins values, Set<Point> cycle) {
  /** How many callers out a function is looked for. */
  private static final int MOST_HOPS = 6;

  /** Empty if the repetition has an operation of its own. */
  static Optional<Handed> to(Repetition repetition, Tree tree) {
    List<Point> round = Repeated.roundOf(repetition);
    Origins operation = Origins.none(repetition.root());
    List<Point> calls =
        round.stream().filter(point -> point.instruction() instanceof Instruction.Call).toList();
    List<Point> guarded =
        calls.stream().filter(point -> isGuarded(point, repetition.loop())).toList();
    // To ask whether a call waits is to read all that it calls, so few are asked.
    Predicate<Point> works = point -> !waits((Instruction.Call) point.instruction(), tree);
    Set<Point> attempts = new HashSet<>();
    for (Point point : guarded.stream().anyMatch(works) ? guarded : calls) {
      for (Local operand : point.instruction().operands()) {
        Origins given = Origins.ofSame(point.procedure(), operand);
        if (given.host().equals(operation.host())
            && !repetition.marks().contains(point)
            && isWork(given, tree, MOST_HOPS)
            && works.test(point)) {
          operation.addAll(given);
          attempts.add(point);
        }
      }
    }
    if (attempts.isEmpty()) {
      return Optional.empty();
    }
    Origins values = Origins.none(repetition.root());
    for (Point point : round) {
      if (decides(point, repetition, tree)) {
        Origins found =
            Origins.of(
                point.procedure(),
                point.instruction().operands(),
                step -> !attempts.contains(step));
        addGetters(point, found, tree);
        if (found.host().equals(values.host())) {
          values.addAll(found);
        } else {
          values.fields().addAll(found.fields());
        }
      }
    }
    values.parameters().removeAll(operation.parameters());
    values.fields().removeAll(operation.fields());
    return Optional.of(new Handed(operation, settingsAmong(values, tree), repetition.marks()));
  }

  /** For a library's policy that is made from these expressions, of one method. */
  static Handed toPolicy(List<Point> arguments, Tree tree) {
    Origins values = Origins.none(arguments.get(0).procedure());
    for (Point argument : arguments) {
      if (argument.instruction() instanceof Instruction.Definition value) {
        Origins found = Origins.of(argument.procedure(), List.of(value.target()), any -> true);
        addGetters(argument, found, tree);
        values.addAll(found);
      }
    }
    return new Handed(workOf(values.host(), tree), settingsAmong(values, tree), Set.of());
  }

  /** The parameters by which a method takes functions to run. */
  static Origins workOf(Procedure host, Tree tree) {
    Origins work = Origins.none(host);
    for (Local parameter : host.body().parameters()) {
      Origins given = Origins.ofSame(host, parameter);
      if (isWork(given, tree, MOST_HOPS)) {
        work.addAll(given);
      }
    }
    return work;
  }

  /** A type whose objects tell a retry what to do. */
  static boolean isSetting(String type) {
    return TypeNames.isAmount(type)
        || TypeNames.givesAmount(type)
        || Vocabulary.speaksOfRetry(type);
  }

  /** Leaves out what only goes into a message, or is only worked on. */
  static Origins settingsAmong(Origins all, Tree tree) {
    Set<Integer> measured = new HashSet<>();
    Set<Field> asked = new HashSet<>();
    for (Point point : all.calls()) {
      Instruction.Call call = (Instruction.Call) point.instruction();
      // A function that is asked about a count, such as whether it allows another attempt.
      if (call.receiver() != null
          && call.callee().targets().stream()
              .anyMatch(
                  one ->
                      !one.hasBody()
                          && one.owner().isFunctional()
                          && one.parameters().stream()
                              .anyMatch(given -> TypeNames.isAmount(given.type())))) {
        asked.addAll(Origins.ofSame(point.procedure(), call.receiver()).fields());
      }
      if (call.receiver() != null
          && !call.callee().targets().isEmpty()
          && isSetting(call.callee().resultType())) {
        measured.addAll(Origins.ofSame(point.procedure(), call.receiver()).parameters());
      }
    }
    all.parameters()
        .removeIf(
            index -> {
              String type = all.host().parameters().get(index).type();
              return !isSetting(type)
                  && !measured.contains(index)
                  && !TypeNames.isBoolean(type)
                  && !TypeNames.testsFailure(type);
            });
    all.fields()
        .removeIf(
            field ->
                field.isStatic()
                    || !(isSetting(field.type()) || asked.contains(field))
                    || !tree.fields().isSetting(field));
    return all;
  }

  /** The fields that the code reads through methods of its own object. */
  private static void addGetters(Point at, Origins found, Tree tree) {
    for (Point point : Stream.concat(Stream.of(at), found.calls().stream()).toList()) {
      if (point.instruction() instanceof Instruction.Call call && call.receiver() == null) {
        call.callee().targets().stream()
            .filter(
                own -> found.host().owner().isA(own.owner()) && own.kind() == Procedure.Kind.METHOD)
            .flatMap(own -> tree.effects().of(own).loads().values().stream())
            .flatMap(List::stream)
            .flatMap(name -> name.field().stream())
            .filter(field -> found.host().owner().isA(field.owner()))
            .sorted(Comparator.comparing(Field::name))
            .forEach(found.fields()::add);
      }
    }
  }

  static boolean isGuarded(Point point, @Nullable Loop loop) {
    return point.block().handlers().stream()
            .anyMatch(
                handler ->
                    handler.takesFailures() && (loop == null || loop.contains(handler.block())))
        || (point.procedure().kind() == Procedure.Kind.LAMBDA
            && point.procedure().creation().filter(made -> isGuarded(made, loop)).isPresent());
  }

  private static boolean decides(Point point, Repetition repetition, Tree tree) {
    Loop loop = repetition.loop();
    if (point.instruction() instanceof Instruction.Branch test) {
      ControlFlowGraph graph = point.procedure().body().graph();
      return loop == null
          || !point.procedure().equals(repetition.root())
          || test.successors().stream()
              .anyMatch(
                  next ->
                      !loop.contains(next) || !graph.flowsBefore(next, loop.header(), loop.exit()));
    }
    return point.instruction() instanceof Instruction.Call call && waits(call, tree);
  }

  private static boolean waits(Instruction.Call call, Tree tree) {
    return tree.effects().roleOf(call) == OutsideCode.Role.WAITS
        || (call.operands().stream().noneMatch(operand -> TypeNames.isWork(operand.type()))
            && call.callee().targets().stream()
                .map(tree.effects()::of)
                .anyMatch(
                    effects -> effects.waits() && !effects.callsBack() && effects.isComplete()));
  }

  /** Whether a variable is there to be run: by its type, or since the tree gives it a closure. */
  private static boolean isWork(Origins given, Tree tree, int hops) {
    for (int index : given.parameters()) {
      String type = given.host().parameters().get(index).type();
      if (mayBeWork(type)
          && (TypeNames.isWork(type)
              || (hops > 0
                  && tree.program()
                      .callers(given.host())
                      .match(
                          callers ->
                              callers.stream()
                                  .anyMatch(
                                      caller ->
                                          caller.instruction() instanceof Instruction.Call call
                                              && index < call.arguments().size()
                                              && isClosure(
                                                  caller.procedure(),
                                                  call.arguments().get(index),
                                                  tree,
                                                  hops)),
                          cutoff -> TypeNames.isTask(type))))) {
        return true;
      }
    }
    return given.fields().stream()
        .filter(
            field -> !field.isStatic() && TypeNames.isWork(field.type()) && mayBeWork(field.type()))
        .flatMap(
            field ->
                tree
                    .program()
                    .writers(field)
                    .match(all -> all, cutoff -> List.<Point>of())
                    .stream())
        .anyMatch(
            store ->
                store
                    .procedure()
                    .body()
                    .dependsOnParameter(((Instruction.StoreField) store.instruction()).value()));
  }

  private static boolean mayBeWork(String type) {
    return !TypeNames.holdsSetting(type)
        && !TypeNames.testsFailure(type)
        && !TypeNames.isCollection(type)
        && !TypeNames.isException(type)
        && !TypeNames.givesAmount(type);
  }

  private static boolean isClosure(Procedure procedure, Local argument, Tree tree, int hops) {
    return !closuresIn(procedure, argument).isEmpty()
        || isWork(Origins.ofSame(procedure, argument), tree, hops - 1);
  }

  /** Where the lambdas, method references and objects of anonymous classes in a local are made. */
  static List<Point> closuresIn(Procedure procedure, Local local) {
    Body body = procedure.body();
    return body
        .sourcesOf(
            Set.of(local),
            step -> step.instruction() instanceof Instruction.Definition own && Flows.copies(own))
        .stream()
        .flatMap(source -> body.definitionsOf(source).stream())
        .filter(
            made ->
                made.instruction() instanceof Instruction.Assign assign
                    ? assign.value() instanceof Expression.Lambda
                        || assign.value() instanceof Expression.Reference
                    : made.instruction() instanceof Instruction.Call call
                        && call.callee().dispatch() == Callee.Dispatch.NEW
                        && call.callee().type().stream()
                            .flatMap(type -> type.methods(any -> true).stream())
                            .anyMatch(method -> method.creation().isPresent()))
        .toList();
  }
}
