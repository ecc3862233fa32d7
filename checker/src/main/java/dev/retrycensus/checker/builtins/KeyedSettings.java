package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Settings that code gets by a key: from a map or a config object, by injection, or by binding. */
public final class KeyedSettings {
  private final SettingSources sources;

  public KeyedSettings(SettingSources sources) {
    this.sources = sources;
  }

  /** What a framework gives to a field or a parameter; {@code owner} is the class that has it. */
  public Optional<Value> injected(Declaration variable, String type, @Nullable Type owner) {
    TimeUnit unit =
        variable
            .annotation("DurationUnit")
            .map(one -> Units.ofConstant(one.span().text().replaceAll(".*\\W(\\w+)\\W*", "$1")))
            .orElse(null);
    return unit == null
        ? asDeclared(variable, type, owner)
        : asDeclared(variable, "String", owner)
            .map(
                value ->
                    value.content() instanceof String text
                        ? Configuration.duration(text, unit)
                            .map(value::holding)
                            .orElse(Value.unknown(new Gap.Setting(variable.name(), false)))
                        : value);
  }

  private Optional<Value> asDeclared(Declaration variable, String type, @Nullable Type owner) {
    Optional<Value> byDefault = Optional.empty();
    for (Declaration.Annotation annotation : variable.annotations()) {
      Span at = annotation.span();
      Value lacking = Value.unknown(new Gap.Setting(variable.name(), false));
      switch (annotation.name()) {
        case "Value" -> {
          return Optional.of(
              annotation
                  .attribute("value")
                  .flatMap(text -> placeholder(text, type, at))
                  .orElse(lacking));
        }
        case "ConfigProperty" -> {
          return Optional.of(
              annotation
                  .attribute("name")
                  .flatMap(key -> fromFile(key, type, at))
                  .or(
                      () ->
                          annotation
                              .attribute("defaultValue")
                              .flatMap(text -> parse(text, type))
                              .map(value -> value.byDefault(at)))
                  .orElse(lacking));
        }
        case "DefaultValue" ->
            byDefault =
                annotation
                    .attribute("value")
                    .flatMap(text -> parse(text, type))
                    .map(value -> value.byDefault(at));
        default -> {}
      }
    }
    Optional<Value> bound =
        owner == null || !TypeNames.holdsSetting(type)
            ? Optional.empty()
            : prefixOf(owner)
                .flatMap(prefix -> fromFile(prefix + "." + variable.name(), type, variable.span()));
    return bound.isPresent() ? bound : byDefault;
  }

  /** For {@code config.getInt(KEY, 5)} and {@code map.get(KEY)}; null for any other call. */
  public @Nullable Value lookUp(Invocation call) {
    int at = call.argument(0).content() instanceof String ? 0 : 1;
    Value key = call.argument(at);
    boolean asksForPresence = call.name().equals("containsKey");
    if (!(key.content() instanceof String name)
        || !(asksForPresence || BoundWords.looksUpSetting(call.name()))
        || (call.receiver() != null && call.receiver().isOutcome())) {
      return null;
    }
    Value fallback =
        call.arguments().stream()
            .skip(at + 1L)
            .filter(one -> !isClass(one))
            .findFirst()
            .orElse(null);
    Optional<Value> declared =
        fallback == null
            ? declaredDefault(name, key)
            : Optional.of(fallback.byDefault(call.span()));
    String type =
        declared
            .map(Value::content)
            .filter(
                one -> one instanceof Number || one instanceof Boolean || one instanceof Duration)
            .map(one -> one.getClass().getSimpleName())
            .orElseGet(() -> typeNamedBy(call));
    Optional<Value> found =
        fromFile(name, type, call.span()).or(() -> fallback == null ? declared : Optional.empty());
    if (found.isPresent()) {
      return asksForPresence ? Value.of(true) : found.get().in(Units.inName(name));
    }
    if (call.name().equals("get")
        && call.callee()
            .type()
            .filter(own -> !BoundWords.holdsKeyedSettings(own.name()))
            .isPresent()) {
      // A client's `get(url)` is work, and may fail.
      return null;
    }
    if (sources.mayHaveEntries(call)) {
      return call.unknown();
    }
    if (declared.isPresent()) {
      return declared.get().in(Units.inName(name));
    }
    // No value comes from the deployment, so a key that the tree does not set is absent.
    boolean mayBeAbsent =
        Spelling.matches(call.name(), "get|getProperty|getenv|containsKey") && call.arity() == 1;
    if (mayBeAbsent && (call.callee().owner().equals("System") || name.contains("."))) {
      return asksForPresence ? Value.of(false) : Value.NULL;
    }
    return TypeNames.isNumber(type) || type.equals("Duration")
        ? Value.unknown(new Gap.Setting(name, false))
        : null;
  }

  /** For a call of the tree that is given nothing but a key which is declared with a default. */
  public Optional<Value> declared(Invocation call) {
    Value key = call.argument(0);
    String type = call.callee().resultType();
    if (call.arity() != 1
        || !(key.content() instanceof String name)
        || !TypeNames.holdsSetting(type)) {
      return Optional.empty();
    }
    return declaredDefault(name, key)
        .map(
            byDefault ->
                fromFile(name, type, call.span()).orElse(byDefault).in(Units.inName(name)));
  }

