package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Settings that code gets by a key: from a map, a config object or the system's properties. */
public final class KeyedSettings {
  /** Marks what a lookup gives that finds nothing, so that a later {@code orElse} can answer. */
  private static final Object ABSENT = new Object();

  private final SettingSources sources;
  private final SettingFiles files;
  private final InjectedSettings injection;
  private final BoundSettings binding;
  private final OptionLookups options;
  private final TypesafeConfigs typesafe;

  public KeyedSettings(SettingSources sources) {
    this.sources = sources;
    files = new SettingFiles(sources);
    injection = new InjectedSettings(sources, files);
    binding = new BoundSettings(sources, files, injection);
    options = new OptionLookups(sources, files);
    typesafe = new TypesafeConfigs(sources, files);
  }

  public InjectedSettings injection() {
    return injection;
  }

  public BoundSettings binding() {
    return binding;
  }

  /** A static field's value, marked if the field stands for a setting. */
  public Value marked(Field field, Value value) {
    return options.marked(field, value);
  }

  /** What a config gives for the option that a constant stands for; empty for any other field. */
  public Optional<Value> ofOption(Field constant) {
    return options.valueOf(constant);
  }

  /** {@code OPTION.key()}, which costs nothing to answer; empty for any other call. */
  public Optional<Value> keyOfOption(Invocation call) {
    return options.key(call);
  }

  /**
   * For a call that gives a setting whether it has source or not. The answer may add cases, so it
   * is put off.
   */
  public Optional<Supplier<Value>> byDeclaration(Invocation call) {
    Optional<Supplier<Value>> option = options.call(call);
    return option.isPresent() ? option : binding.accessor(call);
  }

  /**
   * For a call with no source, such as {@code config.getInt(KEY, 5)} and {@code map.get(KEY)}; null
   * for any other.
   */
  public @Nullable Value lookUp(Invocation call) {
    Value answer = typesafe.call(call);
    if (answer != null || isOfOutcome(call)) {
      return answer;
    }
    if (Spelling.matches(call.name(), "get|getValue|orElse") && call.receiver() != null) {
      answer = unwrapped(call, call.receiver());
    }
    boolean looksUp =
        asksForPresence(call)
            || BoundWords.looksUpSetting(call.name())
            || isDynamicProperty(call.name());
    if (answer != null || !looksUp) {
      return answer;
    }
    int at = call.argument(0).content() instanceof String ? 0 : 1;
    if (isOfConfig(call) && !call.argument(0).isKnown() && call.arity() > 0) {
      answer = byOpenKey(call);
    }
    return answer == null && call.argument(at).content() instanceof String key
        ? byKey(call, key, at)
        : answer;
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
        .map(byDefault -> inFiles(name, type, call).orElse(byDefault).in(Units.inName(name)));
  }

  /** Archaius's holders, for which the value that they hold stands. */
  static boolean isDynamicProperty(String type) {
    return Spelling.matches(type, "Dynamic\\w+Property");
  }

  /** What {@code Factory.getInstance()} gives is no reply, even within a retry. */
  static boolean isOfOutcome(Invocation call) {
    Value receiver = call.receiver();
    return receiver != null
        && receiver.isOutcome()
        && !(receiver.content() instanceof Unknown
            && receiver.gaps().stream()
                .allMatch(
                    gap ->
                        gap instanceof Gap.Answer answer
                            && answer.call().operands().isEmpty()
                            && Spelling.matches(
                                answer.call().callee().name(), "get(Config)?Instance|getConfig")));
  }

  static boolean isUnfollowed(Value value) {
    return value.gaps().stream().anyMatch(Gap.Unfollowed.class::isInstance);
  }

  private @Nullable Value byKey(Invocation call, String name, int at) {
    Value fallback = fallbackOf(call, at);
    Optional<Value> declared =
        fallback != null
            ? Optional.of(fallback.byDefault(call.span()))
            : call.name().equals("hasPath")
                ? Optional.empty()
                : declaredDefault(name, call.argument(at));
    String type =
        declared
            .map(Value::content)
            .filter(
                one -> one instanceof Number || one instanceof Boolean || one instanceof Duration)
            .map(one -> one.getClass().getSimpleName())
            .orElseGet(() -> typeNamedBy(call));
    if (call.receiver() != null
        && isUnfollowed(call.receiver())
        && call.callee().type().filter(own -> own.name().equals("Properties")).isPresent()
        && !sources.configuration().lookup(name, call.span().path()).isEmpty()) {
      // Which file is meant shows where the object is loaded.
      return call.unknown();
    }
    boolean isOfSystem = Spelling.matches(call.callee().owner(), "System|Integer|Long|Boolean");
    Optional<Value> found =
        (isOfSystem ? inSystem(name, type, call) : inFiles(name, type, call))
            .or(() -> fallback == null ? declared : Optional.empty());
    boolean isOptional = call.name().contains("Optional");
    if (found.isPresent()) {
      Value value = found.get().in(Units.inName(name));
      return !value.isKnown()
          ? value
          : asksForPresence(call) ? Value.of(true) : isOptional ? Optionals.of(value) : value;
    }
    if (call.name().equals("get")
        && call.callee()
            .type()
            .filter(own -> !BoundWords.holdsKeyedSettings(own.name()))
            .isPresent()) {
      // A client's `get(url)` is work, and may fail.
      return null;
    }
    if (call.name().equals("hasPath")
        ? isPutByCode(name, call.argument(at))
        : sources.mayHaveEntries(call)) {
      return call.unknown();
    }
    if (declared.isPresent()) {
      return declared.get().in(Units.inName(name));
    }
    // No value comes from the deployment, so a key that the tree does not set is absent.
    if (asksForPresence(call) && (name.contains(".") || !call.name().equals("containsKey"))) {
      return Value.of(false);
    }
    if (isOptional && isOfConfig(call)) {
      return Optionals.of(Value.NULL);
    }
    if (call.arity() == 1
        && (isOfSystem
            || (name.contains(".") && Spelling.matches(call.name(), "get|getProperty|getenv")))) {
      return call.callee().owner().equals("Boolean") ? Value.of(false) : Value.NULL;
    }
    return TypeNames.isNumber(type) || type.equals("Duration")
        ? Value.lacking(new Gap.Setting(name, false), ABSENT, List.of(Value.of(name)))
        : null;
  }

