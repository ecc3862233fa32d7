package dev.retrycensus.checker.words;

import java.util.Set;

/**
 * Library calls whose result is an operand, converted or clamped, or that keep an operand. The
 * token index and the syntax tree share these tables.
 */
public final class PassThroughCalls {
  private static final Set<String> STORES =
      Words.set(
          "set lazySet getAndSet compareAndSet put addAndGet getAndAdd updateAndGet getAndUpdate"
              + " accumulateAndGet getAndAccumulate compute computeIfPresent merge add");
  private static final Set<String> ITERATES =
      Words.set(
          "updateAndGet getAndUpdate accumulateAndGet getAndAccumulate compute computeIfPresent"
              + " merge iterate scan");
  private static final Set<String> PASSING_HEADS =
      Words.set(
          "to as plus minus multiplied multiply divided divide add min max long int double or map"
              + " flat concat zip limit take skip filter boxed iterator next apply collect stream"
              + " update increment for");
  private static final Set<String> PASSING_GETTERS =
      Words.set(
          "get getOrDefault getSeconds getMillis getAsLong getAsInt getAndAdd getAndUpdate"
              + " getAndSet getAndIncrement getFirst getSecond getLeft getRight getT1 getT2"
              + " getValue");

  private static final Set<String> TEXT_HEADS =
      Words.set(
          "get value first find if trim strip replace substring split group schedule advance remaining");
  private static final Set<String> LOOKUPS = Words.set("get getOrDefault remove charAt");
  private static final Set<String> COUNTS =
      Words.set(
          "incrementAndGet getAndIncrement decrementAndGet getAndDecrement increment decrement");
  private static final Set<String> UNWRAPPING =
      Words.set(
          "get longValue intValue doubleValue getSeconds incrementAndGet getAndIncrement"
              + " decrementAndGet getAndDecrement");
  private static final Set<String> KEEPING_COUNT =
      Words.set(
          "min max clamp abs toIntExact valueOf nextInt nextLong log sqrt ceil floor round power"
              + " pow2 square");
  private static final Set<String> ARITHMETIC =
      Words.set(
          "pow scalb exp min max abs sqrt log floor ceil round valueOf multiply add multipliedBy");
  private static final Set<String> BLOCKING =
      Words.set("poll pollFirst offer tryLock tryAcquire get join");

  private static final Set<String> OF_OPTIONAL =
      Words.set(
          "isPresent ifPresent ifPresentOrElse orElse orElseGet orElseThrow or map flatMap filter");
  private static final Set<String> OF_LIST =
      Words.set("get getFirst getLast iterator stream size forEach");

  private PassThroughCalls() {}

  /** The method keeps its last argument in its receiver. */
  public static boolean stores(String method) {
    return STORES.contains(method);
  }

  /** The method hands its lambda's result to the same lambda again. */
  public static boolean iterates(String method) {
    return ITERATES.contains(method);
  }

  /** The method's result is made from its receiver's value, which is a number or else text. */
  public static boolean passesReceiver(String method, boolean ofText) {
    String verb = Words.of(method).first();
    return PASSING_GETTERS.contains(method)
        || PASSING_HEADS.contains(verb)
        || (ofText && TEXT_HEADS.contains(verb));
  }

  /** The method's first argument only picks the result: it is a key or an index. */
  public static boolean looksUp(String method) {
    return LOOKUPS.contains(method);
  }

  /** The method changes the number in its receiver. */
  public static boolean writes(String method) {
    return stores(method) || COUNTS.contains(method);
  }

  /** {@code incrementAndGet}, {@code addAndGet}: the method can add one to its receiver. */
  public static boolean mayStepUp(String method) {
    return writes(method) && (Words.of(method).has("increment") || GrowthWords.adds(method));
  }

  /** Without arguments, the method gives the number in its receiver. */
  public static boolean unwraps(String method) {
    return UNWRAPPING.contains(method) || Units.after("to", method) != null;
  }

  /** The method's result rises with a count among its arguments. */
  public static boolean keepsCount(String method) {
    return KEEPING_COUNT.contains(method);
  }

  /** The method's result depends on its operands alone, and is a number or a time. */
  public static boolean isArithmetic(String method) {
    return ARITHMETIC.contains(method)
        || Units.after("of", method) != null
        || Units.after("to", method) != null;
  }

  /** The method waits for as long as it is told, when it is given a unit. */
  public static boolean blocks(String method) {
    return BLOCKING.contains(method);
  }

  /** The method's last argument is an exponent or an index. */
  public static boolean takesCountLast(String method) {
    return Words.of(method).has("pow")
        || method.equals("scalb")
        || method.equals("get")
        || method.equals("shiftLeft");
  }

  /** A method that an Optional has, and neither a text nor a list. */
  public static boolean isOfOptional(String method) {
    return OF_OPTIONAL.contains(method);
  }

  /** A method that a list has, and no text. */
  public static boolean isOfList(String method) {
    return OF_LIST.contains(method);
  }

  public static boolean makesList(String method) {
    return method.equals("of") || method.equals("asList");
  }

  public static boolean takesLeast(String method) {
    return method.equals("min") || method.equals("minOf");
  }

  /** The method holds its first argument between the other two. */
  public static boolean clampsToRange(String method) {
    return method.equals("clamp") || method.equals("constrainToRange");
  }
}
