package dev.retrycensus.conformance.trace;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One event of a trace, such as {@code ["delta", 5]}. Arguments count from zero, after the name. An
 * accessor throws {@link IllegalArgumentException} if its argument is of another type.
 */
public final class Event {
  static final Pattern AMOUNT = Pattern.compile("[0-9]{1,30}(\\.[0-9]{1,30})?");

  private final String name;
  private final List<@Nullable Object> arguments;

  /** Each argument is a Long, a String, a Boolean or null, unless the trace is malformed. */
  Event(String name, @Nullable Object... arguments) {
    this.name = name;
    this.arguments = Arrays.asList(arguments);
  }

  /** Returns the event's name. */
  public String name() {
    return name;
  }

  /** Returns whether an argument is null, as a response's date or a request's key may be. */
  public boolean isNull(int index) {
    return arguments.get(index) == null;
  }

  /** Returns a whole number of seconds. */
  public long number(int index) {
    if (arguments.get(index) instanceof Long number) {
      return number;
    }
    throw mustBe(index, "a whole number");
  }

  /** Returns a string. */
  public String text(int index) {
    if (arguments.get(index) instanceof String text) {
      return text;
    }
    throw mustBe(index, "a string");
  }

  /** Returns true or false. */
  public boolean flag(int index) {
    if (arguments.get(index) instanceof Boolean flag) {
      return flag;
    }
    throw mustBe(index, "true or false");
  }

  /** Returns an exact decimal, which travels as a string. */
  public BigDecimal amount(int index) {
    if (arguments.get(index) instanceof String text && AMOUNT.matcher(text).matches()) {
      return new BigDecimal(text);
    }
    throw mustBe(index, "a decimal in a string, such as \"12.50\"");
  }

  Duration duration(int index) {
    if (number(index) < 0) {
      throw mustBe(index, "zero or more");
    }
    return Duration.ofSeconds(number(index));
  }

  List<@Nullable Object> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  Event with(int index, @Nullable Object argument) {
    @Nullable Object[] changed = arguments.toArray(new Object[0]);
    changed[index] = argument;
    return new Event(name, changed);
  }

  IllegalArgumentException mustBe(int index, String what) {
    return new IllegalArgumentException(
        "argument "
            + (index + 1)
            + " must be "
            + what
            + ", but is "
            + Json.write(arguments.get(index)));
  }

  /** Returns the event as JSON. */
  @Override
  public String toString() {
    List<@Nullable Object> parts = new ArrayList<>(arguments);
    parts.add(0, name);
    return Json.write(parts);
  }
}
