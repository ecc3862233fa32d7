package dev.retrycensus.checker.library;

import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.SourceText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys of .properties and YAML files that switch growth on. */
public final class ConfigKeys {
  /** Every key of the catalogue has one of these in it. */
  private static final List<String> STEMS = List.of("backoff", "multiplier", "restartstrategy");

  private static final Pattern IGNORED = Pattern.compile("[-_]");

  private ConfigKeys() {}

  /** Whether the text has every literal part of some key in it, as a file that sets the key has. */
  public static boolean mayMatch(SourceText text) {
    String plain = text.lowerCaseLettersAndDigits();
    if (STEMS.stream().noneMatch(plain::contains)) {
      return false;
    }
    return Catalogue.rules().stream()
        .filter(rule -> rule.kind() == LibraryRule.Kind.KEY)
        .anyMatch(
            rule -> Stream.of(plain(rule.target()).split("[*./]", -1)).allMatch(plain::contains));
  }

  /** The settings that switch growth on, one list for each parent key of each document. */
  public static List<List<Setting>> growing(List<Setting> settings) {
    Map<String, List<Setting>> groups = new LinkedHashMap<>();
    for (Setting setting : settings) {
      if (rulesFor(setting).stream().anyMatch(rule -> switchesOn(rule, setting.value()))) {
        String group = setting.document() + " " + setting.key().replaceFirst("[./][^./]*$", "");
        groups.computeIfAbsent(group, key -> new ArrayList<>()).add(setting);
      }
    }
    return List.copyOf(groups.values());
  }

  /** The catalogue's rules for this key, whatever its value. */
  public static List<LibraryRule> rulesFor(Setting setting) {
    // Quarkus puts a profile before the key: `%prod.`.
    String key = plain(setting.key()).replaceFirst("^%[^.]*\\.", "");
    if (STEMS.stream().noneMatch(key::contains)) {
      return List.of();
    }
    return Catalogue.rules().stream()
        .filter(rule -> rule.kind() == LibraryRule.Kind.KEY)
        .filter(rule -> key.matches(Pattern.quote(plain(rule.target())).replace("*", "\\E.*\\Q")))
        .toList();
  }

  /** A key as relaxed binding compares it. */
  public static String plain(String key) {
    return IGNORED.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /** What a placeholder stands for is decided at deployment, so it may switch growth on. */
  private static boolean switchesOn(LibraryRule rule, String value) {
    return value.contains("${") || rule.switchesOn(value);
  }
}
