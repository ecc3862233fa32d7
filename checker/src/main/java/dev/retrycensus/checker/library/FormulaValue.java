package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.source.Configuration;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a variable of a formula holds.
 *
 * @param number times are in milliseconds; NaN if it is not known
 * @param written where the tree sets it; null for a value of the library's own
 * @param needs what would make it known, each as the end of "the first wait needs ..."
 */
record FormulaValue(
    double number, @Nullable Written written, List<String> needs, List<Schedule.Input> restsOn) {
  private static final Pattern NUMBER = Pattern.compile("([+-]?\\d+(\\.\\d+)?)[lfd]?");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^${}:]+)");

  /**
   * @param name of the setter, attribute or key, or {@code argument 2}
   * @param code the value as it is written; empty where a call sets it by its name alone
   */
  record Written(String name, String code, Limit.Origin origin, String path, int line) {
    String text() {
      return code.equals(name) ? "it is given " + name : name + " is " + code;
    }
  }

  static FormulaValue ofLibrary(double number) {
    return new FormulaValue(number, null, List.of(), List.of());
  }

  boolean isKnown() {
    return !Double.isNaN(number);
  }

  /** A unit counts as its length. */
  static double numberOf(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof Argument.Count count) {
      return count.attempts();
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof Duration duration) {
      return duration.toSeconds() * 1e3 + duration.toNanosPart() / 1e6;
    } else if (value instanceof TimeUnit unit) {
      return unit.toNanos(1) / 1e6;
    }
    return value instanceof String text ? parse(text) : Double.NaN;
  }

  /** The key of the first placeholder that is left in the text. */
  static Optional<String> openPlaceholder(String text) {
    Matcher placeholder = PLACEHOLDER.matcher(text);
    return placeholder.find() ? Optional.of(placeholder.group(1)) : Optional.empty();
  }

  static String assumption(String name) {
    return "--assume " + name + "=VALUE";
  }

  private static double parse(String text) {
    // Spring's #{...} and Camel's strings are often no more than a number.
    String plain = text.strip().replaceFirst("^#\\{(.*)}$", "$1").strip().toLowerCase(Locale.ROOT);
    Optional<Duration> duration = Configuration.duration(plain, TimeUnit.MILLISECONDS);
    Matcher number = NUMBER.matcher(plain);
    return switch (plain) {
      case "true", "on", "yes" -> 1;
      case "false", "off", "no" -> 0;
      default ->
          duration
              .map(FormulaValue::numberOf)
              .orElseGet(() -> number.matches() ? Double.parseDouble(number.group(1)) : Double.NaN);
    };
  }
}
