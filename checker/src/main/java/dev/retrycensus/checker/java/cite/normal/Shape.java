package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.ir.Arithmetic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
  private final List<Node> sources;

  private Shape(
      String label,
      List<Shape> operands,
      @Nullable Slot slot,
      @Nullable Object constant,
      String type,
      List<Node> sources) {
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
    hash = Objects.hash(label, slot, operands);
  }

  static Shape of(String label, Shape... operands) {
    return of(label, List.of(operands), "");
  }

  static Shape of(String label, List<Shape> operands, String type) {
    return new Shape(label, operands, null, null, type, List.of());
  }

  /** A value that no other evaluation gives again: an answer, a new object. */
  static Shape fresh(String label, List<Shape> operands) {
    return of("?" + label, operands, "");
  }

  /** {@code owner} is the object that a field belongs to, unless that is {@code this}. */
  static Shape of(Slot slot, List<Shape> owner) {
    return new Shape("", owner, slot, null, numberType(slot.type), List.of());
  }

  static Shape of(Slot slot) {
    return of(slot, List.of());
  }

  static Shape constant(Object value) {
    boolean isFraction = value instanceof Double || value instanceof Float;
    String text =
        isFraction
            ? String.valueOf(Double.parseDouble(value.toString())).replaceFirst("\\.0$", "")
            : value instanceof String ? "\"" + value + "\"" : value.toString();
    return new Shape(
        text,
        List.of(),
        null,
        value,
        value instanceof Number number ? numberType(Arithmetic.typeOf(number)) : "",
        List.of());
  }

  static String numberType(String type) {
    return switch (type.replace("Atomic", "")) {
      case "int", "Integer", "short", "Short", "byte", "Byte" -> "int";
      case "long", "Long" -> "long";
      case "double", "Double", "float", "Float" -> "double";
      default -> "";
    };
  }

  boolean isFresh() {
    return label.startsWith("?");
  }

  Shape typed(String other) {
    return new Shape(label, operands, slot, constant, other, sources);
  }

  Shape with(List<Shape> others) {
    return new Shape(label, others, slot, constant, type, sources);
  }

  Shape from(List<Node> more) {
    return more.isEmpty()
        ? this
        : new Shape(
            label,
            operands,
            slot,
            constant,
            type,
            Stream.concat(sources.stream(), more.stream()).toList());
  }

  List<Node> ownSources() {
    return sources;
  }

  /** Itself, and all below it. */
  Stream<Shape> parts() {
    List<Shape> all = new ArrayList<>(size);
    all.add(this);
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).operands);
    }
    return all.stream();
  }

  List<Node> sources() {
    return parts().flatMap(part -> part.sources.stream()).toList();
  }

  boolean reads(Slot wanted) {
    for (Shape operand : operands) {
      if (operand.reads(wanted)) {
        return true;
      }
    }
    return wanted.equals(slot);
  }

  /** Whether nothing in it can count attempts or time, so that it only asks how an attempt went. */
  boolean isOpaque() {
    boolean counts =
        slot != null
            ? slot.isAmount()
            : label.startsWith(".") && Pacing.bearsOnRetry(label.substring(1));
    return !counts && operands.stream().allMatch(Shape::isOpaque);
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
      key = text(one -> one.kind.name() + numberType(one.type));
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
