package dev.retrycensus.checker.builtins;

import dev.retrycensus.model.HttpDate;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The times and the date parsers of Apache HttpComponents and Netty, as their documentation defines
 * them, with a Duration for a {@code TimeValue}. Also the JDK's calls that would depend on the
 * machine: here its zone is UTC, and its language English. {@link JdkMethods} calls these by name.
 */
@SuppressWarnings("JavaUtilDate") // The scanned code uses it.
public final class CommonTimes {
  public static final Duration ZERO_MILLISECONDS = Duration.ZERO;

  private CommonTimes() {}

  /** Whether the package is one of the libraries whose methods are written here. */
  public static boolean standsInFor(String packageName) {
    return Stream.of("org.apache.hc.", "org.apache.http.", "io.netty.")
        .anyMatch(packageName::startsWith);
  }

  /** The point as a value of the type with this simple name; as it is for any other. */
  public static Object asType(Instant point, String type) {
    return switch (type) {
      case "ZonedDateTime" -> point.atZone(ZoneOffset.UTC);
      case "OffsetDateTime" -> point.atOffset(ZoneOffset.UTC);
      case "LocalDateTime" -> LocalDateTime.ofInstant(point, ZoneOffset.UTC);
      case "Date" -> Date.from(point);
      default -> point;
    };
  }

  public static Duration of(long amount, TimeUnit unit) {
    return Duration.of(amount, unit.toChronoUnit());
  }

  public static Duration of(Duration time) {
    return time;
  }

  public static Duration ofMilliseconds(long amount) {
    return Duration.ofMillis(amount);
  }

  public static Duration ofSeconds(long amount) {
    return Duration.ofSeconds(amount);
  }

  public static Duration ofMinutes(long amount) {
    return Duration.ofMinutes(amount);
  }

  public static long toMilliseconds(Duration time) {
    return time.toMillis();
  }

  /** In the unit of {@link #getTimeUnit}, with which code hands it on. */
  public static long getDuration(Duration time) {
    return time.toMillis();
  }

  public static TimeUnit getTimeUnit(Duration time) {
    return TimeUnit.MILLISECONDS;
  }

  public static boolean isPositive(@Nullable Duration time) {
    return time != null && time.compareTo(Duration.ZERO) > 0;
  }

  public static boolean isNonNegative(@Nullable Duration time) {
    return time != null && !time.isNegative();
  }

  public static @Nullable Instant parseStandardDate(String text) {
    return HttpDate.parse(text, Instant.EPOCH).orElse(null);
  }

  public static @Nullable Date parseDate(String text) {
    Instant point = parseStandardDate(text);
    return point == null ? null : Date.from(point);
  }

  public static @Nullable Date parseHttpDate(String text) {
    return parseDate(text);
  }

  public static DateTimeFormatter ofPattern(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US);
  }

  public static DateTimeFormatter toFormatter(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.US);
  }

  public static Date newDate(long millis) {
    return new Date(millis);
  }

  public static SimpleDateFormat newSimpleDateFormat(String pattern) {
    return newSimpleDateFormat(pattern, Locale.US);
  }

  public static SimpleDateFormat newSimpleDateFormat(String pattern, Locale language) {
    SimpleDateFormat format = new SimpleDateFormat(pattern, language);
    format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    return format;
  }
}
