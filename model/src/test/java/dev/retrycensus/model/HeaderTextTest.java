package dev.retrycensus.model;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTextTest {
  @Nested
  class InUtc extends Rules {
    InUtc() {
      super("UTC", "en-US");
    }
  }

  @Nested
  class InTokyoInTurkish extends Rules {
    InTokyoInTurkish() {
      super("Asia/Tokyo", "tr-TR");
    }
  }

  @Nested
  class InTokyoInArabic extends Rules {
    InTokyoInArabic() {
      super("Asia/Tokyo", "ar-EG-u-nu-arab");
    }
  }

  abstract static class Rules {
    private static final Instant WALL = Instant.parse("1994-11-06T08:49:00Z");
    private static final String IN_37_SECONDS = "Retry-After:Sun, 06 Nov 1994 08:49:37 GMT";
    private static final String TEN_SECONDS_AHEAD = "Date:Sun, 06 Nov 1994 08:49:10 GMT";

    private final TimeZone originalZone = TimeZone.getDefault();
    private final Locale originalLocale = Locale.getDefault();
    private final String zone;
    private final String language;

    Rules(String zone, String language) {
      this.zone = zone;
      this.language = language;
    }

    @BeforeEach
    void travel() {
      TimeZone.setDefault(TimeZone.getTimeZone(zone));
      Locale.setDefault(Locale.forLanguageTag(language));
    }

    @AfterEach
    void comeBack() {
      TimeZone.setDefault(originalZone);
      Locale.setDefault(originalLocale);
    }

    private static Schedule read(String... lines) {
      Map<String, List<String>> headers = new LinkedHashMap<>();
      for (String line : lines) {
        String[] field = line.split(":", 2);
        headers.computeIfAbsent(field[0], name -> new ArrayList<>()).add(field[1]);
      }
      return RetryAfter.read(headers, WALL).schedule();
    }

    private static Schedule waitOf(long seconds) {
      return new Schedule.Wait(ofSeconds(seconds));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
        0                                | 0
        120                              | 120
        000000000000000000000000007      | 7
        ' \t120\t '                      | 120
        2147483648                       | 2147483648
        9999999999                       | 9999999999
        99999999999999999999             | 9223372036854775807
        Sun, 06 Nov 1994 08:49:37 GMT    | 37
        ' Sun, 06 Nov 1994 08:49:37 GMT' | 37
        Sunday, 06-Nov-94 08:49:37 GMT   | 37
        Sun Nov  6 08:49:37 1994         | 37
        Sun Nov 06 08:49:37 1994         | 37
        Sun, 6 Nov 1994 08:49:37 GMT     | 37
        Sun, 06 Nov 1994 08:49:37 UTC    | 37
        Sun, 06 Nov 1994 08:49:37 +0000  | 37
        Sunday, 6-Nov-94 08:49:37 UTC    | 37
        Sun Nov 6 08:49:37 1994          | 37
        Wed Nov 16 08:49:00 1994         | 864000
        Sun, 06 Nov 1994 08:49:60 GMT    | 60
        Mon, 06 Nov 1994 08:49:37 GMT    | 37
        Sat, 05 Nov 1994 08:49:37 GMT    | 0
        """)
    void valid(String value, long seconds) {
      assertThat(read("Retry-After:" + value)).isEqualTo(waitOf(seconds));
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "",
          "-1",
          "+3",
          "1.5",
          "299.997",
          "1e3",
          "soon",
          "1 2",
          "١٢٠",
          "１２",
          "5\n",
          "\u00a05",
          "1994-11-06T08:49:37Z",
          "Sun, 31 Nov 1994 08:49:37 GMT",
          "Sun, 06 Nov 1994 24:00:00 GMT",
          "Sun, 06 Nov 1994 08:60:00 GMT",
          "Sun, 06 Nov 1994 08:49:61 GMT",
          "Sun, 06 Nov 1994 08:49:37 JST",
          "Sun, 06 Nov 1994 08:49:37 +0100",
          "sun, 06 nov 1994 08:49:37 gmt",
          "Son, 06 Nov 1994 08:49:37 GMT",
          "Sun, ٠٦ Nov 1994 08:49:37 GMT",
          "Sun, 006 Nov 1994 08:49:37 GMT"
        })
    void invalid(String value) {
      assertThat(read("Retry-After:" + value)).isEqualTo(new Schedule.Invalid(value));
    }

    @Test
    void aBlankValueIsInvalidAndAnAbsentOneMissing() {
      assertThat(read("Retry-After: \t")).isEqualTo(new Schedule.Invalid(""));
      assertThat(read(TEN_SECONDS_AHEAD)).isEqualTo(new Schedule.Missing());
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
        0                             | 120
        5                             | 5
        5                             | ''
        soon                          | 5
        5                             | Sun, 06 Nov 1994 08:49:37 GMT
        Sun Nov  6 08:49:37 1994      | 5
        Sun, 06 Nov 1994 08:49:37 GMT | Sunday, 06-Nov-94 08:49:37 GMT
        """)
    void repeatedAndJoinedFieldsAreAmbiguous(String first, String second) {
      assertThat(
              List.of(
                  read("Retry-After:" + first, "Retry-After:" + second),
                  read("Retry-After:" + first, "retry-after:" + second),
                  read("Retry-After:" + first + "," + second),
                  read("Retry-After:" + first + ", " + second)))
          .containsOnly(new Schedule.Ambiguous());
    }

    @Test
    void namesMatchInAnyCase() {
      assertThat(
              read(
                  "RETRY-AFTER:Sun Nov  6 08:49:37 1994", "date:Sun Nov  6 08:49:10 1994", "aGE:7"))
          .isEqualTo(waitOf(20));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
        7                    | 20
        ' 7 , 9'             | 20
        -7                   | 27
        7.0                  | 27
        old, 7               | 27
        99999999999999999999 | 0
        """)
    void ageIsTheFirstMemberIfThatIsANumber(String age, long seconds) {
      assertThat(read(IN_37_SECONDS, TEN_SECONDS_AHEAD, "Age:" + age, "Age:1"))
          .isEqualTo(waitOf(seconds));
    }

    @Test
    void anInvalidOrRepeatedDateIsAbsentAndTakesAgeWithIt() {
      assertThat(read(IN_37_SECONDS, TEN_SECONDS_AHEAD)).isEqualTo(waitOf(27));
      assertThat(read(IN_37_SECONDS, "Age:7")).isEqualTo(waitOf(37));
      assertThat(read(IN_37_SECONDS, "Date:today", "Age:7")).isEqualTo(waitOf(37));
      assertThat(read(IN_37_SECONDS, TEN_SECONDS_AHEAD, TEN_SECONDS_AHEAD)).isEqualTo(waitOf(37));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
        2030-06-01T12:00:00Z | Saturday, 01-Jun-80 12:00:00 GMT | 2080-06-01T12:00:00Z
        2030-06-01T12:00:00Z | Sunday, 01-Jun-80 12:00:01 GMT   | 1980-06-01T12:00:01Z
        2030-06-01T12:00:00Z | Sunday, 31-Dec-79 23:59:59 GMT   | 2079-12-31T23:59:59Z
        2030-06-01T12:00:00Z | Thursday, 01-Jan-81 00:00:00 GMT | 1981-01-01T00:00:00Z
        2099-12-31T23:59:59Z | Friday, 01-Jan-00 00:00:00 GMT   | 2100-01-01T00:00:00Z
        2050-01-01T00:00:00Z | Tuesday, 29-Feb-00 00:00:00 GMT  | 2000-02-29T00:00:00Z
        2030-06-01T12:00:00Z | Sat, 31 Dec 2016 23:59:60 GMT    | 2017-01-01T00:00:00Z
        """)
    void theFiftyYearWindowMoves(Instant now, String text, Instant expected) {
      assertThat(HttpDate.parse(text, now)).contains(expected);
    }

    @Test
    void theServersClockPlacesATwoDigitYear() {
      assertThat(
              read(
                  "Date:Thu, 01 Jan 2060 00:00:00 GMT",
                  "Retry-After:Thursday, 01-Jan-60 00:00:03 GMT"))
          .isEqualTo(waitOf(3));
    }

    @Test
    void readsTheHeadersOfBothJdkClients() {
      Map<String, List<String>> headers = new HashMap<>(Map.of("retry-after", List.of("3")));
      assertThat(RetryAfter.read(HttpHeaders.of(headers, (name, value) -> true), WALL).schedule())
          .isEqualTo(waitOf(3));
      headers.put(null, List.of("HTTP/1.1 503 Service Unavailable"));
      assertThat(RetryAfter.read(headers, WALL).schedule()).isEqualTo(waitOf(3));
    }

    @Test
    void writesSecondsAndImfFixdateRoundedUp() {
      assertThat(RetryAfter.format(ofSeconds(121))).isEqualTo("121");
      assertThat(RetryAfter.format(ofMillis(299_997))).isEqualTo("300");
      assertThat(RetryAfter.format(ofNanos(1))).isEqualTo("1");
      assertThat(RetryAfter.format(WALL)).isEqualTo("Sun, 06 Nov 1994 08:49:00 GMT");
      assertThat(RetryAfter.format(WALL.plusNanos(1))).isEqualTo("Sun, 06 Nov 1994 08:49:01 GMT");
      assertThat(HttpDate.format(WALL.plusMillis(999))).isEqualTo("Sun, 06 Nov 1994 08:49:00 GMT");
    }

    @Test
    void writingSaturates() {
      assertThat(RetryAfter.format(Durations.FOREVER)).isEqualTo("9223372036854775807");
      assertThat(RetryAfter.format(Instant.MAX)).isEqualTo("Fri, 31 Dec 9999 23:59:59 GMT");
      assertThat(RetryAfter.format(Instant.MIN)).isEqualTo("Sat, 01 Jan 0000 00:00:00 GMT");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"soon, 120", "soon, 120 ", "soon, 120 \t", "soon, 120  , 5"})
  void spacesAfterANumberDoNotMakeItTheDayOfADate(String joined) {
    assertThat(RetryAfter.read(Map.of("Retry-After", List.of(joined)), Instant.EPOCH).schedule())
        .isEqualTo(new Schedule.Ambiguous());
  }
}
