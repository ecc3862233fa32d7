package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundSettings;
import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.builtins.BoundTypes.Place;
import dev.retrycensus.checker.builtins.InjectedSettings;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.XmlBean;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does to an object what a framework does to a bean: it makes it, injects and binds its settings,
 * and calls what is to run after that.
 */
final class Injection {
  private final Run run;
  private final Set<Instance> finished = new HashSet<>();

  Injection(Run run) {
    this.run = run;
  }

  /**
   * Where a framework binds objects of this type. A bean method that constructs one stands for its
   * class's own place.
   */
  List<Place> placesOf(Type type, List<Point> constructions) {
    return places(type).stream()
        .filter(
            place ->
                place.holder() != null
                    || place.bean() != null
                    || place.factory().isPresent()
                    || constructions.stream()
                        .noneMatch(
                            made ->
                                isBean(made.procedure())
                                    && places(type).stream().noneMatch(other -> isOf(other, made))))
        .toList();
  }

  /** Whether the construction makes the object that is bound at this place. */
  boolean isOf(Place place, Point made) {
    if (!(place.holder() instanceof Field holder)) {
      return place.factory().equals(Optional.of(made.procedure()));
    }
    return holder.type().equals(place.type().name())
        && (holder.span().contains(made.span())
            || (made.procedure().kind() == Procedure.Kind.CONSTRUCTOR
                && made.procedure().owner().equals(holder.owner())));
  }

  Value objectAt(Place place, List<Point> constructions) {
    Procedure factory = place.factory().orElse(null);
    if (factory != null) {
      Cell result = new Cell(Value.NONE);
      run.entries.open(factory, frame -> result.value = run.enter(frame));
      return result.value;
    }
    return bound(
        place,
        constructions.stream()
            .filter(made -> isOf(place, made))
            .findFirst()
            .map(run.entries::objectAt)
            .orElse(Value.NULL));
  }

  /** An object of a class that no code constructs. */
  Value make(Type type, @Nullable Place place) {
    List<Procedure> all = run.subject.tree().program().outermostConstructors(type);
    if (all.isEmpty()) {
      return run.heap.allocate(type, Value.NONE, Map.of());
    }
    // Spring binds through a constructor only if there is none without parameters.
    XmlBean bean = place == null ? null : place.bean();
    int arguments = bean == null ? 0 : bean.argumentCount();
    List<Procedure> plain =
        (bean == null ? all : type.constructors())
            .stream().filter(one -> place != null && one.parameters().size() == arguments).toList();
    return run.entries
        .pick(
            type,
            plain.isEmpty() ? all : plain,
            one -> "as " + one.owner().name() + " at line " + one.span().line())
        .match(
            picked -> construct(picked.get(0), place),
            cutoff -> Value.unknown(new Gap.Stopped(cutoff)));
  }

  /** What a bean method returns is a bean. */
  void returned(Procedure procedure, Value result) {
    if (result.content() instanceof Instance object
        && run.machine.round() == null
        && isBean(procedure)) {
      List<Place> places = run.subject.tree().boundTypes().of(object.type(), procedure.span());
      finish(
          result,
          Stream.concat(
                  run.subject.tree().boundTypes().madeBy(procedure).stream(),
                  places.stream()
                      .filter(
                          place ->
                              place.holder() == null
                                  && place.bean() == null
                                  && place.factory().isEmpty()))
              .findFirst()
              .orElse(null),
          List.of());
    }
  }

  /** Code constructs it, but its annotations say that a framework gets hold of it. */
  Value adopted(Value made) {
    if (made.content() instanceof Instance object
        && fieldsOf(object).stream()
            .anyMatch(
                field ->
                    InjectedSettings.isInjected(field) || !injectingMethods(field).isEmpty())) {
      finish(made, null, List.of());
    }
    return made;
  }

  /**
   * Whether the tree constructs such objects itself, and no framework makes or binds any in this
   * run.
   */
  boolean isLeftAlone(Type type) {
    return finished.stream().noneMatch(object -> object.type().isA(type));
  }

  private List<Place> places(Type type) {
    return run.subject.tree().boundTypes().of(type, run.subject.site().code());
  }

  private Value bound(Place place, Value old) {
    if (!(old.content() instanceof Instance)) {
      return make(place.type(), place);
    }
    finish(old, place, List.of());
    return old;
  }

  Value construct(Procedure constructor, @Nullable Place place) {
    Value object = run.heap.allocate(constructor.owner(), Value.NONE, Map.of());
    call(
        constructor,
        object,
        one ->
            place == null
                ? run.entries.parameter(constructor, one, null)
                : argument(constructor, one, place));
    finish(
        object,
        place,
        place == null
            ? List.of()
            : constructor.parameters().stream().map(Declaration.Parameter::name).toList());
    return object;
  }

