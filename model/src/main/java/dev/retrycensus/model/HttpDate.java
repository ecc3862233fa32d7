package dev.retrycensus.model;

import static java.time.ZoneOffset.UTC;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP-date of RFC 9110 section 5.6.7. No result depends on the time zone or the locale. */
public final class HttpDate {
  private static final List<String> MONTHS =
      List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

  private static final String WEEKDAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)";
  private static final String LONG_WEEKDAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day";
  private static final String MONTH = "(?<month>" + String.join("|", MONTHS) + ")";
  private static final String TIME = "(?<hour>\\d\\d):(?<minute>\\d\\d):(?<second>[0-5]\\d|60)";
  private static final String ZONE = " (?:GMT|UTC|\\+0000)";

  private static final Pattern IMF_FIXDATE =
      Pattern.compile(WEEKDAY + ", (?<day>\\d\\d?) " + MONTH + " (?<year>\\d{4}) " + TIME + ZONE);
  private static final Pattern RFC_850 =
      Pattern.compile(
          LONG_WEEKDAY + ", (?<day>\\d\\d?)-" + MONTH + "-(?<year>\\d\\d) " + TIME + ZONE);
  private static final Pattern ASCTIME =
      Pattern.compile(WEEKDAY + " " + MONTH + " (?<day>[ \\d]?\\d) " + TIME + " (?<year>\\d{4})");

  private static final DateTimeFormatter WRITER =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US);

  private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59Z");

  private HttpDate() {}

  /**
   * Reads an IMF-fixdate, an RFC 850 date or an asctime date, all as UTC. Second 60 is the start of
   * the next minute. The day's name must be well formed, but is not compared with the date. A day
   * of one digit is read too, as the JDK writes it, and so are {@code UTC} and {@code +0000} for
   * {@code GMT}.
   *
   * @param now places a two-digit year: the latest one that is at most 50 years ahead
   * @return empty if the text is none of the three forms, or names no day or time that exists
   */
  public static Optional<Instant> parse(String text, Instant now) {
    for (Pattern form : List.of(IMF_FIXDATE, RFC_850, ASCTIME)) {
      Matcher date = form.matcher(text);
      if (date.matches()) {
        int year = number(date, "year");
        try {
          return Optional.of(inYear(form.equals(RFC_850) ? fullYear(year, date, now) : year, date));
        } catch (DateTimeException noSuchDayOrTime) {
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Writes an IMF-fixdate. A fraction of a second is dropped, and an instant outside the years 0000
   * to 9999 becomes the nearest one inside.
   */
  public static String format(Instant instant) {
    return WRITER.format(withFourDigitYear(instant));
  }

  private static int fullYear(int lastDigits, Matcher date, Instant now) {
    LocalDateTime horizon = withFourDigitYear(now).plusYears(50);
    int year = horizon.getYear() - Math.floorMod(horizon.getYear() - lastDigits, 100);
    // Compared within one leap year, since 29 February may exist in only one of two centuries.
    boolean laterInTheYear = inYear(2000, date).isAfter(horizon.withYear(2000).toInstant(UTC));
    return year == horizon.getYear() && laterInTheYear ? year - 100 : year;
  }

  private static Instant inYear(int year, Matcher date) {
    int month = MONTHS.indexOf(date.group("month")) + 1;
    return LocalDateTime.of(
            year, month, number(date, "day"), number(date, "hour"), number(date, "minute"))
        .plusSeconds(number(date, "second"))
        .toInstant(UTC);
  }

  private static int number(Matcher date, String part) {
    return Integer.parseInt(date.group(part).trim());
  }

  private static LocalDateTime withFourDigitYear(Instant instant) {
    Instant inRange = instant.isBefore(FIRST) ? FIRST : instant.isAfter(LAST) ? LAST : instant;
    return LocalDateTime.ofInstant(inRange, UTC);
  }
}