  private Optional<Value> declaredDefault(String key, Value spelled) {
    if (!(spelled.origin() instanceof Value.Origin.InCode origin)) {
      return Optional.empty();
    }
    return sources
        .program()
        .defaults(key, origin.span())
        .match(
            all ->
                all.isEmpty()
                    ? Optional.empty()
                    : sources
                        .pick(key, all, one -> "as declared in " + one.span().symbol())
                        .match(
                            one ->
                                Optional.of(
                                    Value.of(one.get(0).value()).byDefault(one.get(0).span())),
                            KeyedSettings::stopped),
            KeyedSettings::stopped);
  }

  /** {@code ${key:default}}, or a plain value. */
  private Optional<Value> placeholder(String text, String type, Span at) {
    if (!text.startsWith("${") || !text.endsWith("}")) {
      return parse(text, type).map(value -> value.at(new Value.Origin.InCode(at, "")));
    }
    String[] parts = text.substring(2, text.length() - 1).split(":", 2);
    return fromFile(parts[0], type, at)
        .or(
            () ->
                parts.length < 2
                    ? Optional.empty()
                    : placeholder(parts[1], type, at).map(value -> value.byDefault(at)));
  }

  private Optional<Value> fromFile(String key, String type, Span near) {
    Optional<Value> assumed = sources.assumed(key, type);
    if (assumed.isPresent() || key.isEmpty()) {
      return assumed;
    }
    List<Configuration.Entry> entries = sources.configuration().lookup(key, near.path());
    List<Optional<Configuration.Entry>> options = new ArrayList<>();
    if (entries.stream().noneMatch(entry -> entry.profile().isEmpty())) {
      options.add(Optional.empty());
    }
    entries.forEach(entry -> options.add(Optional.of(entry)));
    return sources
        .pick(
            List.of(key, near.path()),
            options,
            one ->
                one.map(Configuration.Entry::profile)
                    .filter(profile -> !profile.isEmpty())
                    .map(profile -> "in profile " + profile)
                    .orElse("with no profile"))
        .match(one -> one.get(0).map(entry -> valueOf(entry, type)), KeyedSettings::stopped);
  }

  private static Value valueOf(Configuration.Entry entry, String type) {
    return parse(entry.value(), type)
        .orElse(Value.unknown(new Gap.Setting(entry.key(), false)))
        .at(new Value.Origin.InFile(entry.path(), entry.line(), "as " + entry.key()));
  }

  private static Optional<Value> stopped(Cutoff cutoff) {
    return Optional.of(Value.unknown(new Gap.Stopped(cutoff)));
  }

  /** The prefix under which Spring binds a class; a nested class adds its field's name. */
  private static Optional<String> prefixOf(Type type) {
    return type.annotations().stream()
        .filter(annotation -> annotation.name().equals("ConfigurationProperties"))
        .findFirst()
        .flatMap(
            annotation -> annotation.attribute("prefix").or(() -> annotation.attribute("value")))
        .or(
            () ->
                type.outer()
                    .flatMap(
                        outer ->
                            prefixOf(outer)
                                .flatMap(
                                    prefix ->
                                        outer.fields().stream()
                                            .filter(field -> field.type().equals(type.name()))
                                            .findFirst()
                                            .map(field -> prefix + "." + field.name()))));
  }

  private static boolean isClass(Value argument) {
    return argument.content() instanceof Symbol symbol && symbol.name().endsWith(".class");
  }

  /** {@code getLong} gives a long, and {@code getProperty(KEY, Long.class)} does too. */
  private static String typeNamedBy(Invocation call) {
    String word =
        Words.of(call.name()).last().replace("integer", "int").replace("duration", "Duration");
    return call.arguments().stream()
        .filter(KeyedSettings::isClass)
        .map(type -> type.content().toString().replace(".class", ""))
        .findFirst()
        .orElse(TypeNames.holdsSetting(word) ? word : "String");
  }

  private static Optional<Value> parse(String text, String type) {
    if (text.contains("${") || text.contains("#{")) {
      return Optional.empty();
    }
    if (type.equals("Duration")) {
      return Configuration.duration(text, TimeUnit.MILLISECONDS).map(Value::of);
    }
    if (TypeNames.isBoolean(type) || type.equals("String")) {
      return Optional.of(Value.of(type.equals("String") ? text : (Object) Boolean.valueOf(text)));
    }
    if (!TypeNames.isNumber(type)) {
      String name = text.toUpperCase(Locale.ROOT).replace('-', '_');
      return Optional.of(
          Value.of(Objects.requireNonNullElse(JdkMethods.constant(type, name), new Symbol(name))));
    }
    try {
      Number number =
          text.contains(".") ? (Number) Double.valueOf(text) : (Number) Long.valueOf(text.strip());
      return Optional.of(Value.of(Arithmetic.convert(number, type, lost -> {})));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
