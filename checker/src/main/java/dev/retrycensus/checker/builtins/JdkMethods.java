package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.model.RetryAfter;
import dev.retrycensus.model.Schedule;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the JDK's own pure methods on numbers, times and text. Their arguments come from the
 * scanned tree, so only those on a fixed list are called, and only on small values.
 */
public final class JdkMethods {
  private static final int LONGEST_TEXT = 1_000;
  private static final int MOST_BITS = 4_096;

  private static final String BOX =
      "valueOf parseInt parseLong parseDouble parseFloat parseBoolean decode min max sum compare compareTo equals signum intValue longValue doubleValue floatValue booleanValue toString isNaN isInfinite isFinite numberOfLeadingZeros highestOneBit bitCount";
  private static final String BIG =
      "valueOf add subtract multiply divide min max abs negate pow shiftLeft shiftRight compareTo equals signum bitLength intValue longValue doubleValue intValueExact longValueExact";
  private static final String POINT =
      "plus minus plusNanos plusMillis plusSeconds plusMinutes plusHours plusDays minusNanos minusMillis minusSeconds minusMinutes minusHours minusDays isBefore isAfter compareTo equals until parse from toInstant toEpochMilli toEpochSecond getEpochSecond atZone atOffset ofInstant ofEpochMilli ofEpochSecond format";

  /**
   * The methods that may be called, by class and name. Wherever such a name stands, it computes.
   */
  private static final Map<Class<?>, Set<String>> ARITHMETIC =
      Map.ofEntries(
          allow(
              Math.class,
              "min max abs pow exp expm1 scalb log log10 log1p sqrt cbrt floor ceil rint round signum floorDiv floorMod toIntExact addExact subtractExact multiplyExact incrementExact"),
          allow(Integer.class, BOX),
          allow(Long.class, BOX),
          allow(Double.class, BOX),
          allow(Float.class, BOX),
          allow(Boolean.class, BOX),
          allow(BigInteger.class, BIG),
          allow(BigDecimal.class, BIG),
          allow(
              Duration.class,
              POINT
                  + " of ofNanos ofMillis ofSeconds ofMinutes ofHours ofDays between multipliedBy dividedBy negated abs isZero isNegative getSeconds getNano toNanos toMillis toSeconds toMinutes toHours toDays toMillisPart toSecondsPart"),
          allow(Instant.class, POINT),
          allow(ZonedDateTime.class, POINT),
          allow(OffsetDateTime.class, POINT),
          allow(LocalDateTime.class, POINT),
          allow(
              TimeUnit.class,
              "convert toNanos toMicros toMillis toSeconds toMinutes toHours toDays toChronoUnit valueOf"),
          allow(ChronoUnit.class, "between getDuration"),
          allow(ZoneOffset.class, "of"),
          allow(
              String.class,
              "valueOf trim strip isEmpty isBlank length equals equalsIgnoreCase contains startsWith endsWith indexOf charAt substring toString"),
          allow(
              CommonMath.class,
              "clamp constrainToRange saturatedAdd saturatedMultiply saturatedPow saturatedCast checkedAdd checkedMultiply checkedPow checkedCast pow"));

  /** More that may be called. On any other class, their names may well mean work. */
  private static final Map<Class<?>, Set<String>> PARSING =
      Map.ofEntries(
          allow(String.class, "toLowerCase toUpperCase replace lastIndexOf subSequence"),
          allow(Character.class, "isDigit isLetter"),
          allow(Long.class, "parseUnsignedLong"),
          allow(Integer.class, "parseUnsignedInt"),
          allow(ZonedDateTime.class, "withZoneSameInstant toLocalDateTime toOffsetDateTime"),
          allow(Date.class, "getTime toInstant before after compareTo from"),
          allow(DateTimeFormatter.class, "ofPattern parse format withZone withLocale"),
          allow(
              DateTimeFormatterBuilder.class,
              "parseLenient parseStrict parseCaseInsensitive parseCaseSensitive appendPattern toFormatter"),
          allow(SimpleDateFormat.class, "parse format"),
          allow(Locale.class, ""),
          allow(ZoneId.class, "of"),
          allow(Matcher.class, "matches find lookingAt group"),
          allow(RetryAfter.class, "schedule advanceTo format"),
          allow(Schedule.Wait.class, "remaining"),
          allow(Schedule.AboveCeiling.class, "remaining"),
          allow(CommonMath.class, "tryParse"),
          allow(
              CommonText.class,
              "isNull nonNull requireNonNullElse isEmpty isNullOrEmpty isNotEmpty hasLength isBlank isNotBlank hasText isNumeric isDigits isParsable trim trimToEmpty trimToNull nullToEmpty toLong toInt newBigDecimal newBigInteger"),
          allow(
              CommonTimes.class,
              "of ofMilliseconds ofSeconds ofMinutes toMilliseconds getDuration getTimeUnit isPositive isNonNegative parseStandardDate parseDate parseHttpDate ofPattern toFormatter newDate newSimpleDateFormat"),
          allow(TextPatterns.class, "compile matcher matches replaceAll replaceFirst split"));

