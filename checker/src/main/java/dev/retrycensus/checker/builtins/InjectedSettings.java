package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What a framework gives to a field or a parameter by an annotation on it. */
public final class InjectedSettings {
  private static final Set<String> ANNOTATIONS =
      Set.of("Value", "ConfigProperty", "Property", "Named", "Config");

  private final SettingSources sources;
  private final SettingFiles files;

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

  Optional<Value> defaultIn(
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

  static Value absent(String type, String name) {
    return type.startsWith("Optional")
        ? Optionals.of(Value.NULL)
        : Value.unknown(new Gap.Setting(name, false));
  }

  static Conversion conversion(TypeUse use, List<Declaration> annotated, Framework framework) {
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
