package dev.retrycensus.checker.builtins;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Guava's integer arithmetic and Java 21's {@code Math.clamp}, as their documentation defines them.
 * {@link JdkMethods} calls these by name.
 */
public final class CommonMath {
  private CommonMath() {}

  public static int clamp(long value, int min, int max) {
    return (int) clamp(value, (long) min, (long) max);
  }

  public static long clamp(long value, long min, long max) {
    if (min > max) {
      throw new IllegalArgumentException(min + " > " + max);
    }
    return Math.max(min, Math.min(value, max));
  }

  public static double clamp(double value, double min, double max) {
    return Math.max(min, Math.min(value, max));
  }

  public static long constrainToRange(long value, long min, long max) {
    return clamp(value, min, max);
  }

  public static @Nullable Long tryParse(String text) {
    return text.matches("-?\\d{1,18}") ? Long.valueOf(text) : null;
  }

  public static int saturatedCast(long value) {
    return clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  public static int checkedCast(long value) {
    return Math.toIntExact(value);
  }

  public static int saturatedAdd(int a, int b) {
    return saturatedCast((long) a + b);
  }

  public static long saturatedAdd(long a, long b) {
    return saturated(BigInteger.valueOf(a).add(BigInteger.valueOf(b)));
  }

  public static int saturatedMultiply(int a, int b) {
    return saturatedCast((long) a * b);
  }

  public static long saturatedMultiply(long a, long b) {
    return saturated(BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)));
  }

  public static long saturatedPow(long base, int exponent) {
    return saturated(power(base, exponent));
  }

  public static long checkedAdd(long a, long b) {
    return Math.addExact(a, b);
  }

  public static long checkedMultiply(long a, long b) {
    return Math.multiplyExact(a, b);
  }

  public static long checkedPow(long base, int exponent) {
    return power(base, exponent).longValueExact();
  }

  public static int pow(int base, int exponent) {
    return (int) pow((long) base, exponent);
  }

  public static long pow(long base, int exponent) {
    return BigInteger.valueOf(base)
        .modPow(BigInteger.valueOf(natural(exponent)), BigInteger.ONE.shiftLeft(Long.SIZE))
        .longValue();
  }

  /** Exact while it fits a long; beyond, only as large as it takes to show that it does not. */
  private static BigInteger power(long base, int exponent) {
    return BigInteger.valueOf(base).pow(Math.min(natural(exponent), Long.SIZE + exponent % 2));
  }

  private static int natural(int exponent) {
    if (exponent < 0) {
      throw new IllegalArgumentException("the exponent is " + exponent);
    }
    return exponent;
  }

  private static long saturated(BigInteger exact) {
    return exact
        .max(BigInteger.valueOf(Long.MIN_VALUE))
        .min(BigInteger.valueOf(Long.MAX_VALUE))
        .longValue();
  }
}
