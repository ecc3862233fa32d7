package dev.retrycensus.checker.builtins;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Regular expressions from the scanned tree. One can take for ever on a short text, so each is
 * refused past a size, and stopped past a number of steps. {@link JdkMethods} calls these by name.
 */
public final class TextPatterns {
  private static final int MOST_READS = 10_000;
  private static final int MOST_WAYS = 4_096;

  /** What lets a pattern work without reading: an alternative, a repeated group, a count. */
  private static final Pattern FORK = Pattern.compile("\\||\\)[*+?]|\\{(\\d{1,10})");

  /** The pattern is too much work to follow. */
  static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooCostly() {
      super(null, null, false, false);
    }
  }

  private static final class CountedText implements CharSequence {
    private final String text;
    private int reads;

    CountedText(String text) {
      this.text = Objects.requireNonNull(text);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      if (++reads > MOST_READS) {
        throw new TooCostly();
      }
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private TextPatterns() {}

  public static Pattern compile(String regex) {
    double ways =
        FORK.matcher(regex)
            .results()
            .mapToDouble(
                fork -> fork.group(1) == null ? 2 : Math.max(1, Double.parseDouble(fork.group(1))))
            .reduce(1, (a, b) -> a * b);
    if (ways > MOST_WAYS
        || regex.matches(
            "(?s).*\\(\\?[a-zA-Z]*x.*")) { // With comments allowed, a count can hide among spaces.
      throw new TooCostly();
    }
    return Pattern.compile(regex);
  }

  public static Matcher matcher(Pattern pattern, String text) {
    return pattern.matcher(new CountedText(text));
  }

  public static boolean matches(String text, String regex) {
    return matcher(compile(regex), text).matches();
  }

  public static String replaceAll(String text, String regex, String replacement) {
    return matcher(compile(regex), text).replaceAll(replacement);
  }

  public static String replaceFirst(String text, String regex, String replacement) {
    return matcher(compile(regex), text).replaceFirst(replacement);
  }

  public static List<String> split(String text, String regex) {
    return List.of(compile(regex).split(new CountedText(text), 0));
  }
}
