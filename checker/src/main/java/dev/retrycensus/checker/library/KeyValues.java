package dev.retrycensus.checker.library;

import static dev.retrycensus.checker.source.Configuration.relaxed;

import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.library.Formula.Inheritance;
import dev.retrycensus.checker.library.FormulaValue.Written;
import dev.retrycensus.checker.source.Application;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Configuration.Entry;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sets a formula's variables from the keys that are in force under one profile. */
final class KeyValues {
  private static final String DEFAULT_BASE = "default";

  private final Formula formula;
  private final Application application;
  private final String profile;
  private final Set<String> otherProfiles;

  /** The profiles that may give a key another value are added to {@code otherProfiles}. */
  KeyValues(Formula formula, Application application, String profile, Set<String> otherProfiles) {
    this.formula = formula;
    this.application = application;
    this.profile = profile;
    this.otherProfiles = otherProfiles;
  }

  /** What the keys of the policy that this key belongs to start with, in relaxed form. */
  static Optional<String> prefixOf(String key, Formula formula) {
    String plain = relaxed(ConfigKeys.withoutIndex(key));
    return Stream.concat(
            formula.all(Formula.Key.class).stream().map(Formula.Key::name),
            formula.all(Formula.RetriesOnKey.class).stream().map(Formula.RetriesOnKey::name))
        .map(Configuration::relaxed)
        .filter(plain::endsWith)
        .max(Comparator.comparing(String::length))
        .map(name -> plain.substring(0, plain.length() - name.length()));
  }

