package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.source.Expressions;
import dev.retrycensus.checker.source.Framework;
import dev.retrycensus.checker.source.Key;
import dev.retrycensus.checker.source.Placeholders;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes the values of keys from config files. All that one run takes are those of one profile. */
final class SettingFiles {
  private final SettingSources sources;

  /** Those that the run has found itself not to be in. */
  private final Set<String> passedOver = new HashSet<>();

  private String profile = "";

  SettingFiles(SettingSources sources) {
    this.sources = sources;
  }

  Conversion conversion(String type, Span near) {
    return Conversion.to(type, sources.configuration().frameworkOf(near.path()));
  }

  /** Empty if no file sets the key. */
  Optional<Value> find(Key key, Conversion conversion, Span near) {
    Optional<Value> assumed = sources.assumed(key.name(), conversion.type());
    return assumed.isPresent() || key.name().isEmpty()
        ? assumed
        : entry(key, conversion, near)
            .match(
                found ->
                    found.stream()
                        .findFirst()
                        .map(one -> valueOf(one, conversion))
                        .or(() -> mappedDefault(key, conversion, near)),
                cutoff -> Optional.of(stopped(cutoff)));
  }

  /**
   * For a text with placeholders and templates, such as {@code #{${wait:5} * 1000}}. {@code name}
   * is what it lacks if it has no value.
   */
  Value resolve(String text, Conversion conversion, Span at, String name) {
    List<Value> parts = new ArrayList<>();
    String type = text.matches("\\$\\{[^{}]*}") ? conversion.type() : "";
    String filled =
        Placeholders.resolve(
            text,
            key -> {
              Optional<Value> part =
                  sources
                      .assumed(key, type)
                      .or(
                          () ->
                              entry(Key.spelled(key), conversion, at)
                                  .match(
                                      found ->
                                          found.stream()
                                              .findFirst()
                                              .map(
                                                  one ->
                                                      one.isResolved()
                                                          ? Value.of(one.value()).at(originOf(one))
                                                          : lacking(one)),
                                      cutoff -> Optional.of(stopped(cutoff))));
              part.ifPresent(parts::add);
              return part.map(value -> value.isKnown() ? value.content().toString() : "");
            });
    if (!parts.stream().allMatch(Value::isKnown)) {
      return Value.from(null, text, parts);
    }
    Value.Origin origin =
        parts.stream()
            .map(Value::origin)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(new Value.Origin.InCode(at, text.contains("${") ? "by default" : ""));
    if (filled.equals("#{null}")) {
      return (conversion.isOptional() ? Optionals.of(Value.NULL) : Value.NULL).at(origin);
    }
    return Expressions.evaluate(filled)
        .flatMap(plain -> conversion.apply(plain, origin))
        .orElse(Value.unknown(new Gap.Setting(name, false)));
  }

  Value valueOf(Entry entry, Conversion conversion) {
    sources.consulted(entry);
    return conversion.apply(entry.value(), originOf(entry)).orElseGet(() -> lacking(entry));
  }

  /** For a key that may be any of these. */
  Value anyOf(List<Entry> entries, String key) {
    entries.forEach(sources::consulted);
    Entry first = entries.get(0);
    return first.isUnparsed()
        ? lacking(first)
        : Value.lacking(
            new Gap.Setting(key, false),
            key,
            List.of(
                stopped(
                    new Cutoff(
                        "it may or may not be " + first.key(), first.path(), first.line()))));
  }

  /** One of the values that code declares, each as a case. */
  Optional<Value> declared(Object key, Search<Given> search) {
    return search.match(
        all ->
            all.isEmpty()
                ? Optional.empty()
                : Optional.of(
                    sources
                        .pick(key, all, one -> "as declared in " + one.span().symbol())
                        .match(one -> valueOf(one.get(0)), SettingFiles::stopped)),
        cutoff -> Optional.of(stopped(cutoff)));
  }

  Value valueOf(Given given) {
    return (given.value() instanceof Point code ? sources.valueAt(code) : Value.of(given.value()))
        .byDefault(given.span());
  }

  static Value stopped(Cutoff cutoff) {
    return Value.unknown(new Gap.Stopped(cutoff));
  }

  static Value lacking(Entry entry) {
    Gap gap = new Gap.Setting(entry.key(), false);
    return entry.isUnparsed()
        ? Value.lacking(
            gap,
            entry.key(),
            List.of(
                stopped(new Cutoff("a config file cannot be parsed", entry.path(), entry.line()))))
        : Value.unknown(gap);
  }

  private Optional<Value> mappedDefault(Key key, Conversion conversion, Span near) {
    return Optional.of(key)
        .filter(any -> conversion.framework() == Framework.QUARKUS)
        .flatMap(any -> sources.boundTypes().mappedDefault(key.name(), near))
        .flatMap(
            one ->
                one.attribute("value")
                    .map(
                        text ->
                            resolve(text, conversion, one.span(), key.name())
                                .byDefault(one.span())));
  }

  private static Value.Origin originOf(Entry entry) {
    return new Value.Origin.InFile(entry.path(), entry.line(), "as " + entry.key());
  }

  /** None or one. Each profile that differs is a case, and so is each application. */
  private Search<Entry> entry(Key key, Conversion conversion, Span near) {
    List<Entry> all = sources.configuration().lookup(key, near.path(), conversion.framework());
    all.forEach(sources::consulted);
    List<String> offered =
        all.stream()
            .map(Entry::profile)
            .filter(one -> !one.isEmpty() && !passedOver.contains(one))
            .distinct()
            .toList();
    if (profile.isEmpty() && !offered.isEmpty()) {
      Search<String> picked =
          sources.pick(
              offered,
              Stream.concat(Stream.of(""), offered.stream()).toList(),
              one ->
                  one.isEmpty()
                      ? "outside profile " + String.join(" and ", offered)
                      : "in profile " + one);
      if (picked instanceof Search.Stopped<String> refused) {
        return new Search.Stopped<>(refused.cutoff());
      }
      profile = ((Search.Complete<String>) picked).found().get(0);
      passedOver.addAll(offered);
    }
    String own = all.stream().anyMatch(one -> one.profile().equals(profile)) ? profile : "";
    List<Entry> fitting =
        all.stream().filter(one -> one.profile().equals(own) && one.isSet()).toList();
    return fitting.size() < 2
        ? Search.of(fitting)
        : sources.pick(
            fitting.stream().map(Entry::path).toList(), fitting, one -> "with " + one.path());
  }
}
