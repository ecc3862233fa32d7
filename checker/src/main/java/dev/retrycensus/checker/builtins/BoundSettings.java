package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.builtins.BoundTypes.Place;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.source.XmlBean;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a framework gives to the properties of an object that it binds to a prefix. */
public final class BoundSettings {
  private static final List<String> DEFAULTS =
      List.of("DefaultValue", "WithDefault", "Bindable", "ConfigProperty", "Property");

  private final SettingSources sources;
  private final SettingFiles files;
  private final InjectedSettings injection;

  BoundSettings(SettingSources sources, SettingFiles files, InjectedSettings injection) {
    this.sources = sources;
    this.files = files;
    this.injection = injection;
  }

  /** The object that a framework makes up for an interface of settings. */
  private record Mapping(Place place) {}

  /** For a field of any object of its class: each place where that is bound is a case. */
  public Optional<Value> anywhere(Field field) {
    return injection
        .injected(field)
        .or(
            () ->
                field.isStatic()
                    ? Optional.empty()
                    : inAnyPlace(
                        field.owner(),
                        field,
                        place -> plain(place, BoundTypes.nameOf(field), field, field)));
  }

  /** As {@link #anywhere(Field)}, for a parameter of a constructor or a setter. */
  public Optional<Value> anywhere(Procedure procedure, Declaration.Parameter parameter) {
    return injection
        .injected(procedure, parameter)
        .or(
            () ->
                propertyOf(procedure, parameter)
                    .flatMap(
                        name ->
                            inAnyPlace(
                                procedure.owner(),
                                parameter,
                                place ->
                                    place.bean() != null
                                            && procedure.kind() == Procedure.Kind.CONSTRUCTOR
                                        ? argument(place.bean(), procedure, parameter)
                                        : plain(
                                            place,
                                            name,
                                            parameter,
                                            procedure
                                                .owner()
                                                .field(parameter.name())
                                                .orElse(null)))));
  }

  /** The name under which a parameter of a constructor or a setter is bound. */
  public static Optional<String> propertyOf(Procedure procedure, Declaration.Parameter parameter) {
    if (procedure.kind() == Procedure.Kind.CONSTRUCTOR) {
      return Optional.of(BoundTypes.nameOf(parameter));
    }
    return Optional.of(procedure)
        .filter(
            method ->
                method.kind() == Procedure.Kind.METHOD
                    && !method.isStatic()
                    && method.parameters().size() == 1
                    && Spelling.matches(method.name(), "set[A-Z].*"))
        .map(BoundTypes::nameOf);
  }

  /**
   * What the files, or an annotation's default, give to a property of the object at this place.
   *
   * @param field the one behind a setter, whose annotations count too
   * @param old what the property holds so far
   * @param maker binds a nested object: the one that it is handed, or else a new one
   */
  public Optional<Value> bound(
      Place place,
      String name,
      Declaration variable,
      @Nullable Field field,
      Value old,
      BiFunction<Place, Value, Value> maker) {
    XmlBean bean = place.bean();
    if (bean != null) {
      return bean.property(name).flatMap(given -> inXml(given, variable));
    }
    List<Declaration> annotated =
        Stream.concat(Stream.of(variable), Stream.ofNullable(field)).toList();
    TypeUse use = sources.program().settings().typeOf(variable);
    Optional<Declaration.Annotation> byDefault =
        DEFAULTS.stream().flatMap(one -> variable.annotation(one).stream()).findFirst();
    Place own = place.child(name, use.type(), variable);
    if (BoundTypes.isGroup(use.type()) && byDefault.isPresent()) {
      return Optional.of(maker.apply(own, old));
    }
    return bound(own, use, annotated, old, maker)
        .or(
            () ->
                byDefault.flatMap(
                    one ->
                        injection.defaultIn(
                            one,
                            InjectedSettings.conversion(use, annotated, frameworkOf(place)),
                            variable)));
  }

  /** What a bean of an XML file passes to its constructor. */
  public Optional<Value> argument(
      XmlBean bean, Procedure constructor, Declaration.Parameter parameter) {
    return bean.argument(parameter.name(), constructor.parameters().indexOf(parameter))
        .filter(any -> bean.argumentCount() == constructor.parameters().size())
        .flatMap(given -> inXml(given, parameter));
  }

  /** Empty for an object, which is left to the beans of its own class. */
  private Optional<Value> inXml(XmlBean.Given given, Declaration variable) {
    TypeUse use = sources.program().settings().typeOf(variable);
    if (holdsGroups(use)) {
      return Optional.empty();
    }
    sources.consulted(new Entry(variable.name(), given.text(), given.path(), given.line(), ""));
    Value value =
        files.resolve(
            given.text(),
            Conversion.to(use, Framework.SPRING, null),
            variable.span(),
            variable.name());
    return Optional.of(
        value.origin() instanceof Value.Origin.InCode
            ? value.at(new Value.Origin.InFile(given.path(), given.line(), "in XML"))
            : value);
  }

