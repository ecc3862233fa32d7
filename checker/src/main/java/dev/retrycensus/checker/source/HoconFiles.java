package dev.retrycensus.checker.source;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import dev.retrycensus.checker.source.Configuration.Entry;
import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The HOCON files of a tree, as Typesafe Config merges them. The library is only ever handed texts,
 * so it opens no file and no URL, and it sees neither this process's environment nor its
 * properties.
 */
public final class HoconFiles {
  /** Each line that joins two values, and is joined in turn, may double the size of the result. */
  private static final int MOST_DOUBLINGS = 20;

  private static final int MOST_INCLUDES = 200;
  private static final Pattern JOINS =
      Pattern.compile("(?m)([\\w-]++)\"?\\s*+[=:+][^\\n]*?\\$\\{[^\\n]*?\\$\\{");

  /** A file of the tree, or a text in the code at that place. */
  public record Layer(String path, int line, String text) {}

  /** {@code unparsed} are the texts that stand in the way, if there are any. */
  private record Merged(Map<String, Entry> entries, List<Layer> unparsed) {}

  private final SourceTree tree;
  private final Map<List<Layer>, Merged> merged = new ConcurrentHashMap<>();
  private final Map<List<String>, List<Layer>> resources = new ConcurrentHashMap<>();
  private final Map<String, List<Entry>> endings = new ConcurrentHashMap<>();

  HoconFiles(SourceTree tree) {
    this.tree = tree;
  }