  /**
   * The files that set a policy's keys or, failing that, its defaults. The code may be a module
   * that has none.
   */
  static List<String> filesThatSet(
      Formula formula, String prefix, Configuration configuration, String nearPath) {
    return Stream.concat(
            Stream.of(prefix),
            formula.all(Inheritance.class).stream()
                .map(one -> one.bases() + "." + DEFAULT_BASE + "."))
        .map(
            level ->
                formula.all(Formula.Key.class).stream()
                    .flatMap(key -> configuration.lookup(level + key.name(), nearPath).stream())
                    .map(Entry::path)
                    .distinct()
                    .toList())
        .filter(paths -> !paths.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** The text is the same for {@code 5s} and {@code 5000ms}. */
  static Schedule.Input input(Entry entry) {
    double number = FormulaValue.numberOf(entry.value());
    boolean isDuration = !Double.isNaN(number) && entry.value().matches("(?i)(\\d|pt).*[a-z]");
    String value = isDuration ? Units.formatMillis(number) : entry.value();
    return new Schedule.Input(entry.key() + " = " + value, entry.path(), entry.line());
  }

  Optional<Entry> inForce(String key) {
    return application.inForce(key, profile, otherProfiles);
  }

  /** The policy itself or, for a shared one, those that take this key from it. */
  List<String> usersOf(String prefix, String key) {
    Optional<Inheritance> inheritance = formula.first(Inheritance.class);
    if (inheritance.isEmpty() || !prefix.startsWith(relaxed(inheritance.get().bases()))) {
      return List.of(prefix);
    }
    String name = relaxed(key).substring(prefix.length());
    String heirs = relaxed(inheritance.get().heirs()) + ".";
    List<String> users = new ArrayList<>();
    for (String heir : application.namesUnder(heirs)) {
      List<String> levels = levels(heirs + heir + ".");
      int level = levelOf(name, levels, 0);
      if (level < levels.size() && levels.get(level).equals(prefix)) {
        users.add(levels.get(0));
      }
    }
    // The default also serves every name that only the code mentions.
    if (users.isEmpty() || prefix.endsWith("." + DEFAULT_BASE + ".")) {
      users.add(0, prefix);
    }
    return users;
  }

  void bind(String prefix, FormulaVariables variables) {
    List<String> levels = levels(prefix);
    List<Formula.Key> keys = formula.all(Formula.Key.class);
    int ofFirst =
        keys.stream()
            .filter(key -> key.parameter().variable().equals("first"))
            .mapToInt(key -> levelOf(key.name(), levels, 0))
            .min()
            .orElse(0);
    formula
        .all(Formula.RetriesOnKey.class)
        .forEach(key -> bindTypes(key.name(), levels, variables));
    for (Formula.Key key : keys) {
      String variable = key.parameter().variable();
      int nearest = levelOf(key.name(), levels, 0);
      int level =
          switch (key.reach()) {
            case ANY_LEVEL -> nearest;
            case FROM_FIRST -> levelOf(key.name(), levels, ofFirst);
            case BESIDE_FIRST -> ofFirst;
          };
      if (nearest < level && variable.equals("cap")) {
        variables.reportOff(
            Fault.LIMIT_WITHOUT_EFFECT,
            inForce(levels.get(nearest) + key.name()).map(KeyValues::written).orElse(null),
            "it counts only where the initial wait is set too");
      }
      if (level < levels.size() && key.parameter().binds()) {
        inForce(keyAt(levels.get(level), key.name()))
            .filter(entry -> !entry.value().isEmpty())
            .ifPresent(entry -> variables.set(variable, value(entry, entry.value())));
      }
    }
  }

  /**
   * A list is written with commas or item by item, and the nearest level that has one gives all of
   * it.
   */
  private void bindTypes(String name, List<String> levels, FormulaVariables variables) {
    for (String level : levels) {
      List<Entry> items =
          Stream.concat(
                  inForce(level + name).stream(),
                  Stream.iterate(0, i -> i + 1)
                      .map(i -> inForce(level + name + "[" + i + "]"))
                      .takeWhile(Optional::isPresent)
                      .map(Optional::orElseThrow))
              .toList();
      List<String> types =
          items.stream()
              .flatMap(item -> Stream.of(item.value().split(",", -1)))
              .filter(type -> !type.isBlank())
              .map(type -> type.strip().replaceFirst(".*[.$]", ""))
              .toList();
      if (!types.isEmpty()) {
        variables
            .retried()
            .addTypes(
                items.stream().allMatch(Entry::isResolved) ? new Argument.Types(types) : null);
        return;
      }
    }
  }

  /** A name that starts with a slash is a whole key. */
  private static String keyAt(String prefix, String name) {
    return name.startsWith("/") ? name.substring(1) : prefix + name;
  }

  /** A value such as {@code Retry=3,GET}, which stands for a call. */
  void bindShortcut(Entry entry, FormulaVariables variables) {
    String[] arguments = entry.value().substring(entry.value().indexOf('=') + 1).split(",", -1);
    List<Formula.Parameter> parameters =
        formula.first(Formula.Signature.class).orElseThrow().parameters();
    for (int i = 0; i < Math.min(arguments.length, parameters.size()); i++) {
      if (parameters.get(i).binds() && !arguments[i].isBlank()) {
        variables.set(parameters.get(i).variable(), value(entry, arguments[i]));
      }
    }
  }

  static Written written(Entry entry) {
    String name = entry.key().replaceFirst(".*[./]", "");
    // The profile that a value was read for is no part of its place.
    Entry place = new Entry(entry.key(), entry.value(), entry.path(), entry.line(), "");
    return new Written(name, entry.value(), new Limit.InSetting(place), entry.path(), entry.line());
  }

  private static FormulaValue value(Entry entry, String text) {
    double number = FormulaValue.numberOf(text);
    List<String> needs =
        Double.isNaN(number)
            ? List.of(
                FormulaValue.assumption(FormulaValue.openPlaceholder(text).orElse(entry.key())))
            : List.of();
    return new FormulaValue(number, written(entry), needs, List.of(input(entry)));
  }

  /** The policy's prefix, and then those of the policies that it inherits from. */
  private List<String> levels(String prefix) {
    List<String> levels = new ArrayList<>(List.of(prefix));
    for (Inheritance inheritance : formula.all(Inheritance.class)) {
      String next = baseOf(prefix, inheritance);
      while (!levels.contains(next)) {
        levels.add(next);
        next = baseOf(next, inheritance);
      }
    }
    formula.all(Formula.Fallback.class).forEach(other -> levels.add(other.prefix() + "."));
    return levels;
  }

  private String baseOf(String prefix, Inheritance inheritance) {
    String name = inForce(prefix + inheritance.key()).map(Entry::value).orElse("");
    return relaxed(inheritance.bases() + "." + (name.isEmpty() ? DEFAULT_BASE : name) + ".");
  }

  /** The first level, from this one on, that sets the key; past the last if none does. */
  private int levelOf(String name, List<String> levels, int from) {
    int level = from;
    while (level < levels.size() && inForce(keyAt(levels.get(level), name)).isEmpty()) {
      level++;
    }
    return level;
  }
}
