package dev.retrycensus.checker.words;

import java.util.Set;
import java.util.regex.Pattern;

/** What the name of a type says about its values. */
public final class TypeNames {
  private static final Set<String> WHOLE = Words.set("int long short byte Integer Long Short Byte");
  private static final Set<String> FRACTIONAL = Words.set("double float Double Float");
  private static final Set<String> FINAL = Words.set("String Duration Instant TimeUnit");
  private static final Set<String> GENERAL =
      Words.set(
          "Object Number CharSequence Comparable Serializable TemporalAmount Temporal TemporalUnit");
  private static final Set<String> NUMBER_HOLDERS =
      Words.set(
          "Long Integer Double AtomicLong AtomicInteger BigDecimal BigInteger Date Timestamp Pair ImmutablePair Tuple Tuple2");

  /** A word of a type that can hold or yield an amount. */
  private static final Set<String> AMOUNT_WORDS =
      Words.set(
          "var object number long int integer short float double decimal instant date timestamp calendar period amount pair tuple");

  private static final Set<String> HEADER_WORDS =
      Words.set("string sequence header schedule matcher");
  private static final Set<String> COLLECTIONS =
      Words.set("collection list set map queue deque stack cache local adder");
  private static final Pattern NOT_IN_NAME = Pattern.compile("\\P{javaJavaIdentifierPart}+");

  private static final Set<String> WORK = Words.set("callable runnable supplier function");

  private static final Set<String> TASKS =
      Words.set("task action operation execution command call callback block work attempt");

  private TypeNames() {}

  /** A primitive number, or its box. */
  public static boolean isNumber(String type) {
    return WHOLE.contains(type) || FRACTIONAL.contains(type);
  }

  public static boolean isBoolean(String type) {
    return type.equalsIgnoreCase("boolean");
  }

  /** One name for the types that can stand for each other; empty for one that may have subtypes. */
  public static String category(String type) {
    return isNumber(type)
        ? "number"
        : isBoolean(type) ? "boolean" : FINAL.contains(type) ? type : "";
  }

  /** A lone letter is a type variable. */
  public static boolean takesAnything(String type) {
    return type.length() < 2 || GENERAL.contains(type);
  }

  /** Whether a construction of this type stands for the number that it is given. */
  public static boolean wrapsNumber(String type) {
    return NUMBER_HOLDERS.contains(type) || Names.timing(type).atLeast(Timing.TIME);
  }

  /** False for a type such as {@code String} or {@code List<Call>}; true for an unknown one. */
  public static boolean mayHoldAmount(String type) {
    return type.isEmpty() || NOT_IN_NAME.splitAsStream(type).anyMatch(TypeNames::suggestsAmount);
  }

  /** As {@link #mayHoldAmount}, for one name in a type. */
  public static boolean suggestsAmount(String name) {
    Words words = Words.of(name);
    return words.hasAny(AMOUNT_WORDS)
        || words.all().stream().anyMatch(word -> word.length() == 1)
        || Names.timing(name).atLeast(Timing.TIME)
        || Names.speaksOfRetry(name);
  }

  /** Text, a header, or what the model or a pattern makes of one. */
  public static boolean mayHoldHeader(String type) {
    return Words.of(type).hasAny(HEADER_WORDS);
  }

  public static boolean isCollection(String type) {
    return Words.of(type.replaceFirst("<.*", "")).hasAny(COLLECTIONS);
  }

  /** {@code LongConsumer}: an object that is there to be handed a value. */
  public static boolean isCallback(String type) {
    return type.contains("Consumer");
  }

  /** {@code Long} in {@code Map<String, Long>}, {@code long} in {@code long[]}. */
  static String lastName(String type) {
    int end = type.length();
    while (end > 0 && !Character.isJavaIdentifierPart(type.charAt(end - 1))) {
      end--;
    }
    int start = end;
    while (start > 0 && Character.isJavaIdentifierPart(type.charAt(start - 1))) {
      start--;
    }
    return type.substring(start, end);
  }

  /** A number or a time, or an atomic, an array or a list of them. */
  public static boolean isAmount(String type) {
    String last = lastName(type);
    return isNumber(last.replace("Atomic", ""))
        || last.equals("Duration")
        || last.equals("Instant")
        || last.equals("TimeValue")
        || last.equals("var");
  }

  /** An amount, a flag, a text, a unit, or an Optional. */
  public static boolean holdsSetting(String type) {
    return isAmount(type)
        || isBoolean(type.replace("Atomic", ""))
        || FINAL.contains(type)
        || type.startsWith("Optional")
        || type.equals("ChronoUnit");
  }

  public static boolean isException(String type) {
    return type.endsWith("Exception") || type.endsWith("Error") || type.equals("Throwable");
  }

  /** {@code Callable}, {@code CheckedSupplier}: an object that is there to be run. */
  public static boolean isWork(String type) {
    return isCallback(type) || Words.of(type.replaceFirst("<.*", "")).hasAny(WORK);
  }

  /** {@code Predicate}, {@code Class}: what tells a retry which failures to take. */
  public static boolean testsFailure(String type) {
    return type.endsWith("Predicate") || type.startsWith("Class");
  }

  /** {@code Execution}, {@code Operation}: a team's own name for what is there to be run. */
  public static boolean isTask(String type) {
    return TASKS.contains(Words.of(type).last());
  }

  /** {@code LongSupplier}, {@code IntUnaryOperator}: a function whose result is a number. */
  public static boolean givesAmount(String type) {
    return type.matches(
        "(Int|Long|Double)(Supplier|\\w+Operator)|\\w*To(Int|Long|Double)\\w*Function");
  }

  public static boolean isPointInTime(String type) {
    return lastName(type).matches("Instant|Date|Timestamp|(Local|Zoned|Offset)DateTime");
  }
}
