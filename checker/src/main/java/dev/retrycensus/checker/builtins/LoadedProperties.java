package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code Properties.load} of a file in the tree, and the calls that open that file. */
final class LoadedProperties {
  private static final String OPENERS =
      "get(System)?Resource(AsStream)?|File(InputStream|Reader)?|ClassPathResource|InputStreamReader|Buffered(Reader|InputStream)"
          + "|newInputStream|newBufferedReader|openStream|getInputStream|toFile|toPath";

  private final SettingSources sources;

  /** A path, a URL, a stream or a reader. */
  private record Opened(List<String> paths) {}

  LoadedProperties(SettingSources sources) {
    this.sources = sources;
  }

  /** Null for any other call, and for a file that the tree does not have. */
  @Nullable Value open(Invocation call) {
    if (!Spelling.matches(call.name(), OPENERS)
        && !(Spelling.matches(call.callee().owner(), "Paths?") && call.arity() == 1)) {
      return null;
    }
    Value source =
        call.arity() == 0 && call.receiver() != null ? call.receiver() : call.argument(0);
    if (source.content() instanceof String name && name.endsWith(".properties")) {
      List<String> paths =
          sources
              .configuration()
              .propertiesNamed(name.replace("classpath:", ""), call.span().path());
      return paths.isEmpty() ? null : Value.of(new Opened(paths));
    }
    return source.content() instanceof Opened
        ? source
        : KeyedSettings.isUnfollowed(source) ? source.obscured() : null;
  }

  /** Null for any other call on a map. */
  @Nullable Value load(Invocation call, Maps.Table table) {
    if (!call.name().equals("load") || !(call.argument(0).content() instanceof Opened opened)) {
      return null;
    }
    return sources
        .pick(opened, opened.paths(), path -> "with " + path)
        .match(
            one -> Maps.with(Value.of(table), entriesOf(one.get(0))),
            cutoff -> {
              table.spoil(SettingFiles.stopped(cutoff));
              return Value.NONE;
            });
  }

  /** {@code Properties} knows neither placeholders nor profiles. */
  private Map<Object, Value> entriesOf(String path) {
    Map<Object, Value> entries = new LinkedHashMap<>();
    for (Setting setting : sources.configuration().settingsOf(path)) {
      entries.put(
          setting.key(),
          Value.of(setting.value())
              .at(new Value.Origin.InFile(path, setting.line(), "as " + setting.key())));
    }
    return entries;
  }
}