  private Value argument(Procedure constructor, Declaration.Parameter parameter, Place place) {
    Field field = constructor.owner().field(parameter.name()).orElse(null);
    if (field != null && !run.subject.slice().has(new Dependency.Content(field))) {
      return Value.unknown(new Gap.Unfollowed(new Dependency.Content(field)));
    }
    XmlBean bean = place.bean();
    if (bean != null) {
      return binding()
          .argument(bean, constructor, parameter)
          .or(() -> settings().injected(constructor, parameter))
          .orElse(Value.unknown(new Gap.Setting(parameter.name(), false)));
    }
    // A constructor that tests its parameters has defaults of its own for what is left out.
    boolean mayFillIn =
        constructor.body().points().stream()
            .anyMatch(
                point ->
                    point.instruction() instanceof Instruction.Branch
                        || (point.instruction() instanceof Instruction.Call call
                            && !call.arguments().isEmpty()));
    return settings()
        .injected(constructor, parameter)
        .or(
            () ->
                binding()
                    .bound(
                        place,
                        BoundTypes.nameOf(parameter),
                        parameter,
                        field,
                        Value.NULL,
                        this::bound))
        .orElseGet(
            () ->
                mayFillIn
                    ? Machine.defaultOf(parameter.type())
                    : Value.unknown(new Gap.Setting(parameter.name(), false)));
  }

  /** {@code given} are the fields that its constructor has bound. */
  private void finish(Value value, @Nullable Place place, List<String> given) {
    Instance object = (Instance) value.content();
    if (!finished.add(object)) {
      return;
    }
    List<Field> fields = fieldsOf(object);
    for (Field field : fields) {
      if (!field.isFinal() && (place == null || field.annotation("ConfigProperty").isEmpty())) {
        settings().injected(field).ifPresent(setting -> put(object, field, setting));
      }
    }
    fields.stream()
        .flatMap(field -> injectingMethods(field).stream())
        .distinct()
        .forEach(method -> inject(method, value));
    if (place != null) {
      fields.stream()
          .filter(field -> !given.contains(field.name()))
          .forEach(field -> bind(value, field, place));
    }
    object
        .type()
        .annotatedWith("PostConstruct")
        .forEach(setUp -> call(setUp, value, one -> run.entries.parameter(setUp, one, null)));
    if (object.type().lineage().contains("InitializingBean")) {
      object.type().methods("afterPropertiesSet"::equals).stream()
          .limit(1)
          .forEach(setUp -> call(setUp, value, one -> Value.NONE));
    }
  }

  /** A setter whose key may be left out is then not called. */
  private void inject(Procedure method, Value self) {
    if (method.annotation("Config").isEmpty()
        || settings().injected(method, method.parameters().get(0)).isPresent()) {
      call(
          method,
          self,
          one ->
              settings()
                  .injected(method, one)
                  .orElseGet(() -> run.entries.parameter(method, one, null)));
    }
  }

  private void bind(Value self, Field field, Place place) {
    Instance object = (Instance) self.content();
    Cell cell = object.fields().get(field);
    Value old = cell == null ? Value.NULL : cell.value;
    List<Procedure> setters =
        writers(field)
            .filter(
                one ->
                    one.parameters().size() == 1
                        && one.kind() == Procedure.Kind.METHOD
                        && object.type().isA(one.owner())
                        && BoundSettings.propertyOf(one, one.parameters().get(0)).isPresent())
            .toList();
    if (setters.isEmpty()
        && (!field.isFinal()
            || old.content() instanceof Instance
            || old.content() instanceof Container)) {
      binding()
          .bound(place, BoundTypes.nameOf(field), field, null, old, this::bound)
          .ifPresent(value -> put(object, field, value));
    }
    for (Procedure setter : setters) {
      binding()
          .bound(
              place, BoundTypes.nameOf(setter), setter.parameters().get(0), field, old, this::bound)
          .ifPresent(value -> call(setter, self, one -> value));
    }
  }

  private static void put(Instance object, Field field, Value value) {
    object.fields().put(field, new Cell(value));
  }

  private List<Field> fieldsOf(Instance object) {
    return run.subject.slice().fields().stream()
        .filter(field -> !field.isStatic() && object.type().isA(field.owner()))
        .toList();
  }

  private List<Procedure> injectingMethods(Field field) {
    return writers(field).filter(InjectedSettings::isInjected).toList();
  }

  /** Where the search stops short, {@link SharedState} makes the field unknown. */
  private Stream<Procedure> writers(Field field) {
    return run.shared.writers(field).stream().map(Point::procedure).distinct();
  }

  private void call(
      Procedure procedure, Value self, Function<Declaration.Parameter, Value> argument) {
    Frame frame = new Frame(procedure, self, null, null);
    run.machine.bind(frame, procedure.parameters().stream().map(argument).toList());
    run.enter(frame);
  }

  private InjectedSettings settings() {
    return run.standIns.settings().injection();
  }

  private BoundSettings binding() {
    return run.standIns.settings().binding();
  }

  private static boolean isBean(Procedure procedure) {
    return procedure.kind() == Procedure.Kind.METHOD && procedure.annotation("Bean").isPresent();
  }
}
