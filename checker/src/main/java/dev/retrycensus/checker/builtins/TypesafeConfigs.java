package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.HoconFiles;
import dev.retrycensus.checker.source.HoconFiles.Layer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Typesafe Config, on the tree's HOCON files. */
final class TypesafeConfigs {
  private static final String GETTERS =
      "hasPath|getConfig|get(Int|Long|Double|Boolean|String|Duration|Milliseconds)(List)?";

  private final SettingSources sources;
  private final SettingFiles files;

  /**
   * What a {@code Config} holds: all that these texts, the strongest first, have below the prefix.
   */
  private record Section(List<Layer> layers, String prefix) {}

  TypesafeConfigs(SettingSources sources, SettingFiles files) {
    this.sources = sources;
    this.files = files;
  }

  /** Null for any other call, and for a key that no HOCON file has. */
  @Nullable Value call(Invocation call) {
    Value receiver = call.receiver();
    if (call.callee().owner().equals("ConfigFactory")) {
      return make(call);
    }
    if (receiver != null && receiver.content() instanceof Section section) {
      return on(section, call);
    }
    if (!Spelling.matches(call.name(), GETTERS)
        || !(call.argument(0).content() instanceof String key)
        || call.callee()
            .type()
            .filter(type -> !type.name().equals("Config") || type.hasSource())
            .isPresent()
        || KeyedSettings.isOfOutcome(call)) {
      return null;
    }
    List<Entry> candidates = hocon().endingIn(key);
    if (candidates.isEmpty()) {
      return null;
    }
    if (receiver != null && KeyedSettings.isUnfollowed(receiver)) {
      return call.unknown();
    }
    // An object that the tree does not make is the application's own, if that has the key.
    boolean isAtRoot =
        receiver != null
            && candidates.stream()
                .anyMatch(one -> (one.key() + ".").replace('[', '.').startsWith(key + "."));
    Value root = isAtRoot ? withReferences(named("application", call), call) : Value.NONE;
    return root.content() instanceof Section section && !hocon().at(key, section.layers()).isEmpty()
        ? on(section, call)
        : files.anyOf(candidates, key);
  }

  private @Nullable Value make(Invocation call) {
    Value first = call.arity() == 0 ? Value.of("application") : call.argument(0);
    if (call.arity() > 1 || !first.isKnown()) {
      return KeyedSettings.isUnfollowed(first) ? call.unknown() : null;
    }
    String text = first.content() instanceof String own ? own : null;
    return switch (call.name()) {
      case "load" -> withReferences(text == null ? first : named(text, call), call);
      case "defaultApplication", "parseResources", "parseResourcesAnySyntax" ->
          text == null ? null : named(text, call);
      case "parseString" ->
          text == null
              ? null
              : of(List.of(new Layer(call.span().path(), call.span().line(), text)));
      case "defaultReference" -> withReferences(of(List.of()), call);
      case "empty", "systemProperties", "systemEnvironment", "defaultOverrides" -> of(List.of());
      default -> null;
    };
  }

  /** Each application that has such a resource is a case. */
  private Value named(String name, Invocation call) {
    List<Layer> found = hocon().named(name, call.span().path());
    return found.isEmpty()
        ? of(found)
        : sources
            .pick(found, found, one -> "with " + one.path())
            .match(TypesafeConfigs::of, SettingFiles::stopped);
  }

  private Value withReferences(Value config, Invocation call) {
    return withFallback(config, of(hocon().references(call.span().path())), call);
  }

  private static Value withFallback(Value config, Value fallback, Invocation call) {
    if (config.content() instanceof Section own
        && fallback.content() instanceof Section other
        && own.prefix().equals(other.prefix())) {
      return Value.of(
          new Section(
              Stream.concat(own.layers().stream(), other.layers().stream()).distinct().toList(),
              own.prefix()));
    }
    return Value.lacking(
        new Gap.Stopped(Cutoff.at(call.span(), call.name() + " is not followed")),
        call.name(),
        List.of(config, fallback));
  }

  private @Nullable Value on(Section section, Invocation call) {
    String name = call.name();
    if (name.equals("resolve") || name.equals("withFallback")) {
      return withFallback(
          Value.of(section), call.arity() == 0 ? Value.of(section) : call.argument(0), call);
    }
    if (!Spelling.matches(name, GETTERS) || !(call.argument(0).content() instanceof String key)) {
      return Value.lacking(
          new Gap.Stopped(Cutoff.at(call.span(), name + " is not followed")),
          name,
          call.arguments());
    }
    String path = section.prefix() + key;
    if (name.equals("getConfig")) {
      return Value.of(new Section(section.layers(), path + "."));
    }
    List<Entry> entries = hocon().at(path, section.layers());
    if (entries.stream().anyMatch(Entry::isUnparsed)) {
      return files.anyOf(entries, path);
    }
    if (name.equals("hasPath")) {
      return Value.of(!entries.isEmpty());
    }
    Conversion conversion =
        Conversion.to(
            name.replaceAll("^get|List$", "")
                .replace("Int", "Integer")
                .replace("Milliseconds", "Duration"),
            Framework.SPRING);
    List<Value> values =
        entries.stream().map(entry -> inUnit(files.valueOf(entry, conversion), call)).toList();
    if (name.endsWith("List") && !values.isEmpty()) {
      return Conversion.to("List", Framework.SPRING).listOf(values);
    }
    return sources
        .assumed(path, call.arity() == 1 ? conversion.type() : "long")
        .orElse(values.size() == 1 ? values.get(0) : Value.unknown(new Gap.Setting(path, false)));
  }

  /** {@code getDuration(path, unit)} gives a number. */
  private static Value inUnit(Value value, Invocation call) {
    Object unit =
        call.name().startsWith("getMilliseconds")
            ? TimeUnit.MILLISECONDS
            : call.argument(1).content();
    if (value.content() instanceof Duration time && unit instanceof TimeUnit own) {
      return value.holding(own.convert(time)).in(own);
    }
    return call.arity() == 1
        ? value
        : Value.from(null, call.name(), List.of(value, call.argument(1)));
  }

  private static Value of(List<Layer> layers) {
    return Value.of(new Section(layers, ""));
  }

  private HoconFiles hocon() {
    return sources.configuration().hocon();
  }
}
