package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.SourceText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of .properties and YAML files that set up a library's retry. */
public final class ConfigKeys {
  /** Every key of the catalogue has one of these in it. */
  private static final List<String> STEMS =
      List.of(
          "backoff",
          "multiplier",
          "restartstrategy",
          "maxattempts",
          "interval",
          "gateway",
          "retry",
          "retries");

  private static final Pattern IGNORED = Pattern.compile("[-_]");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^a-z0-9]+");
  private static final List<LibraryRule> RULES =
      Catalogue.rules().stream().filter(rule -> rule.kind() == LibraryRule.Kind.KEY).toList();
  private static final List<List<String>> WORDS_OF_EACH_RULE =
      RULES.stream().map(ConfigKeys::wordsOf).toList();

  private ConfigKeys() {}

  /** Whether the text has every literal part of some key in it, as a file that sets the key has. */
  public static boolean mayMatch(SourceText text) {
    String plain = text.lowerCaseLettersAndDigits();
    if (STEMS.stream().noneMatch(plain::contains)) {
      return false;
    }
    return WORDS_OF_EACH_RULE.stream().anyMatch(words -> words.stream().allMatch(plain::contains));
  }

  /**
   * Whether the text may set this key, or one that it is a part of. A key with a slash has one
   * spelling.
   */
  public static boolean mayHave(SourceText text, String key) {
    return key.contains("/")
        ? text.toString().contains(key)
        : text.lowerCaseLettersAndDigits()
            .contains(BETWEEN_WORDS.matcher(plain(key)).replaceAll(""));
  }

  /** The settings that make one site, and the rule for the first of them. */
  public record Block(LibraryRule rule, List<Setting> settings) {
    public Form form() {
      return rule.grows() ? Form.CONFIG : rule.form();
    }
  }

  /**
   * One block for each policy of each document. Where it grows, the keys that say so are the site.
   */
  public static List<Block> policies(List<Setting> settings) {
    List<Block> blocks = new ArrayList<>();
    growing(settings)
        .forEach(group -> blocks.add(new Block(rulesFor(group.get(0).key(), true).get(0), group)));
    Set<String> taken =
        blocks.stream()
            .map(block -> policyOf(block.settings().get(0), block.rule()))
            .collect(Collectors.toSet());
    Map<String, Block> others = new LinkedHashMap<>();
    for (Setting setting : settings) {
      rulesFor(setting.key(), false).stream()
          .filter(rule -> rule.switchesOn(setting.value()))
          .findFirst()
          .ifPresent(
              rule ->
                  others
                      .computeIfAbsent(
                          policyOf(setting, rule), policy -> new Block(rule, new ArrayList<>()))
                      .settings()
                      .add(setting));
    }
    // A later document only overrides, and the site of the first has it among its profiles.
    others
        .keySet()
        .removeIf(
            policy -> taken.contains(policy) || taken.contains(policy.replaceFirst("^\\d+", "0")));
    blocks.addAll(others.values());
    return blocks;
  }

  private static String policyOf(Setting setting, LibraryRule rule) {
    return setting.document()
        + " "
        + KeyValues.prefixOf(setting.key(), Formulas.named(rule.formula())).orElse(setting.key());
  }

  private static List<List<Setting>> growing(List<Setting> settings) {
    Map<String, List<Setting>> groups = new LinkedHashMap<>();
    Map<String, List<Setting>> implied = new LinkedHashMap<>();
    Set<String> spokenFor = new HashSet<>();
    for (Setting setting : settings) {
      List<LibraryRule> rules = rulesFor(setting.key(), true);
      if (rules.isEmpty()) {
        continue;
      }
      String parent = setting.document() + " " + setting.key().replaceFirst("[./][^./]*$", "");
      String policy = plain(parent).replaceFirst("\\.backoff$", "");
      boolean grows = rules.stream().anyMatch(rule -> switchesOn(rule, setting.value()));
      if (!rules.get(0).implied()) {
        spokenFor.add(policy);
        if (grows) {
          groups.computeIfAbsent(parent, key -> new ArrayList<>()).add(setting);
        }
      } else if (grows) {
        implied.computeIfAbsent(policy, key -> new ArrayList<>()).add(setting);
      }
    }
    implied.keySet().removeAll(spokenFor);
    return Stream.concat(groups.values().stream(), implied.values().stream()).toList();
  }

  /** Whether setting this key, to whatever value, sets up a library's growing backoff. */
  public static boolean isLibraryKey(String key) {
    return rulesFor(key, true).stream()
        .anyMatch(rule -> !rule.implied() && rule.only().isEmpty() && rule.unless().isEmpty());
  }

  private static List<LibraryRule> rulesFor(String written, boolean growing) {
    String key = plain(withoutProfile(written));
    if (STEMS.stream().noneMatch(key::contains)) {
      return List.of();
    }
    return RULES.stream()
        .filter(rule -> rule.grows() == growing && LibraryRule.matches(plain(rule.target()), key))
        .toList();
  }

  /** What the keys of this key's policy start with, in relaxed form. */
  public static String policyOf(String key) {
    String parent =
        Configuration.relaxed(withoutIndex(withoutProfile(key))).replaceFirst("[./]?[^./]*$", "");
    return parent.isEmpty() ? "" : parent.replaceFirst("\\.backoff$", "") + ".";
  }

  /** {@code stock} in {@code resilience4j.retry.instances.stock.max-attempts}. */
  public static Optional<String> instanceOf(String key) {
    return Pattern.compile("\\.instances\\.([^.]+)\\.")
        .matcher(key)
        .results()
        .findFirst()
        .map(name -> name.group(1));
  }

  /** A key as relaxed binding compares it. */
  public static String plain(String key) {
    return IGNORED.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /** The key of a list of exceptions, for one of its items. */
  static String withoutIndex(String key) {
    return key.replaceFirst("(?<=exceptions|Exceptions)\\[\\d+]$", "");
  }

  /** Quarkus puts a profile before the key: {@code %prod.}. */
  static String withoutProfile(String key) {
    return key.startsWith("%") ? key.substring(key.indexOf('.') + 1) : key;
  }

  /** A shortcut is known by its value, since its key is that of any filter. */
  private static List<String> wordsOf(LibraryRule rule) {
    String pattern = rule.target() + (rule.implied() ? " " + String.join(" ", rule.only()) : "");
    return List.of(BETWEEN_WORDS.split(plain(pattern), -1));
  }

  /** What a placeholder stands for is decided at deployment, so it may switch growth on. */
  private static boolean switchesOn(LibraryRule rule, String value) {
    return (value.contains("${") && !rule.implied()) || rule.switchesOn(value);
  }
}