  /**
   * {@code getInt(namespace + "retries", 3)}: the default holds if no file has a key with that end.
   */
  private @Nullable Value byOpenKey(Invocation call) {
    Value key = call.argument(0);
    Unknown term = (Unknown) key.content();
    Value fallback = fallbackOf(call, 0);
    if (term.operator() == Operator.PLUS
        && term.operands().get(term.operands().size() - 1) instanceof String tail) {
      List<Entry> candidates = sources.configuration().endingIn(tail);
      if (candidates.isEmpty() && fallback != null) {
        return fallback.byDefault(call.span()).in(Units.inName(tail));
      }
      if (!candidates.isEmpty() && !isUnfollowed(key)) {
        return files.anyOf(candidates, tail);
      }
    }
    return isUnfollowed(key) && (term.operator() == Operator.PLUS || asksForPresence(call))
        ? key.obscured()
        : null;
  }

  /** {@code get()} on a holder of a setting, and {@code orElse} on what a lookup gave. */
  private static @Nullable Value unwrapped(Invocation call, Value holder) {
    boolean hasFallback = call.name().equals("orElse");
    if (holder.content() instanceof Unknown term) {
      boolean isHolder =
          call.callee().type().filter(type -> isDynamicProperty(type.name())).isPresent();
      return hasFallback && term.operator() == ABSENT
          ? call.argument(0).byDefault(call.span())
          : isHolder && call.arity() == 0 ? holder.obscured() : null;
    }
    boolean isPlain =
        holder.amount() != null
            || holder.content() instanceof Boolean
            || holder.content() instanceof String;
    return isPlain && (hasFallback || call.arity() == 0) ? holder : null;
  }

  private Optional<Value> inFiles(String key, String type, Invocation call) {
    boolean isSmallRye =
        Spelling.matches(call.name(), "get(Optional)?Value")
            && sources.program().refersTo(call.span(), "org.eclipse.microprofile.config");
    return files.find(
        Key.spelled(key),
        isSmallRye ? Conversion.to(type, Framework.QUARKUS) : files.conversion(type, call.span()),
        call.span());
  }

  /** No config file sets a property of the system, but code may. */
  private Optional<Value> inSystem(String key, String type, Invocation call) {
    return sources
        .assumed(key, type)
        .map(value -> type.equals("String") ? value.holding(value.content().toString()) : value)
        .or(
            () ->
                call.name().equals("getenv")
                    ? Optional.empty()
                    : files.declared(
                        key, sources.program().settings().systemProperty(key, call.span())))
        .map(
            value ->
                value.content() instanceof String text && value.origin() != null
                    ? Conversion.to(type, Framework.SPRING)
                        .apply(text, value.origin())
                        .orElse(Value.unknown(new Gap.Setting(key, false)))
                    : value);
  }

  /**
   * An object of Typesafe Config cannot change, so only code that names the key can have put it in.
   */
  private boolean isPutByCode(String key, Value spelled) {
    return !(spelled.origin() instanceof Value.Origin.InCode origin)
        || sources
            .program()
            .settings()
            .overrides(key, origin.span())
            .match(
                all -> {
                  all.forEach(sources::consulted);
                  return !all.isEmpty();
                },
                cutoff -> true);
  }

  private Optional<Value> declaredDefault(String key, Value spelled) {
    return spelled.origin() instanceof Value.Origin.InCode origin
        ? files.declared(key, sources.program().settings().defaults(key, origin.span()))
        : Optional.empty();
  }

  private static @Nullable Value fallbackOf(Invocation call, int key) {
    return call.arguments().stream()
        .skip(key + 1L)
        .filter(one -> !isClass(one) && !(one.content() instanceof TimeUnit))
        .findFirst()
        .orElse(null);
  }

  private static boolean asksForPresence(Invocation call) {
    return Spelling.matches(call.name(), "containsKey|hasPath|(has|contains)Property");
  }

  /** A map is as often state as settings, so it does not count. */
  private static boolean isOfConfig(Invocation call) {
    return call.name().endsWith("Property")
        || call.name().equals("hasPath")
        || call.name().equals("getOptionalValue")
        || call.callee()
            .type()
            .filter(
                type -> BoundWords.holdsKeyedSettings(type.name()) && !type.name().endsWith("Map"))
            .isPresent();
  }

  private static boolean isClass(Value argument) {
    return argument.content() instanceof Symbol symbol && symbol.name().endsWith(".class");
  }

  /**
   * {@code getLong} gives a long, and so do {@code getLongProperty} and {@code getProperty(KEY,
   * Long.class)}.
   */
  private static String typeNamedBy(Invocation call) {
    String word =
        Words.of(call.name().replaceFirst("(?<=\\w{4})Property$", ""))
            .last()
            .replace("integer", "int")
            .replace("duration", "Duration");
    return call.arguments().stream()
        .filter(KeyedSettings::isClass)
        .map(type -> type.content().toString().replace(".class", ""))
        .findFirst()
        .orElse(TypeNames.holdsSetting(word) ? word : "String");
  }
}
