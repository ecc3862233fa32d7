package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.Set;
import java.util.regex.Pattern;

/** The library methods through which a number travels. The index and the syntax tree share them. */
public final class Conduits {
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
  private static final Set<String> NUMBER_TYPES =
      Words.set(
          "Long Integer Double AtomicLong AtomicInteger BigDecimal BigInteger Date Timestamp"
              + " Pair ImmutablePair Tuple Tuple2");

  /** A word of a type that can hold or yield an amount; a lone letter is a type variable. */
  private static final Set<String> AMOUNT_WORDS =
      Words.set(
          "var object number long int integer short float double decimal instant date timestamp calendar period amount pair tuple");

  private static final Pattern NOT_IN_NAME = Pattern.compile("\\P{javaJavaIdentifierPart}+");

  private static final Set<String> BLOCKING =
      Words.set("poll pollFirst offer tryLock tryAcquire get join");
  private static final Set<String> UNITS =
      Words.set("NANOSECONDS MICROSECONDS MILLISECONDS MILLIS SECONDS MINUTES HOURS DAYS");

  private Conduits() {}

  /** The method keeps its last argument in its receiver. */
  public static boolean stores(String method) {
    return STORES.contains(method);
  }

  /** The method hands its lambda's result to the same lambda again. */
  static boolean iterates(String method) {
    return ITERATES.contains(method);
  }

  /** The method's result is made from its receiver's value. */
  static boolean passesReceiver(String method) {
    return PASSING_GETTERS.contains(method) || PASSING_HEADS.contains(Words.of(method).first());
  }

  /** The argument only picks the result: it is a key or an index. */
  static boolean looksUp(MethodCallExpr call, int index) {
    return index == 0 && call.getNameAsString().matches("get|getOrDefault|remove|charAt");
  }

  static boolean wrapsNumber(String type) {
    return NUMBER_TYPES.contains(type) || Names.timing(type).atLeast(Timing.TIME);
  }

  /** False for a type such as {@code String} or {@code List<Call>}; true for an unknown one. */
  static boolean mayHoldAmount(String type) {
    return type.isEmpty() || NOT_IN_NAME.splitAsStream(type).anyMatch(Conduits::namesAmountType);
  }

  static boolean namesAmountType(String name) {
    Words words = Words.of(name);
    return words.hasAny(AMOUNT_WORDS)
        || words.all().stream().anyMatch(word -> word.length() == 1)
        || Names.timing(name).atLeast(Timing.TIME)
        || Names.speaksOfRetry(name);
  }

  /** The getter that goes with a setter; empty for any other name. */
  public static String getterFor(String method) {
    boolean setter =
        method.length() > 3 && method.startsWith("set") && Character.isUpperCase(method.charAt(3));
    return setter ? "get" + method.substring(3) : "";
  }

  /** The method waits for as long as it is told, when it is given a unit. */
  static boolean blocks(String method) {
    return BLOCKING.contains(method);
  }

  public static boolean isUnit(String name) {
    return UNITS.contains(name);
  }

  /** Whether the argument before this one is a field of a calendar: {@code add(MINUTE, n)}. */
  static boolean followsField(MethodCallExpr call, int index) {
    return index > 0
        && Syntax.nameOf(call.getArgument(index - 1))
            .matches("(MILLI)?SECOND|MINUTE|HOUR(_OF_DAY)?");
  }

  /** Whether the argument after this one is a time unit. */
  public static boolean hasUnit(NodeWithArguments<?> call, int index) {
    if (index + 1 >= call.getArguments().size()) {
      return false;
    }
    Expression next = call.getArgument(index + 1);
    return isUnit(Syntax.nameOf(next));
  }
}