  /** The files that a resource's name may stand for; it needs no extension. */
  public List<Layer> named(String name, String nearPath) {
    return resources.computeIfAbsent(
        List.of(name, ConfigFile.moduleOf(nearPath)),
        key ->
            spellings(name)
                .map(one -> Resources.named(one, nearPath, files(), SourceFile::path))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of())
                .stream()
                .map(HoconFiles::layerOf)
                .toList());
  }

  /** Every {@code reference.conf}, that of this file's module first. */
  public List<Layer> references(String nearPath) {
    String module = ConfigFile.moduleOf(nearPath);
    return resources.computeIfAbsent(
        List.of(module),
        key ->
            files().stream()
                .filter(file -> ("/" + file.path()).endsWith("/reference.conf"))
                .sorted(
                    Comparator.comparing(file -> !ConfigFile.moduleOf(file.path()).equals(module)))
                .map(HoconFiles::layerOf)
                .toList());
  }

  /** The value at a path and those below it, a list's items as {@code path[n]}. */
  public List<Entry> at(String path, List<Layer> strongestFirst) {
    Merged all = merged.computeIfAbsent(strongestFirst, this::merge);
    if (!all.unparsed().isEmpty()) {
      Layer first = all.unparsed().get(0);
      String texts = all.unparsed().stream().map(Layer::text).collect(Collectors.joining());
      return List.of(
          new Entry(
              path, Entry.unparsed(path, SourceText.of(texts)), first.path(), first.line(), ""));
    }
    return all.entries().values().stream()
        .filter(
            one ->
                one.key().equals(path)
                    || one.key().startsWith(path + ".")
                    || one.key().startsWith(path + "["))
        .toList();
  }

  /**
   * What any resource gives to a path that ends like this one, for code whose config object is out
   * of sight.
   */
  public List<Entry> endingIn(String tail) {
    return endings.computeIfAbsent(
        tail,
        key ->
            files().stream()
                .filter(
                    file ->
                        file.path().endsWith(".conf")
                            && ("/" + file.path())
                                .matches(
                                    ".*/(resources/[^/]*|application\\.conf|reference\\.conf)"))
                .map(HoconFiles::layerOf)
                .filter(
                    layer ->
                        layer.text().contains(tail.substring(tail.lastIndexOf('.') + 1))
                            || layer.text().contains("include"))
                .flatMap(
                    layer -> {
                      List<Layer> layers =
                          Stream.concat(Stream.of(layer), references(layer.path()).stream())
                              .distinct()
                              .toList();
                      Merged all = merged.computeIfAbsent(layers, this::merge);
                      return all.unparsed().isEmpty()
                          ? all.entries().values().stream()
                              .filter(
                                  one ->
                                      ("." + one.key() + ".")
                                          .replace('[', '.')
                                          .contains("." + tail + "."))
                          : at(tail, layers).stream();
                    })
                .distinct()
                .toList());
  }

  private Merged merge(List<Layer> strongestFirst) {
    List<Layer> read = new ArrayList<>();
    Map<String, Entry> entries = new LinkedHashMap<>();
    try {
      Config all = ConfigFactory.empty();
      for (Layer layer : strongestFirst) {
        all = all.withFallback(parse(layer, read));
      }
      if (doublings(read) > MOST_DOUBLINGS) {
        return new Merged(Map.of(), read);
      }
      all.resolve(ConfigResolveOptions.noSystem().setAllowUnresolved(true))
          .root()
          .forEach((key, value) -> flatten(key, value, read, entries));
      return new Merged(entries, List.of());
    } catch (ConfigException | StackOverflowError malformed) {
      // The one that was being read comes first.
      return new Merged(
          Map.of(),
          Stream.concat(Stream.of(read.get(read.size() - 1)), strongestFirst.stream())
              .distinct()
              .toList());
    }
  }

  private ConfigObject parse(Layer layer, List<Layer> read) {
    read.add(layer);
    if (read.size() > MOST_INCLUDES) {
      throw new ConfigException.Generic("the includes go round in a circle");
    }
    return ConfigFactory.parseString(
            layer.text(),
            ConfigParseOptions.defaults()
                .setSyntax(
                    layer.path().endsWith(".properties")
                        ? ConfigSyntax.PROPERTIES
                        : ConfigSyntax.CONF)
                .setOriginDescription(layer.path())
                .setIncluder(new Includer(layer, read)))
        .root();
  }

  private static long doublings(List<Layer> layers) {
    String text = layers.stream().map(Layer::text).collect(Collectors.joining("\n"));
    return JOINS
        .matcher(text)
        .results()
        .filter(joined -> text.contains(joined.group(1) + "}"))
        .count();
  }

  private static void flatten(
      String key, ConfigValue value, List<Layer> read, Map<String, Entry> entries) {
    String text;
    try {
      if (value instanceof ConfigObject object) {
        new TreeMap<>(object)
            .forEach((name, inner) -> flatten(key + "." + name, inner, read, entries));
        return;
      }
      if (value instanceof ConfigList list) {
        for (int i = 0; i < list.size(); i++) {
          flatten(key + "[" + i + "]", list.get(i), read, entries);
        }
        return;
      }
      Object plain = value.unwrapped();
      if (plain == null) {
        return;
      }
      text = plain.toString();
    } catch (ConfigException.NotResolved open) {
      text = value.render(ConfigRenderOptions.concise());
    }
    String origin = value.origin().withLineNumber(-1).description();
    Layer layer =
        read.stream().filter(one -> one.path().equals(origin)).findFirst().orElse(read.get(0));
    int line =
        layer.path().equals(origin) && !origin.endsWith(".java")
            ? Math.max(1, value.origin().lineNumber())
            : layer.line();
    entries.put(key, new Entry(key, text, layer.path(), line, ""));
  }

  private List<SourceFile> files() {
    return tree.files().stream()
        .filter(file -> file.role() == SourceFile.Role.PRODUCTION && isReadable(file.path()))
        .toList();
  }

  private static boolean isReadable(String name) {
    return name.endsWith(".conf") || name.endsWith(".properties");
  }

  private static Stream<String> spellings(String name) {
    return isReadable(name) ? Stream.of(name) : Stream.of(name + ".conf", name + ".properties");
  }

  private static Layer layerOf(SourceFile file) {
    return new Layer(file.path(), 1, file.read().toString());
  }

  /**
   * It answers every kind of include itself, from the tree's listing. What the tree lacks is the
   * deployment's.
   */
  private final class Includer
      implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
    private final Layer from;
    private final List<Layer> read;

    Includer(Layer from, List<Layer> read) {
      this.from = from;
      this.read = read;
    }

    @Override
    public ConfigIncluder withFallback(ConfigIncluder library) {
      return this;
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
      List<Layer> beside =
          filesAt(from.path().substring(0, from.path().lastIndexOf('/') + 1), name);
      return all(beside.isEmpty() ? named(name, from.path()) : beside);
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String name) {
      return all(named(name, from.path()));
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File file) {
      return all(
          filesAt(
              ConfigFile.moduleOf(from.path()) + "/",
              file.getPath().replace(File.separatorChar, '/')));
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
      return all(List.of());
    }

    private List<Layer> filesAt(String folder, String name) {
      return spellings(name)
          .filter(one -> !one.startsWith("/"))
          .flatMap(one -> Resources.at(folder + one, files(), SourceFile::path).stream())
          .map(HoconFiles::layerOf)
          .toList();
    }

    private ConfigObject all(List<Layer> layers) {
      return layers.stream()
          .map(layer -> parse(layer, read))
          .reduce(ConfigFactory.empty().root(), ConfigObject::withFallback);
    }
  }
}
