package dev.retrycensus.checker.builtins;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The checks and lenient parsers of text in Commons Lang, Spring, Guava and {@code Objects}, as
 * their documentation defines them. {@link JdkMethods} calls these by name.
 */
public final class CommonText {
  private CommonText() {}

  public static boolean isNull(@Nullable Object value) {
    return value == null;
  }

  public static boolean nonNull(@Nullable Object value) {
    return value != null;
  }

  public static Object requireNonNullElse(@Nullable Object value, Object otherwise) {
    return value == null ? otherwise : value;
  }

  public static boolean isEmpty(@Nullable String text) {
    return text == null || text.isEmpty();
  }

  public static boolean isNullOrEmpty(@Nullable String text) {
    return isEmpty(text);
  }

  public static boolean isNotEmpty(@Nullable String text) {
    return !isEmpty(text);
  }

  public static boolean hasLength(@Nullable String text) {
    return !isEmpty(text);
  }

  public static boolean isBlank(@Nullable String text) {
    return text == null || text.isBlank();
  }

  public static boolean isNotBlank(@Nullable String text) {
    return !isBlank(text);
  }

  public static boolean hasText(@Nullable String text) {
    return !isBlank(text);
  }

  public static boolean isNumeric(@Nullable String text) {
    return text != null && !text.isEmpty() && text.chars().allMatch(Character::isDigit);
  }

  public static boolean isDigits(@Nullable String text) {
    return isNumeric(text);
  }

  public static boolean isParsable(@Nullable String text) {
    return text != null && text.matches("-?\\d*\\.?\\d+");
  }

  public static @Nullable String trim(@Nullable String text) {
    return text == null ? null : text.trim();
  }

  public static String trimToEmpty(@Nullable String text) {
    return nullToEmpty(text).trim();
  }

  public static @Nullable String trimToNull(@Nullable String text) {
    return trimToEmpty(text).isEmpty() ? null : trim(text);
  }

  public static String nullToEmpty(@Nullable String text) {
    return text == null ? "" : text;
  }

  public static long toLong(@Nullable String text) {
    return toLong(text, 0);
  }

  public static long toLong(@Nullable String text, long otherwise) {
    Long number = text == null ? null : CommonMath.tryParse(text);
    return number == null ? otherwise : number;
  }

  public static int toInt(@Nullable String text) {
    return toInt(text, 0);
  }

  public static int toInt(@Nullable String text, int otherwise) {
    long number = toLong(text, otherwise);
    return number == (int) number ? (int) number : otherwise;
  }

  public static BigDecimal newBigDecimal(String text) {
    return new BigDecimal(text);
  }

  public static BigInteger newBigInteger(String text) {
    return new BigInteger(text);
  }
}
