package dev.retrycensus.checker.library;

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
import java.util.stream.Stream;

/** The keys of .properties and YAML files that switch growth on, or tune growth that is on. */
public final class ConfigKeys {
  /** Every key of the catalogue has one of these in it. */
  private static final List<String> STEMS =
      List.of("backoff", "multiplier", "restartstrategy", "maxattempts", "interval", "gateway");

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

  /** The settings that make a site, one list for each policy of each document. */
  public static List<List<Setting>> growing(List<Setting> settings) {
    Map<String, List<Setting>> groups = new LinkedHashMap<>();
    Map<String, List<Setting>> implied = new LinkedHashMap<>();
    Set<String> spokenFor = new HashSet<>();
    for (Setting setting : settings) {
      List<LibraryRule> rules = rulesFor(setting);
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

  /** The catalogue's rules for this key, whatever its value. */
  public static List<LibraryRule> rulesFor(Setting setting) {
    return rulesFor(setting.key());
  }

  /** Whether setting this key, to whatever value, sets up a library's growing backoff. */
  public static boolean isLibraryKey(String key) {
    return rulesFor(key).stream()
        .anyMatch(rule -> !rule.implied() && rule.only().isEmpty() && rule.unless().isEmpty());
  }

  private static List<LibraryRule> rulesFor(String written) {
    String key = plain(withoutProfile(written));
    if (STEMS.stream().noneMatch(key::contains)) {
      return List.of();
    }
    return RULES.stream().filter(rule -> LibraryRule.matches(plain(rule.target()), key)).toList();
  }

  /** What the keys of this key's policy start with, in relaxed form. */
  public static String policyOf(String key) {
    String parent = Configuration.relaxed(withoutProfile(key)).replaceFirst("[./]?[^./]*$", "");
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