  /** For a call of an accessor that only a framework implements; empty for any other call. */
  Optional<Supplier<Value>> accessor(Invocation call) {
    List<Procedure> targets = call.arity() == 0 ? call.callee().targets() : List.of();
    if (targets.size() != 1
        || targets.get(0).hasBody()
        || (call.receiver() != null && call.receiver().content() instanceof Instance)) {
      return Optional.empty();
    }
    Procedure method = targets.get(0);
    List<Place> places =
        call.receiver() != null && call.receiver().content() instanceof Mapping own
            ? List.of(own.place())
            : sources.boundTypes().of(method.owner(), call.span()).stream()
                .filter(
                    place ->
                        place.type().dispatch(call.callee(), 0).stream()
                            .noneMatch(Procedure::hasBody))
                .toList();
    return Optional.<Supplier<Value>>of(
            () ->
                pick(method.owner(), places)
                    .match(
                        one ->
                            bound(
                                    one.get(0),
                                    BoundTypes.nameOf(method),
                                    method,
                                    null,
                                    Value.NULL,
                                    (place, old) -> Value.of(new Mapping(place)))
                                .orElseGet(
                                    () ->
                                        InjectedSettings.absent(
                                            method.resultType(),
                                            one.get(0).keyOf(BoundTypes.nameOf(method)))),
                        SettingFiles::stopped))
        .filter(any -> !places.isEmpty());
  }

  private Optional<Value> bound(
      Place place,
      TypeUse use,
      List<Declaration> annotated,
      Value old,
      BiFunction<Place, Value, Value> maker) {
    String type = use.type().name();
    TypeUse inner =
        use.arguments().isEmpty() ? use : use.arguments().get(use.arguments().size() - 1);
    boolean isMap = type.endsWith("Map") && use.arguments().size() == 2;
    if (!isMap && !holdsGroups(use)) {
      boolean isSpelled = place.isMapping() && !place.near().text().contains("namingStrategy");
      return files.find(
          new Key(place.prefix(), !isSpelled),
          InjectedSettings.conversion(use, annotated, frameworkOf(place)),
          place.near());
    }
    List<String> names = sources.configuration().namesUnder(place.prefix(), place.near().path());
    Optional<Entry> unparsed =
        sources.configuration().unparsedUnder(place.prefix(), place.near().path());
    if (use.type().hasSource()) {
      return names.isEmpty() && unparsed.isEmpty() && !place.isMapping()
          ? Optional.empty()
          : Optional.of(maker.apply(place, old));
    }
    if (unparsed.isPresent()) {
      return unparsed.map(one -> files.anyOf(List.of(one), place.prefix()));
    }
    if (type.equals("Optional")) {
      return Optional.of(place)
          .filter(any -> !names.isEmpty())
          .map(
              any ->
                  Optionals.of(
                      maker.apply(place.child("", inner.type(), place.holder()), Value.NULL)));
    }
    Map<Object, Value> values = new LinkedHashMap<>();
    Conversion keys =
        Conversion.to(isMap ? use.arguments().get(0).type().name() : "int", Framework.SPRING);
    for (String name : names) {
      Object key =
          keys.apply(name, new Value.Origin.InCode(place.near(), ""))
              .map(Value::content)
              .orElse(new Symbol(name));
      bound(
              place.child(name, inner.type(), place.holder()),
              inner,
              annotated,
              Maps.entry(old, key),
              maker)
          .ifPresent(value -> values.put(key, value));
    }
    if (values.keySet().stream().anyMatch(Symbol.class::isInstance)) {
      return Optional.of(
          SettingFiles.stopped(
              Cutoff.at(
                  annotated.get(0).span(),
                  "the keys below " + place.prefix() + " are no texts or numbers")));
    }
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(
            isMap
                ? Maps.with(old, values)
                : Conversion.to(type, Framework.SPRING)
                    .listOf(List.copyOf(new TreeMap<>(values).values())));
  }

  private static boolean holdsGroups(TypeUse use) {
    return BoundTypes.isGroup(use.type())
        || use.arguments().stream().anyMatch(BoundSettings::holdsGroups);
  }

  /** A nested object is left to the places of its own class. */
  private Optional<Value> inAnyPlace(
      Type owner, Declaration variable, Function<Place, Optional<Value>> value) {
    List<Place> places = sources.boundTypes().of(owner, variable.span());
    if (places.isEmpty() || holdsGroups(sources.program().settings().typeOf(variable))) {
      return Optional.empty();
    }
    return pick(owner, places)
        .match(one -> value.apply(one.get(0)), cutoff -> Optional.of(SettingFiles.stopped(cutoff)));
  }

  private Optional<Value> plain(
      Place place, String name, Declaration variable, @Nullable Field field) {
    return bound(place, name, variable, field, Value.NULL, (inner, old) -> old);
  }

  private Search<Place> pick(Type type, List<Place> places) {
    return sources.pick(List.of(Place.class, type), places, Place::name);
  }

  private Framework frameworkOf(Place place) {
    return Spelling.matches(place.root().annotation().name(), "ConfigMapping|ConfigProperties")
        ? Framework.QUARKUS
        : sources.configuration().frameworkOf(place.near().path());
  }
}
