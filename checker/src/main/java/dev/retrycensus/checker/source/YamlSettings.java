package dev.retrycensus.checker.source;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Flattens YAML into settings. It only composes nodes, so no tag ever constructs an object. */
final class YamlSettings {
  /** Maven fills in {@code @name@} before any YAML reader sees it, and none would accept it. */
  private static final Pattern FILTER_MARK = Pattern.compile("@(?=[\\w.-]+@)");

  private static final Pattern TAB_INDENT = Pattern.compile(" *+\\t");
  private static final String STAND_IN = "\uE000";

  private final String path;
  private final List<Setting> settings = new ArrayList<>();
  private int document;
  private int visited;

  private YamlSettings(String path) {
    this.path = path;
  }

  static Reading read(String path, SourceText text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setNestingDepthLimit(Limits.NESTING);
    options.setTagInspector(tag -> true);
    YamlSettings reader = new YamlSettings(path);
    try {
      String yaml = FILTER_MARK.matcher(text.toString()).replaceAll(STAND_IN);
      StreamReader stream = new StreamReader(new StringReader(yaml));
      Composer composer = new Composer(new ParserImpl(stream, options), new Resolver(), options);
      for (; composer.checkNode(); reader.document++) {
        Node root = composer.getNode();
        reader.flatten("", root, root.getStartMark(), 0);
      }
      return new Reading.WellFormed(reader.settings);
    } catch (YAMLException malformed) {
      // SnakeYAML has no type of its own for this.
      if (String.valueOf(malformed.getMessage()).startsWith("Nesting Depth exceeded")) {
        throw nestedTooDeep(path);
      }
      return new Reading.Malformed(fault(malformed, text));
    }
  }

  private static String fault(YAMLException malformed, SourceText text) {
    if (malformed instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
      int line = Math.min(marked.getProblemMark().getLine() + 1, text.lineCount());
      return TAB_INDENT.matcher(text.line(line)).lookingAt()
          ? "line " + line + " is indented with a tab, and YAML takes only spaces"
          : "line " + line + " is not valid YAML (" + marked.getProblem() + ")";
    }
    return "not valid YAML (" + malformed.getMessage() + ")";
  }

  private void flatten(String key, Node node, Mark place, int depth) {
    count(depth);
    if (node instanceof ScalarNode scalar) {
      String value = scalar.getValue().strip().replace(STAND_IN, "@");
      settings.add(new Setting(key, value, place.getLine() + 1, place.getColumn() + 1, document));
    } else if (node instanceof SequenceNode sequence) {
      int index = 0;
      for (Node item : sequence.getValue()) {
        flatten(key + "[" + index++ + "]", item, item.getStartMark(), depth + 1);
      }
    } else if (node instanceof MappingNode mapping) {
      entries(mapping, depth)
          .forEach(
              (name, entry) -> {
                String full = (key.isEmpty() ? name : key + "." + name).replace(STAND_IN, "@");
                flatten(full, entry.getValueNode(), entry.getKeyNode().getStartMark(), depth + 1);
              });
    }
  }

  /**
   * The entries that are in force. A repeated key replaces the whole of its earlier value, and what
   * {@code <<} brings in yields to anything else.
   */
  private Map<String, NodeTuple> entries(MappingNode mapping, int depth) {
    count(depth);
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
        Node merged = entry.getValueNode();
        for (Node source : merged instanceof SequenceNode all ? all.getValue() : List.of(merged)) {
          if (source instanceof MappingNode defaults) {
            entries(defaults, depth + 1).forEach(entries::putIfAbsent);
          }
        }
      } else if (entry.getKeyNode() instanceof ScalarNode name) {
        entries.put(name.getValue(), entry);
      }
    }
    return entries;
  }

  /** Aliases can make a small file endless, or vast. */
  private void count(int depth) {
    if (depth > Limits.NESTING) {
      throw nestedTooDeep(path);
    }
    if (++visited > Limits.SETTINGS) {
      throw SourceException.pastLimit(path, "expands to over " + Limits.SETTINGS + " values");
    }
  }

  private static SourceException nestedTooDeep(String path) {
    return SourceException.pastLimit(path, "nested over " + Limits.NESTING + " deep");
  }
}