  /** Classes whose static methods are tried first, with the receiver as the first argument. */
  private static final Map<Class<?>, Class<?>> STAND_INS =
      Map.of(
          String.class,
          TextPatterns.class,
          Pattern.class,
          TextPatterns.class,
          Duration.class,
          CommonTimes.class,
          DateTimeFormatter.class,
          CommonTimes.class,
          DateTimeFormatterBuilder.class,
          CommonTimes.class);

  /** A parameter's type fits before those that follow it. */
  private static final List<Class<?>> WIDENING =
      List.of(int.class, long.class, float.class, double.class);

  private static final List<Class<?>> BOXES =
      List.of(Integer.class, Long.class, Float.class, Double.class);
  private static final Map<String, Class<?>> BY_NAME = new HashMap<>();
  private static final Set<String> METHOD_NAMES = new HashSet<>();
  private static final Map<List<Object>, List<Method>> OVERLOADS = new ConcurrentHashMap<>();

  private static final Map<Class<?>, Map<String, Object>> CONSTANTS = new ConcurrentHashMap<>();

  static {
    PARSING.keySet().forEach(type -> BY_NAME.put(type.getSimpleName(), type));
    BY_NAME.put("Pattern", Pattern.class);
    Words.set("Objects StringUtils Strings TextUtils NumberUtils")
        .forEach(name -> BY_NAME.put(name, CommonText.class));
    Words.set("TimeValue Timeout DateUtils DateFormatter")
        .forEach(name -> BY_NAME.put(name, CommonTimes.class));
    ARITHMETIC.forEach(
        (type, methods) -> {
          BY_NAME.put(type.getSimpleName(), type);
          METHOD_NAMES.addAll(methods);
        });
    BY_NAME.put("StrictMath", Math.class);
    Words.set("LongMath IntMath Longs Ints").forEach(name -> BY_NAME.put(name, CommonMath.class));
  }

