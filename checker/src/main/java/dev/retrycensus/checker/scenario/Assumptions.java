package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that a user gave to operands, which of them were asked for, and the way that a run is
 * to come.
 */
public final class Assumptions {
  private static final Pattern TIME = Pattern.compile("(\\d{1,15}) ?(ns|us|ms|s|m|min|h|d)");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+[lL]?");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d*\\.?\\d+([eE]-?\\d+)?[dD]?");

  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Set<String> used;

  private final Map<String, String> given;

  private final CallPath path;

  public Assumptions(Map<String, String> given) {
    this(given, CallPath.ANY, new HashSet<>());
  }

  private Assumptions(Map<String, String> given, CallPath path, Set<String> used) {
    this.given = given;
    this.path = path;
    this.used = used;
    given.forEach((name, text) -> values.put(name.strip(), parse(name, text.strip())));
  }

  public static Assumptions none() {
    return new Assumptions(Map.of());
  }

  /** As the user typed them, for settings that a library reads by their keys. */
  public Map<String, String> asGiven() {
    return given;
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** With one more value. */
  Assumptions trying(String name, long value) {
    Map<String, String> more = new LinkedHashMap<>(given);
    more.put(name, Long.toString(value));
    return new Assumptions(more, path, new HashSet<>());
  }

  /** The same values, for the one retry that comes this way. */
  public Assumptions through(CallPath way) {
    return new Assumptions(given, way, used);
  }

  CallPath path() {
    return path;
  }

  /** {@code type} is the declared one of what has this name; empty if that is not known. */
  Optional<Object> valueOf(String name, String type) {
    Object value = values.get(name);
    if (value == null) {
      return Optional.empty();
    }
    used.add(name);
    return Optional.of(as(type, name, value));
  }

  /**
   * Refuses a name that no run asked for, and without which {@code scheduleWith} gives the same.
   */
  public void requireUsed(
      Optional<Schedule> schedule, Function<Assumptions, Optional<Schedule>> scheduleWith) {
    for (String name : given.keySet()) {
      Map<String, String> others = new LinkedHashMap<>(given);
      others.remove(name);
      if (!used.contains(name.strip())
          && scheduleWith.apply(new Assumptions(others)).equals(schedule)) {
        throw refused(
            name,
            schedule
                .map(found -> "the schedule has no such setting" + settingsOf(found))
                .orElse("this site has no schedule"));
      }
    }
  }

  private static String settingsOf(Schedule schedule) {
    List<String> known =
        Stream.concat(
                schedule.restsOn().stream().map(Schedule.Input::text), schedule.lacks().stream())
            .toList();
    return known.isEmpty() ? "" : " (" + String.join("; ", known) + ")";
  }

  private static Object as(String type, String name, Object value) {
    boolean numeric = TypeNames.isNumber(type.replace("Atomic", ""));
    if (value instanceof Duration time && numeric) {
      TimeUnit unit = Units.inName(name);
      if (unit == null) {
        throw refused(name, "it is a " + type + " whose name states no unit; give a number");
      }
      return as(type, name, unit.convert(time));
    }
    if (!(value instanceof Number number)) {
      return value;
    }
    if (type.equals("Duration")) {
      throw refused(name, "it is a Duration; give a unit, as in " + number + "ms");
    }
    Number converted = Arithmetic.convert(number, type, lost -> {});
    if (Arithmetic.isWhole(converted) && Arithmetic.compare(converted, number) != 0) {
      throw refused(name, number + " does not fit its type, " + type);
    }
    return converted;
  }

  private static Object parse(String name, String text) {
    String plain = text.replace("_", "");
    Matcher time = TIME.matcher(plain);
    try {
      if (time.matches()) {
        return Duration.of(Long.parseLong(time.group(1)), unit(time.group(2)));
      }
      if (WHOLE.matcher(plain).matches()) {
        long whole = Long.parseLong(plain.replaceFirst("[lL]", ""));
        boolean isInt = whole == (int) whole && Character.isDigit(plain.charAt(plain.length() - 1));
        return isInt ? (Object) (int) whole : (Object) whole;
      }
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      throw refused(name, text + " is too large");
    }
    if (DECIMAL.matcher(plain).matches()) {
      return Double.parseDouble(plain);
    }
    if (plain.matches("true|false")) {
      return Boolean.valueOf(plain);
    }
    throw refused(
        name, "'" + text + "' is no number (60, 60L, 1.5), time (500ms, 30min), true or false");
  }

  private static ChronoUnit unit(String suffix) {
    return switch (suffix) {
      case "ns" -> ChronoUnit.NANOS;
      case "us" -> ChronoUnit.MICROS;
      case "ms" -> ChronoUnit.MILLIS;
      case "s" -> ChronoUnit.SECONDS;
      case "h" -> ChronoUnit.HOURS;
      case "d" -> ChronoUnit.DAYS;
      default -> ChronoUnit.MINUTES;
    };
  }

  static NoVerdictException refused(String name, String why) {
    return new NoVerdictException("--assume " + name + ": " + why);
  }
}
