package dev.retrycensus.checker.words;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The units of time, as names spell them and as people read them. */
public final class Units {
  private static final MathContext SHOWN = new MathContext(4);
  private static final double DAY = 86_400;
  private static final double YEAR = 365.25 * DAY;

  /** A unit, and the number of seconds from which it is used. */
  private record Scale(String name, double seconds, double from) {}

  private static final List<Scale> SCALES =
      List.of(
          new Scale("million years", 1e6 * YEAR, 1e6 * YEAR),
          new Scale("years", YEAR, 2 * YEAR),
          new Scale("days", DAY, 10 * DAY),
          new Scale("s", 1, 1),
          new Scale("ms", 1e-3, 1e-3),
          new Scale("us", 1e-6, 1e-6));

  /** The ratios between units. */
  private static final Set<Double> RATIOS =
      Set.of(60.0, 24.0, 1e3, 3600.0, 86400.0, 6e4, 36e5, 864e5, 1e6, 1e9);

  private static final Map<String, TimeUnit> BY_WORD = new HashMap<>();

  static {
    Map.of(
            TimeUnit.NANOSECONDS,
            "ns nanos nanoseconds",
            TimeUnit.MICROSECONDS,
            "micros microseconds",
            TimeUnit.MILLISECONDS,
            "ms msec msecs millis millisecond milliseconds",
            TimeUnit.SECONDS,
            "sec secs seconds",
            TimeUnit.MINUTES,
            "mins minutes",
            TimeUnit.HOURS,
            "hours",
            TimeUnit.DAYS,
            "days")
        .forEach((unit, words) -> Words.set(words).forEach(word -> BY_WORD.put(word, unit)));
  }

  /** The words that name a unit, and those that speak of time without settling one. */
  static final Set<String> TIME_WORDS = Words.union(BY_WORD.keySet(), "second minute hour");

  private Units() {}

  /** The unit of {@code delayMs}, {@code ofSeconds}, {@code MAX_WAIT_MILLIS} or {@code MINUTES}. */
  public static @Nullable TimeUnit inName(String name) {
    List<String> words = Words.of(name).all();
    for (int i = words.size() - 1; i >= 0 && !words.contains("per"); i--) {
      TimeUnit unit = ofWord(words.get(i));
      if (unit != null) {
        return unit;
      }
    }
    return null;
  }

  /** The unit that a constant of {@code TimeUnit}, {@code ChronoUnit} or {@code Calendar} names. */
  public static @Nullable TimeUnit ofConstant(String name) {
    return switch (name) {
      case "NANOSECONDS", "NANOS" -> TimeUnit.NANOSECONDS;
      case "MICROSECONDS", "MICROS" -> TimeUnit.MICROSECONDS;
      case "MILLISECONDS", "MILLIS", "MILLISECOND" -> TimeUnit.MILLISECONDS;
      case "SECONDS", "SECOND" -> TimeUnit.SECONDS;
      case "MINUTES", "MINUTE" -> TimeUnit.MINUTES;
      case "HOURS", "HOUR", "HOUR_OF_DAY" -> TimeUnit.HOURS;
      case "DAYS" -> TimeUnit.DAYS;
      default -> null;
    };
  }

  public static boolean isConstant(String name) {
    return ofConstant(name) != null;
  }

  /** The unit of a method such as {@code ofSeconds} or {@code toMillis}, given its verb. */
  public static @Nullable TimeUnit after(String verb, String method) {
    return method.startsWith(verb)
        ? ofWord(method.substring(verb.length()).toLowerCase(Locale.ROOT))
        : null;
  }

  /** The unit of a bare number in {@code sleep}, {@code wait} and the like, as the JDK has it. */
  public static @Nullable TimeUnit usualFor(String method) {
    return method.equals("wait") || method.equals("setTimer") || Words.of(method).has("sleep")
        ? TimeUnit.MILLISECONDS
        : null;
  }

  public static boolean isRatio(double factor) {
    return RATIOS.contains(factor);
  }

  /** {@code MILLIS_PER_SECOND}. */
  public static boolean namesRatio(String name) {
    return Words.of(name).has("per");
  }

  /** 200, 250, 1500, 30000: a number that people choose for a wait in milliseconds. */
  public static boolean isRoundMillis(double number) {
    return number == 250 || (number >= 200 && number % (number < 1000 ? 100 : 500) == 0);
  }

  /** A time for people: {@code 1.5 s}, {@code 3 min 20 s}, {@code 128 h}. */
  public static String formatMillis(double millis) {
    return format(millis, TimeUnit.MILLISECONDS);
  }

  /** As {@link #formatMillis}; the bare number if there is no unit. */
  public static String format(Number amount, @Nullable TimeUnit unit) {
    double value = amount.doubleValue();
    if (unit == null || value == 0 || !Double.isFinite(value)) {
      return plain(amount);
    }
    double seconds = value * unit.toNanos(1) / 1e9;
    if (Math.abs(seconds) >= 60 && Math.abs(seconds) < 10 * DAY) {
      return (seconds < 0 ? "-" : "") + byTheClock(Math.abs(seconds));
    }
    for (Scale scale : SCALES) {
      if (Math.abs(seconds) >= scale.from()) {
        return rounded(seconds / scale.seconds()) + " " + scale.name();
      }
    }
    return rounded(seconds * 1e9) + " ns";
  }

  /** The size alone picks the unit, so that a column of times reads in order. */
  private static String byTheClock(double seconds) {
    long tenths = seconds < 600 ? Math.round(seconds * 10) : Math.round(seconds) * 10;
    if (tenths < 36_000) {
      return tenths / 600
          + " min"
          + (tenths % 600 == 0 ? "" : " " + rounded(tenths % 600 / 10.0) + " s");
    }
    long minutes = Math.round(seconds / 60);
    return minutes / 60 + " h" + (minutes % 60 == 0 ? "" : " " + minutes % 60 + " min");
  }

  /** A number without a needless fraction. */
  public static String plain(Number number) {
    double value = number.doubleValue();
    if (number instanceof Long || number instanceof Integer || !Double.isFinite(value)) {
      return number.toString();
    }
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : rounded(value);
  }

  static @Nullable TimeUnit ofWord(String word) {
    return BY_WORD.get(word);
  }

  private static String rounded(double value) {
    BigDecimal shown = BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros();
    return Math.abs(value) < 1e9 ? shown.toPlainString() : shown.toString();
  }

  /** A constant as the code has it: a number without a unit, a Duration with one. */
  public static String show(Object value) {
    if (value instanceof Duration time) {
      return formatMillis(millis(time));
    }
    boolean isTiny = value instanceof Double small && small != 0 && Math.abs(small) < 1e-9;
    return (value instanceof Number number && !isTiny) ? plain(number) : value.toString();
  }

  /** Unlike {@link Duration#toMillis}, it keeps fractions and never throws. */
  public static double millis(Duration time) {
    return time.getSeconds() * 1e3 + time.getNano() / 1e6;
  }
}