  /** What the method threw, as the scanned code would see it. */
  public static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Thrown(@Nullable Throwable cause) {
      super(null, cause, false, false);
    }
  }

  private JdkMethods() {}

  /** Whether the class, by its simple name, has a static method of this name on the list. */
  public static boolean hasStatic(String type, String name) {
    Class<?> owner = BY_NAME.get(type);
    return owner == null
        ? type.equals("Collections") && hasMethod(name)
        : (ARITHMETIC.containsKey(owner) && hasMethod(name)) || allows(owner, name);
  }

  /** As {@link #hasStatic}, and the method is indeed a static one. */
  static boolean isStatic(String type, String name) {
    Class<?> owner = BY_NAME.get(type);
    return owner != null
        && overloads(owner, name).stream().anyMatch(one -> Modifier.isStatic(one.getModifiers()));
  }

  /** Whether the class, or the one that stands in for it, has a method of this name on the list. */
  public static boolean allows(Class<?> owner, String name) {
    return !overloads(owner, name).isEmpty()
        || !overloads(STAND_INS.getOrDefault(owner, owner), name).isEmpty();
  }

  /** Whether a method of this name is on the list, for whatever class. */
  public static boolean mayCall(String name) {
    return hasMethod(name) || PARSING.values().stream().anyMatch(methods -> methods.contains(name));
  }

  /** A pattern or a format, whose value is worth working out though it is no setting. */
  public static boolean isParser(String type) {
    return Words.of(type).has("formatter") || type.contains("DateFormat") || type.equals("Pattern");
  }

  /** Whether a call of this name only computes. */
  public static boolean hasMethod(String name) {
    return METHOD_NAMES.contains(name);
  }

  /** {@code Long.MAX_VALUE}, {@code Duration.ZERO}, {@code SECONDS}; null for any other name. */
  public static @Nullable Object constant(String type, String name) {
    Class<?> owner = BY_NAME.get(type);
    return owner == null
        ? null
        : CONSTANTS.computeIfAbsent(owner, JdkMethods::constantsOf).get(name);
  }

  private static Map<String, Object> constantsOf(Class<?> owner) {
    Map<String, Object> constants = new HashMap<>();
    for (Field field : owner.getFields()) {
      try {
        if (Modifier.isStatic(field.getModifiers())) {
          constants.put(field.getName(), field.get(null));
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError("a public field of a public class: " + field, e);
      }
    }
    return constants;
  }

  /**
   * Null if no method on the list takes these operands.
   *
   * @param type the simple name of a static method's class; empty if the first operand is the
   *     receiver
   * @throws Thrown where the method throws
   */
  public static @Nullable Object call(String type, String name, List<Object> operands) {
    if (operands.isEmpty() || !isSmall(name, operands)) {
      return null;
    }
    Object receiver = type.isEmpty() ? operands.get(0) : null;
    Class<?> owner = receiver == null ? BY_NAME.get(type) : receiver.getClass();
    if (owner == null) {
      return null;
    }
    List<Object> arguments =
        new ArrayList<>(operands.subList(receiver == null ? 0 : 1, operands.size()));
    if (type.equals("LongMath") && arguments.get(0) instanceof Integer narrow) {
      arguments.set(0, narrow.longValue());
    }
    if (type.equals("Pattern") && name.equals("matches")) {
      return call("", name, List.of(operands.get(operands.size() - 1), operands.get(0)));
    }
    Class<?> standIn = name.equals("clamp") ? CommonMath.class : STAND_INS.get(owner);
    Object result = standIn == null ? null : invoke(standIn, name, null, operands);
    return result != null ? result : invoke(owner, name, receiver, arguments);
  }

  private static @Nullable Object invoke(
      Class<?> owner, String name, @Nullable Object receiver, List<Object> arguments) {
    for (Method method : overloads(owner, name)) {
      if ((receiver != null || Modifier.isStatic(method.getModifiers()))
          && takes(method, arguments)) {
        try {
          return Objects.requireNonNullElse(
              method.invoke(
                  receiver,
                  arguments.stream().map(given -> given == Nothing.NULL ? null : given).toArray()),
              Nothing.NULL);
        } catch (InvocationTargetException e) {
          if (e.getCause() instanceof TextPatterns.TooCostly
              || e.getCause() instanceof StackOverflowError) {
            return null;
          }
          throw new Thrown(e.getCause());
        } catch (IllegalAccessException e) {
          throw new LinkageError("a public method of a public class: " + method, e);
        }
      }
    }
    return null;
  }

  private static Map.Entry<Class<?>, Set<String>> allow(Class<?> type, String methods) {
    return Map.entry(type, Words.set(methods));
  }

  private static boolean isSmall(String name, List<Object> operands) {
    boolean enlarges = name.equals("pow") || name.equals("shiftLeft");
    for (Object operand : operands) {
      long bits =
          operand instanceof BigInteger whole
              ? whole.bitLength()
              : operand instanceof BigDecimal decimal
                  ? 4 * (decimal.precision() + Math.abs((long) decimal.scale()))
                  : 0;
      if (bits > MOST_BITS
          || (operand instanceof String text && text.length() > LONGEST_TEXT)
          || (bits > 0
              && enlarges
              && operands.get(operands.size() - 1) instanceof Integer by
              && Math.abs((long) by) > MOST_BITS / 8)) {
        return false;
      }
    }
    return true;
  }

  /** The most specific first, as the compiler would choose. */
  private static List<Method> overloads(Class<?> owner, String name) {
    return OVERLOADS.computeIfAbsent(
        List.of(owner, name),
        key ->
            Stream.of(ARITHMETIC, PARSING)
                    .noneMatch(list -> list.getOrDefault(owner, Set.of()).contains(name))
                ? List.of()
                : Stream.of(owner.getMethods())
                    .filter(method -> method.getName().equals(name) && !method.isBridge())
                    .sorted(
                        Comparator.comparingInt(JdkMethods::width).thenComparing(Method::toString))
                    .toList());
  }

  private static int width(Method method) {
    return Stream.of(method.getParameterTypes())
        .mapToInt(type -> type.isPrimitive() ? WIDENING.indexOf(type) : WIDENING.size())
        .sum();
  }

  private static boolean takes(Method method, List<Object> arguments) {
    if (method.getParameterCount() != arguments.size()) {
      return false;
    }
    Class<?>[] parameters = method.getParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      Object argument = arguments.get(i);
      int box = BOXES.indexOf(argument.getClass());
      boolean widens =
          (box >= 0 && box <= WIDENING.indexOf(parameters[i]))
              || (argument instanceof Character
                  && (parameters[i] == int.class || parameters[i] == char.class))
              || (argument instanceof Boolean && parameters[i] == boolean.class);
      boolean isNull =
          argument == Nothing.NULL && !parameters[i].isPrimitive() && !parameters[i].isArray();
      if (!widens && !isNull && !parameters[i].isInstance(argument)) {
        return false;
      }
    }
    return true;
  }
}
