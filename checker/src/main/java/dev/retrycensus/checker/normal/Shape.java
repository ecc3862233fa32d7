package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression with no effect and no names of variables. Two are equal if they say the same,
 * wherever they are written.
 */
final class Shape {
  final String label;
  final List<Shape> operands;
  final @Nullable Slot slot;
  final @Nullable Object constant;

  /**
   * {@code int}, {@code long} or {@code double}; empty for any other type, and for an unknown one.
   */
  final String type;

  final int size;
  private final int hash;
  private @Nullable String key;

  /** The code that it was made from, beside that of its operands. */
  private final List<Span> sources;

  private Shape(
      String label,
      List<Shape> operands,
      @Nullable Slot slot,
      @Nullable Object constant,
      String type,
      List<Span> sources) {
    this.label = label;
    this.operands = List.copyOf(operands);
    this.slot = slot;
    this.constant = constant;
    this.type = type;
    this.sources = sources;
    int below = 0;
    for (Shape operand : operands) {
      below += operand.size;
    }
    size = 1 + below;
    hash = (label.hashCode() * 31 + Objects.hashCode(slot)) * 31 + this.operands.hashCode();
  }

  static Shape of(String label, Shape... operands) {
    return of(label, List.of(operands), "");
  }

  static Shape of(String label, List<Shape> operands, String type) {
    return new Shape(label, operands, null, null, type, List.of());
  }

  static Shape of(Slot slot) {
    return new Shape("", List.of(), slot, null, numberType(slot.type), List.of());
  }

  /** A time is spelled as its milliseconds, so that it is the same as a number of them. */
  static Shape constant(Object value) {
    Object amount = value instanceof Duration time ? (Object) Units.millis(time) : value;
    String text =
        amount instanceof Double || amount instanceof Float
            ? fraction(Double.parseDouble(amount.toString()))
            : value instanceof String
                ? "\"" + value + "\""
                : value instanceof ChronoUnit unit ? unit.name() : nameOf(value);
    return new Shape(
        text,
        List.of(),
        null,
        value,
        value instanceof Number number ? numberType(Arithmetic.typeOf(number)) : "",
        List.of());
  }

  /** An object with no text of its own shows a number that differs from one JVM to the next. */
  private static String nameOf(Object value) {
    return value.toString().replace("@" + Integer.toHexString(value.hashCode()), "");
  }

  private static String fraction(double value) {
    return value == (long) value ? Long.toString((long) value) : Double.toString(value);
  }

  static String numberType(String type) {
    return switch (type.replace("Atomic", "")) {
      case "int", "Integer", "short", "Short", "byte", "Byte" -> "int";
      case "long", "Long" -> "long";
      case "double", "Double", "float", "Float" -> "double";
      default -> "";
    };
  }

  Shape typed(String other) {
    return new Shape(label, operands, slot, constant, other, sources);
  }

  Shape with(List<Shape> others) {
    return new Shape(label, others, slot, constant, type, sources);
  }

  Shape from(Span code) {
    return from(List.of(code));
  }

  Shape from(List<Span> more) {
    if (more.isEmpty() || (more.size() == 1 && sources.contains(more.get(0)))) {
      return this;
    }
    Set<Span> all = new LinkedHashSet<>(sources);
    all.addAll(more);
    return new Shape(label, operands, slot, constant, type, List.copyOf(all));
  }

  List<Span> ownSources() {
    return sources;
  }

  /** Itself, and all below it. */
  Stream<Shape> parts() {
    return allParts().stream();
  }

  List<Shape> allParts() {
    if (operands.isEmpty()) {
      return List.of(this);
    }
    List<Shape> all = new ArrayList<>(size);
    all.add(this);
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).operands);
    }
    return all;
  }

  List<Span> sources() {
    return parts().flatMap(part -> part.sources.stream()).toList();
  }

  boolean has(Shape part) {
    return allParts().contains(part);
  }

  boolean reads(Slot wanted) {
    for (Shape operand : operands) {
      if (operand.reads(wanted)) {
        return true;
      }
    }
    return wanted.equals(slot);
  }

  String text(Function<Slot, String> names) {
    String head = slot == null ? label : names.apply(slot);
    return operands.isEmpty()
        ? head
        : operands.stream()
            .map(operand -> operand.text(names))
            .collect(Collectors.joining(",", head + "(", ")"));
  }

  /** What it is sorted by, where the order does not matter. */
  String key() {
    if (key == null) {
      key = text(one -> "$" + numberType(one.type));
    }
    return key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape that
        && hash == that.hash
        && label.equals(that.label)
        && Objects.equals(slot, that.slot)
        && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
