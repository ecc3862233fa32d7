package dev.retrycensus.conformance.wire;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.regex.Pattern;

/** The wording that rules and reports share. */
final class Text {
  private static final int MAX_QUOTED = 200;

  /** What a terminal would obey, and what XML cannot hold. */
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

  private Text() {}

  static String seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).setScale(2, RoundingMode.HALF_UP) + " s";
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Makes a client's text into one short line that is safe to print. */
  static String quote(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    String cut = line.length() <= MAX_QUOTED ? line : line.substring(0, MAX_QUOTED) + "...";
    return UNPRINTABLE.matcher(cut).replaceAll("?");
  }
}
