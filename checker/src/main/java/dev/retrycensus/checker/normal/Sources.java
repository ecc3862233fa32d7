package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.InjectedSettings;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.ConfiguredValues;
import dev.retrycensus.checker.scenario.FieldUses;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells where a value comes from that no run knew: by constants, arithmetic, keys and calls with
 * no source. The variables, callers and getters that it only passes through leave no trace.
 */
final class Sources {
  /** A value that comes through more parameters, fields and calls is followed less far. */
  static final int MOST_PLACES = 48;

  /** How many of those in a row are followed, at each try. */
  private static final List<Integer> DEPTHS = List.of(MOST_PLACES, 3, 1);

  /** {@code settings} are those in config files that it rests on. */
  record Found(Shape value, List<ConfiguredValues.Configured> settings, boolean isComplete) {}

  private static final class TooMany extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooMany() {
      super(null, null, false, false);
    }
  }

  static final String CHOICE = "if";
  private static final Shape NOW = Shape.of("now");

  private static final Shape ITSELF = Shape.of("itself");
  static final Shape STATE = Shape.of("state");

  private final List<ConfiguredValues.Configured> settings = new ArrayList<>();

  private final Tree tree;
  private final CallPath path;
  private final Map<Procedure, Scope> scopes = new HashMap<>();
  private final Map<Object, Shape> known = new HashMap<>();
  private final Set<Procedure> running = new HashSet<>();
  private int places;
  private int depthLeft;
  private final boolean isLastTry;

  /** {@code arguments} is null where every caller counts. */
  private record Scope(
      Procedure procedure, @Nullable List<Supplier<Shape>> arguments, Map<Local, Shape> values) {}

  private Sources(Tree tree, CallPath path, int depth) {
    this.path = path;
    this.tree = tree;
    depthLeft = depth;
    isLastTry = depth == 1;
  }

  static Found ofLocal(Tree tree, CallPath path, Procedure procedure, Local local) {
    return find(tree, path, local, sources -> sources.of(procedure, local));
  }

  /** {@code atStart} leaves out the stores that follow the object's construction. */
  static Found ofField(Tree tree, CallPath path, Field field, boolean atStart) {
    return find(
        tree,
        path,
        List.of(field, atStart),
        sources -> sources.of(field, store -> !atStart || store.procedure().isConstruction()));
  }

  private static Found find(
      Tree tree, CallPath path, Object question, Function<Sources, Shape> walk) {
    return tree.remember(
        List.of(Sources.class, path, question),
        Found.class,
        () -> {
          for (int i = 0; ; i++) {
            Sources sources = new Sources(tree, path, DEPTHS.get(i));
            try {
              return new Found(walk.apply(sources), sources.settings, i == 0);
            } catch (TooMany tooMany) {
              // The next try goes less far.
            }
          }
        });
  }

  /**
   * Empty unless the field is a constant whose value can be worked out, or is declared out of
   * sight.
   */
  static Optional<Shape> constantOf(Instruction.LoadField load, Tree tree) {
    Field field = load.field().field().orElse(null);
    if (field == null) {
      return StandIns.constant(load.field()).map(value -> Shape.constant(value.content()));
    }
    boolean mayBeOne =
        field.isStatic()
            && field.isFinal()
            && (field.ordinal().isPresent()
                || (TypeNames.holdsSetting(field.type()) && !field.type().startsWith("Atomic")));
    return mayBeOne
        ? Optional.of(ofField(tree, CallPath.ANY, field, false))
            .filter(found -> found.value().constant != null && found.settings().isEmpty())
            .map(Found::value)
        : Optional.empty();
  }

  /** What the field's initializer gives it, if that is a constant. */
  static Optional<Shape> defaultOf(Field field, Tree tree) {
    return FieldUses.initialStores(field)
        .findFirst()
        .map(
            store ->
                ofLocal(
                        tree,
                        CallPath.ANY,
                        store.procedure(),
                        ((Instruction.StoreField) store.instruction()).value())
                    .value())
        .filter(value -> value.constant != null);
  }

  private Shape of(Procedure procedure, Local local) {
    return valueOf(local, scopeOf(procedure));
  }

  /** {@code counts} picks among the stores into the field. */
  private Shape of(Field field, Predicate<Point> counts) {
    if (field.ordinal().isPresent()) {
      return Shape.constant(new Symbol(field.name()));
    }
    List<Shape> all = new ArrayList<>(injected(field, ConfiguredValues.injected(tree, field)));
    if (tree.program().settings().option(field).isPresent()) {
      return Shapes.oneOf(all.isEmpty() ? List.of(Shapes.OBJECT) : all).from(field.span());
    }
    boolean isInjected = InjectedSettings.isInjected(field);
    List<Point> stores =
        new ArrayList<>(isInjected ? List.of() : FieldUses.initialStores(field).toList());
    if (!field.isFinal() || stores.isEmpty()) {
      tree.program().writers(field).match(stores::addAll, cutoff -> all.add(asWritten(field, -1)));
    }
    for (Point store : stores.stream().filter(counts).distinct().toList()) {
      all.add(stored(store, field));
    }
    if (all.isEmpty()
        || (!isInjected
            && stores.stream().noneMatch(store -> store.procedure().isConstruction()))) {
      all.add(Shape.constant(Machine.defaultOf(field.type()).content()));
    }
    if (StandIns.knows(field.type())
        && (field.type().startsWith("Atomic") || !TypeNames.holdsSetting(field.type()))) {
      tree.fields()
          .changers(field)
          .match(
              reads ->
                  all.addAll(
                      reads.stream()
                          .filter(counts)
                          .filter(
                              read ->
                                  TypeNames.isAmount(field.type())
                                      || field.isStatic()
                                      || read.procedure().isConstruction())
                          .flatMap(this::changes)
                          .toList()),
              cutoff -> all.add(STATE));
    }
    return Shapes.converted(Shapes.oneOf(all), field.type().replace("Atomic", ""))
        .from(field.span());
  }

  /**
   * What code stores as it goes about its work is state, unless that is a constant or made of the
   * old value.
   */
  private Shape stored(Point point, Field field) {
    Instruction.StoreField store = (Instruction.StoreField) point.instruction();
    Procedure writer = point.procedure();
    boolean isSetting =
        writer.isConstruction()
            || tree.fields().isSetting(field)
            || (writer.body().dependsOnParameter(store.value())
                && !store.updates()
                && writer.parameters().size() == 1);
    Shape value = isSetting ? of(writer, store.value()) : valueOf(store.value(), closed(writer));
    return value.from(point.span());
  }

  /** The calls that are made on a collection or an atomic. */
  private Stream<Shape> changes(Point read) {
    Local held = ((Instruction.Definition) read.instruction()).target();
    Scope scope =
        read.procedure().isConstruction() || read.procedure().parameters().size() == 1
            ? scopeOf(read.procedure())
            : closed(read.procedure());
    return read.procedure().body().usesOf(held).stream()
        .flatMap(
            use ->
                use.instruction() instanceof Instruction.Call call && held.equals(call.receiver())
                    ? Stream.of(call)
                    : Stream.empty())
        .map(
            call -> {
              List<Shape> given =
                  OutsideSteps.amountsAmong(
                      call.arguments().stream().map(one -> valueOf(one, scope)).toList());
              return (call.callee().name().equals("set") && given.size() == 1
                      ? given.get(0)
                      : Shape.of("after " + call.callee().name(), given, ""))
                  .from(call.span());
            });
  }

  private Scope scopeOf(Procedure procedure) {
    return scopes.computeIfAbsent(procedure, key -> new Scope(procedure, null, new HashMap<>()));
  }

  /** One whose parameters are not followed. */
  private static Scope closed(Procedure procedure) {
    return new Scope(procedure, List.of(), new HashMap<>());
  }

  private Shape valueOf(Local local, Scope scope) {
    Shape value = scope.values().putIfAbsent(local, ITSELF);
    if (value == null) {
      Body body = scope.procedure().body();
      List<Point> definitions = body.definitionsOf(local);
      int index = body.parameters().indexOf(local);
      List<Shape> all = new ArrayList<>(index < 0 ? List.of() : List.of(parameter(scope, index)));
      definitions.forEach(
          point ->
              all.add(
                  guarded(
                      point,
                      defined(point, scope),
                      definitions.size() + (index < 0 ? 0 : 1),
                      scope)));
      value =
          all.isEmpty()
              ? Shapes.OBJECT
              : Shapes.compact(Shapes.converted(Shapes.oneOf(all), local.type()));
      scope.values().put(local, value);
    }
    return value;
  }

  /** Of several values that a variable may take, each has the test that leads to it. */
  private Shape guarded(Point point, Shape value, int options, Scope scope) {
    for (Block block : options < 2 ? List.<Block>of() : point.procedure().body().blocks()) {
      if (block.end() instanceof Instruction.Branch test
          && test.successors().contains(point.block())) {
        Shape truth = valueOf(test.condition(), scope);
        Shape holds = test.yes().equals(point.block()) ? truth : Shapes.not(truth);
        boolean asksForNull = truth.parts().anyMatch(part -> part.constant == Nothing.NULL);
        return asksForNull ? value : Shape.of(CHOICE, holds, value).from(test.span());
      }
    }
    return value;
  }

  private Shape defined(Point point, Scope scope) {
    Instruction instruction = point.instruction();
    if (instruction instanceof Instruction.Call call) {
      return called(point, call, scope);
    }
    if (instruction instanceof Instruction.LoadField load) {
      return load.field()
          .field()
          .map(
              field ->
                  scope.arguments() != null
                          && scope.arguments().isEmpty()
                          && !running.contains(scope.procedure())
                          && !tree.fields().isSetting(field)
                      ? STATE
                      : loaded(field))
          .or(() -> constantOf(load, tree))
          .orElseGet(() -> Shape.of("." + load.field().name()));
    }
    if (instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Captured variable) {
      return captured(scope.procedure(), variable.name());
    }
    if (instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Lambda lambda) {
      return results(lambda.procedure(), closed(lambda.procedure()));
    }
    List<Shape> operands = instruction.operands().stream().map(one -> valueOf(one, scope)).toList();
    return instruction instanceof Instruction.Assign assign
        ? Shapes.of(assign.value(), operands)
            .from(assign.value() instanceof Expression.Const ? List.of(point.span()) : List.of())
        : Shape.of("element", operands, "");
  }

  /** A constant is no step away. */
  private Shape loaded(Field field) {
    boolean isConstant = field.isStatic() && field.isFinal();
    depthLeft += isConstant ? 1 : 0;
    Shape value = once(field, () -> of(field, any -> true));
    depthLeft -= isConstant ? 1 : 0;
    return value;
  }

  private Shape captured(Procedure closure, String name) {
    return closure
        .creation()
        .map(
            made ->
                made.instruction().operands().stream()
                    .filter(one -> one.name().equals(name))
                    .findFirst()
                    .map(outer -> of(made.procedure(), outer))
                    .orElseGet(() -> captured(made.procedure(), name)))
        .orElse(Shapes.OBJECT);
  }

  private Shape parameter(Scope scope, int index) {
    Procedure procedure = scope.procedure();
    Declaration.Parameter parameter = procedure.parameters().get(index);
    // Its place among those of its type stays as it is when others come and go.
    Shape fromOutside =
        Shape.of(
            "given "
                + procedure.parameters().stream()
                    .limit(index)
                    .filter(other -> other.type().equals(parameter.type()))
                    .count());
    if (scope.arguments() == null && Vocabulary.namesClock(parameter.name())) {
      return NOW;
    }
    if (scope.arguments() != null) {
      return index < scope.arguments().size() ? scope.arguments().get(index).get() : fromOutside;
    }
    return once(
        parameter,
        () -> {
          Declaration annotated =
              procedure.parameters().size() == 1 && procedure.annotation("Value").isPresent()
                  ? procedure
                  : parameter;
          List<Shape> all =
              new ArrayList<>(
                  injected(annotated, ConfiguredValues.injected(tree, procedure, parameter)));
          path.callersOf(procedure, tree.program())
              .match(
                  callers ->
                      all.addAll(
                          callers.stream()
                              .flatMap(caller -> passed(caller, procedure, index))
                              .toList()),
                  cutoff -> all.add(asWritten(procedure, index)));
          return all.isEmpty() ? fromOutside : Shapes.oneOf(all);
        });
  }

  private Stream<Shape> passed(Point caller, Procedure callee, int index) {
    if (!(caller.instruction() instanceof Instruction.Call call)) {
      return Stream.empty();
    }
    boolean isRest = callee.isVarArgs() && index == callee.parameters().size() - 1;
    List<Shape> given =
        call.arguments().stream()
            .skip(index)
            .limit(isRest ? Long.MAX_VALUE : 1)
            .map(one -> of(caller.procedure(), one))
            .toList();
    return isRest ? Stream.of(Shape.of("array", given, "")) : given.stream();
  }

  private List<Shape> injected(Declaration variable, List<ConfiguredValues.Configured> given) {
    List<Shape> values = configured(given);
    List<Declaration.Annotation> naming =
        variable.annotations().stream()
            .filter(
                one ->
                    !Vocabulary.onlyDocuments(one)
                        && !one.attributes().isEmpty()
                        && !one.name().matches("Json.*|Schema|Api.*|Column|Size|Min|Max"))
            .toList();
    // Texts stand for a value that is not known, and the annotation says what is made of them.
    boolean isKnown =
        !values.isEmpty() && given.stream().noneMatch(ConfiguredValues.Configured::isText);
    return Stream.concat(
            values.stream().map(value -> value.from(variable.span())),
            naming.stream()
                .filter(any -> !isKnown)
                .map(
                    one ->
                        Shape.of("injected " + new TreeMap<>(one.attributes())).from(one.span())))
        .toList();
  }

  private List<Shape> configured(List<ConfiguredValues.Configured> values) {
    settings.addAll(values);
    return values.stream()
        .map(
            one ->
                one.value() instanceof Point code
                    ? once(
                        code,
                        () ->
                            of(
                                code.procedure(),
                                ((Instruction.Definition) code.instruction()).target()))
                    : Shape.constant(one.value()))
        .toList();
  }

  private Shape called(Point point, Instruction.Call call, Scope scope) {
    Callee callee = call.callee();
    boolean hasSource = !callee.targets().isEmpty();
    List<Shape> arguments =
        call.arguments().stream()
            .map(one -> isSpelledOut(one, scope) ? valueOf(one, scope) : Shapes.OBJECT)
            .toList();
    List<Shape> keyed = lookedUp(point, arguments, scope);
    if (!keyed.isEmpty()) {
      // A text stands for a value that is not known, for which the call's own default may be taken.
      return Shapes.oneOf(
              keyed.stream().anyMatch(one -> one.constant instanceof Symbol)
                  ? Stream.concat(keyed.stream(), constantsAmong(arguments).stream()).toList()
                  : keyed)
          .from(call.span());
    }
    if (hasSource) {
      return callee.dispatch() == Callee.Dispatch.VIRTUAL
          ? returned(call, scope, arguments)
          : Shapes.OBJECT;
    }
    boolean computes =
        OutsideSteps.computed(
                call, Collections.nCopies(call.operands().size(), Shapes.OBJECT), tree.effects())
            .isPresent();
    if (computes || callee.name().matches("orElse.*|map|filter|get|ofNullable")) {
      List<Shape> operands = call.operands().stream().map(one -> valueOf(one, scope)).toList();
      boolean isAtomic =
          callee.type().filter(type -> type.name().startsWith("Atomic")).isPresent()
              && call.receiver() != null;
      return isAtomic
          ? operands.get(0)
          : OutsideSteps.computed(call, operands, tree.effects())
              .orElseGet(() -> Shapes.call("", callee.name(), operands));
    }
    return Shape.of(callee.name(), constantsAmong(arguments), "").from(call.span());
  }

  /** Whether an argument may be a constant, such as a key, and is found with no search. */
  private static boolean isSpelledOut(Local argument, Scope scope) {
    return scope.procedure().body().definitionsOf(argument).stream()
        .map(Point::instruction)
        .allMatch(
            one ->
                one instanceof Instruction.LoadField load
                    ? load.field().field().filter(field -> !field.isStatic()).isEmpty()
                    : one instanceof Instruction.Assign assign
                        && (assign.value() instanceof Expression.Const
                            || (assign.value() instanceof Expression.Copy
                                && scope.arguments() != null)));
  }

  private List<Shape> lookedUp(Point point, List<Shape> arguments, Scope scope) {

    List<Value> given =
        arguments.stream()
            .map(
                one ->
                    one.constant == null
                        ? Value.NONE
                        : one.sources().stream()
                            .findFirst()
                            .map(
                                code ->
                                    Value.of(Objects.requireNonNull(one.constant))
                                        .at(new Value.Origin.InCode(code, "")))
                            .orElse(Value.of(one.constant)))
            .toList();
    List<Value> keyed = new ArrayList<>(given);
    openKey(point, scope).ifPresent(key -> keyed.set(0, key));
    return configured(ConfiguredValues.lookedUp(tree, point, keyed));
  }

  /** {@code namespace + "retries"} as a call's first argument. */
  private Optional<Value> openKey(Point call, Scope scope) {
    return ((Instruction.Call) call.instruction())
        .arguments().stream()
            .limit(1)
            .flatMap(key -> call.procedure().body().definitionsOf(key).stream().limit(1))
            .flatMap(
                point ->
                    point.instruction() instanceof Instruction.Assign assign
                            && assign.value() instanceof Expression.Binary sum
                            && sum.operator() == Operator.PLUS
                            && isSpelledOut(sum.right(), scope)
                        ? Stream.ofNullable(valueOf(sum.right(), scope).constant)
                        : Stream.empty())
            .filter(String.class::isInstance)
            .findFirst()
            .map(tail -> Value.from(null, Operator.PLUS, List.of(Value.NONE, Value.of(tail))));
  }

  /** Of code that does work, only the constants that it is given are held. */
  private Shape returned(Instruction.Call call, Scope scope, List<Shape> arguments) {
    Callee callee = call.callee();
    boolean givesValue =
        StandIns.knows(callee.resultType())
            || TypeNames.holdsSetting(callee.resultType())
            || callee.resultType().length() < 2
            || JdkMethods.isParser(callee.resultType());
    if (!givesValue) {
      return Shapes.OBJECT;
    }
    List<Procedure> bodies = Inlining.implementationsOf(call, tree);
    if (bodies.isEmpty()
        || bodies.stream()
            .map(tree.effects()::of)
            .anyMatch(one -> one.waits() || one.retries() || !one.isComplete())) {
      return Shape.of(bodies.isEmpty() ? callee.name() : "result", constantsAmong(arguments), "")
          .from(call.span());
    }
    List<Supplier<Shape>> given =
        call.arguments().stream().<Supplier<Shape>>map(one -> () -> valueOf(one, scope)).toList();
    List<Shape> all = new ArrayList<>();
    for (Procedure body : bodies) {
      if (running.add(body)) {
        all.add(further(() -> results(body, new Scope(body, given, new HashMap<>()))));
        running.remove(body);
      }
    }
    return all.isEmpty() ? ITSELF : Shapes.oneOf(all);
  }

  private Shape results(Procedure procedure, Scope scope) {
    List<Point> returns =
        procedure.body().points().stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Return end && end.value() != null)
            .toList();
    List<Shape> all =
        returns.stream()
            .map(
                point ->
                    guarded(
                        point,
                        valueOf(point.instruction().operands().get(0), scope),
                        returns.size(),
                        scope))
            .toList();
    return all.isEmpty()
        ? Shapes.OBJECT
        : Shapes.converted(Shapes.oneOf(all), procedure.resultType());
  }

  private Shape once(Object variable, Supplier<Shape> work) {
    Shape value = known.putIfAbsent(variable, ITSELF);
    if (value == null) {
      value = further(work);
      known.put(variable, value);
    }
    return value;
  }

  private Shape further(Supplier<Shape> work) {
    if (depthLeft == 0) {
      return STATE;
    }
    if (++places > MOST_PLACES && !isLastTry) {
      throw new TooMany();
    }
    depthLeft--;
    Shape value = Shapes.compact(work.get());
    depthLeft++;
    return value;
  }

  private Shape asWritten(Declaration member, int argument) {
    return Shape.of(Digest.of(tree.program().givenAsWritten(member, argument).toString()))
        .from(member.span());
  }

  private static List<Shape> constantsAmong(List<Shape> arguments) {
    return arguments.stream()
        .filter(one -> one.constant != null && one.constant != Nothing.NULL)
        .toList();
  }
}
