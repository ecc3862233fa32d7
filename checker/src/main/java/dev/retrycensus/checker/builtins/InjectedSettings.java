package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.builtins.BoundTypes.Place;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a framework gives to a field, a parameter or an accessor: by an annotation on it, or by
 * binding its class.
 */
public final class InjectedSettings {
  private static final Set<String> ANNOTATIONS =
      Set.of("Value", "ConfigProperty", "Property", "Named", "Config");
  private static final List<String> DEFAULTS =
      List.of("DefaultValue", "WithDefault", "Bindable", "ConfigProperty", "Property");

  private final SettingSources sources;
  private final SettingFiles files;

  /** The object that a framework makes up for an interface of settings. */
  private record Mapping(Place place) {}

  InjectedSettings(SettingSources sources, SettingFiles files) {
    this.sources = sources;
    this.files = files;
  }

  /** Spring and CDI inject no static field. */
  public static boolean isInjected(Field field) {
    return !field.isStatic() && annotationOf(field, field.type()).isPresent();
  }

  /** Whether a framework calls the method with a setting. */
  public static boolean isInjected(Procedure method) {
    return method.kind() == Procedure.Kind.METHOD
        && !method.isStatic()
        && method.parameters().stream()
            .anyMatch(one -> annotationOf(annotated(method, one), one.type()).isPresent());
  }

  /** By its own annotation. */
  public Optional<Value> injected(Field field) {
    return field.isStatic() ? Optional.empty() : injected(field, field, field.type());
  }

  /** By its own annotation, or that of its setter. */
  public Optional<Value> injected(Procedure procedure, Declaration.Parameter parameter) {
    return injected(annotated(procedure, parameter), parameter, parameter.type());
  }

  /** For a field of any object of its class: each place where that is bound is a case. */
  public Optional<Value> anywhere(Field field) {
    return injected(field)
        .or(
            () ->
                field.isStatic()
                    ? Optional.empty()
                    : inAnyPlace(field.owner(), field, field, BoundTypes.nameOf(field)));
  }

  /** As {@link #anywhere(Field)}, for a parameter of a constructor or a setter. */
  public Optional<Value> anywhere(Procedure procedure, Declaration.Parameter parameter) {
    return injected(procedure, parameter)
        .or(
            () ->
                propertyOf(procedure, parameter)
                    .flatMap(
                        name ->
                            inAnyPlace(
                                procedure.owner(),
                                parameter,
                                procedure.owner().field(parameter.name()).orElse(null),
                                name)));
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
                        defaultIn(one, conversion(use, annotated, frameworkOf(place)), variable)));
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
            : sources.boundTypes().of(method.owner(), call.span());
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
                                        absent(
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
          conversion(use, annotated, frameworkOf(place)),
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
        || use.arguments().stream().anyMatch(InjectedSettings::holdsGroups);
  }

  /** A nested object is left to the places of its own class. */
  private Optional<Value> inAnyPlace(
      Type owner, Declaration variable, @Nullable Field field, String name) {
    List<Place> places = sources.boundTypes().of(owner, variable.span());
    if (places.isEmpty() || holdsGroups(sources.program().settings().typeOf(variable))) {
      return Optional.empty();
    }
    return pick(owner, places)
        .match(
            one -> bound(one.get(0), name, variable, field, Value.NULL, (place, old) -> old),
            cutoff -> Optional.of(SettingFiles.stopped(cutoff)));
  }

  private Search<Place> pick(Type type, List<Place> places) {
    return sources.pick(List.of(Place.class, type), places, place -> "under " + place.prefix());
  }

  private Optional<Value> injected(Declaration annotated, Declaration variable, String type) {
    Declaration.Annotation annotation = annotationOf(annotated, type).orElse(null);
    if (annotation == null) {
      return Optional.empty();
    }
    Span at = annotation.span();
    Conversion conversion =
        conversion(
            sources.program().settings().typeOf(variable),
            List.of(annotated, variable),
            annotation.name().equals("ConfigProperty")
                ? Framework.QUARKUS
                : sources.configuration().frameworkOf(at.path()));
    String key = annotation.attribute("name").or(() -> annotation.attribute("value")).orElse("");
    Supplier<Optional<Value>> inFiles = () -> files.find(Key.spelled(key), conversion, at);
    return switch (annotation.name()) {
      case "Value" ->
          Optional.of(
              key.isEmpty()
                  ? Value.unknown(new Gap.Setting(variable.name(), false))
                  : files.resolve(key, conversion, at, variable.name()));
      case "Named" ->
          inFiles.get().or(() -> files.declared(key, sources.program().settings().named(key, at)));
      case "Config" -> inFiles.get();
      default ->
          inFiles
              .get()
              .or(() -> defaultIn(annotation, conversion, variable))
              .or(() -> Optional.of(absent(type, variable.name())));
    };
  }

  private Optional<Value> defaultIn(
      Declaration.Annotation annotation, Conversion conversion, Declaration variable) {
    return annotation
        .attribute("defaultValue")
        .or(
            () ->
                annotation.name().contains("Default")
                    ? annotation.attribute("value").or(() -> itemsIn(annotation))
                    : Optional.empty())
        .map(
            text ->
                files
                    .resolve(text, conversion, annotation.span(), variable.name())
                    .byDefault(annotation.span()));
  }

  /** {@code @DefaultValue({"1s", "5s"})}. */
  private static Optional<String> itemsIn(Declaration.Annotation annotation) {
    return Optional.of(annotation.span().text())
        .filter(text -> text.matches("[^{]*\\{( ?\"[^\"]*\",?)+ ?}\\)"))
        .map(text -> text.replaceAll(".*\\{|[\"})]", ""));
  }

  private static Value absent(String type, String name) {
    return type.startsWith("Optional")
        ? Optionals.of(Value.NULL)
        : Value.unknown(new Gap.Setting(name, false));
  }

  private Framework frameworkOf(Place place) {
    return Spelling.matches(place.root().annotation().name(), "ConfigMapping|ConfigProperties")
        ? Framework.QUARKUS
        : sources.configuration().frameworkOf(place.near().path());
  }

  private static Conversion conversion(
      TypeUse use, List<Declaration> annotated, Framework framework) {
    TimeUnit unit =
        annotated.stream()
            .flatMap(one -> one.annotation("DurationUnit").stream())
            .findFirst()
            .map(one -> Units.ofConstant(one.span().text().replaceAll(".*\\W(\\w+)\\W*", "$1")))
            .orElse(null);
    return Conversion.to(use, framework, unit);
  }

  /** A setter's annotation is meant for its parameter, but a provider's names its result. */
  private static Declaration annotated(Procedure procedure, Declaration.Parameter parameter) {
    boolean isSetter =
        procedure.parameters().size() == 1
            && procedure.annotation("Named").isEmpty()
            && annotationOf(procedure, parameter.type()).isPresent();
    return isSetter ? procedure : parameter;
  }

  /** {@code @Named} and its kin also qualify objects, which are no settings. */
  private static Optional<Declaration.Annotation> annotationOf(Declaration variable, String type) {
    return variable.annotations().stream()
        .filter(one -> ANNOTATIONS.contains(one.name()))
        .filter(
            one ->
                Spelling.matches(one.name(), "Value|ConfigProperty")
                    || (TypeNames.holdsSetting(type) && !one.attributes().isEmpty()))
        .findFirst();
  }
}
