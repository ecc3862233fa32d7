package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.expr.BinaryExpr.Operator;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one {@link Shape} of all spellings of an operation: constants are folded, operands sorted,
 * and comparisons turned to {@code <} and {@code ==}.
 */
final class Shapes {
  static final String NOT = "!";
  static final String AND = Operator.AND.name();
  static final String OR = Operator.OR.name();

  private static final String CAST = "(";
  private static final Set<Operator> COMMUTATIVE =
      EnumSet.of(
          Operator.PLUS,
          Operator.MULTIPLY,
          Operator.EQUALS,
          Operator.BINARY_AND,
          Operator.BINARY_OR,
          Operator.XOR);
  private static final Set<String> OPERATORS =
      Stream.of(Operator.values()).map(Operator::name).collect(Collectors.toSet());

  private Shapes() {}

  static Shape binary(Operator operator, Shape left, Shape right) {
    Object folded =
        fold(
            () ->
                Arithmetic.apply(
                    dev.retrycensus.checker.ir.Operator.of(operator.asString()),
                    Objects.requireNonNull(left.constant),
                    Objects.requireNonNull(right.constant),
                    lost -> {}),
            List.of(left, right));
    if (folded != null) {
      return Shape.constant(folded).from(left.sources()).from(right.sources());
    }
    return switch (operator) {
      case NOT_EQUALS -> not(binary(Operator.EQUALS, left, right));
      case GREATER -> binary(Operator.LESS, right, left);
      case GREATER_EQUALS -> not(binary(Operator.LESS, left, right));
      case LESS_EQUALS -> not(binary(Operator.LESS, right, left));
      case LESS -> less(left, right);
      case AND, OR, EQUALS ->
          Shape.of(
              operator.name(),
              operator == Operator.EQUALS ? sorted(left, right) : List.of(left, right),
              "");
      default -> arithmetic(operator, left, right);
    };
  }

  static Shape not(Shape truth) {
    if (truth.constant instanceof Boolean known) {
      return Shape.constant(!known).from(truth.sources());
    }
    return truth.label.equals(NOT)
        ? truth.operands.get(0).from(truth.ownSources())
        : Shape.of(NOT, truth);
  }

  /** A cast, or the conversion on assignment. One that loses nothing leaves no trace. */
  static Shape converted(Shape value, String declared) {
    String type = Shape.numberType(declared);
    if (type.isEmpty() || type.equals(value.type)) {
      return value;
    }
    if (value.constant instanceof Number number) {
      return Shape.constant(Arithmetic.convert(number, declared, lost -> {})).from(value.sources());
    }
    boolean narrows =
        value.type.equals("double") || (value.type.equals("long") && type.equals("int"));
    return (narrows && !type.equals("double"))
        ? Shape.of(CAST + type, List.of(value), type)
        : value.typed(type);
  }

  /**
   * {@code owner} is the class of a static method, and empty if the first operand is the receiver.
   */
  static Shape call(String owner, String name, List<Shape> operands) {
    Object folded =
        JdkMethods.hasMethod(name)
            ? fold(
                () ->
                    JdkMethods.call(
                        owner,
                        name,
                        operands.stream()
                            .map(operand -> Objects.requireNonNull(operand.constant))
                            .toList()),
                operands)
            : null;
    if (folded != null) {
      return Shape.constant(folded)
          .from(operands.stream().flatMap(operand -> operand.sources().stream()).toList());
    }
    boolean picks =
        (name.equals("min") || name.equals("max")) && operands.size() == 2 && !owner.isEmpty();
    if (picks) {
      return Shape.of(
          "Math." + name,
          sorted(operands.get(0), operands.get(1)),
          wider(operands.get(0), operands.get(1)));
    }
    if (owner.isEmpty() && operands.size() == 2 && BoundWords.order(name) > 0) {
      return Shape.of(".isBefore", operands.get(1), operands.get(0));
    }
    return Shape.of(
        owner + "." + name, operands, (name.equals("pow") && owner.equals("Math")) ? "double" : "");
  }

  /** The shape with other values for its slots, in normal form again. */
  static Shape substituted(Shape shape, Function<Slot, @Nullable Shape> values) {
    if (shape.slot == null && shape.operands.isEmpty()) {
      return shape;
    }
    Shape value = shape.slot == null ? null : values.apply(shape.slot);
    if (value != null) {
      return (shape.type.isEmpty() ? value : value.typed(shape.type)).from(shape.ownSources());
    }
    List<Shape> operands =
        shape.operands.stream().map(operand -> substituted(operand, values)).toList();
    if (IntStream.range(0, operands.size())
        .allMatch(i -> Code.isSame(operands.get(i), shape.operands.get(i)))) {
      return shape;
    }
    Shape made = remade(shape, operands);
    return made == null
        ? shape.with(operands)
        : (shape.type.isEmpty() ? made : made.typed(shape.type)).from(shape.ownSources());
  }

  private static @Nullable Shape remade(Shape shape, List<Shape> operands) {
    String name = shape.label.replaceFirst(":.*", "");
    int dot = name.indexOf('.');
    if (OPERATORS.contains(name)) {
      return binary(Operator.valueOf(name), operands.get(0), operands.get(1));
    }
    if (name.equals(NOT)) {
      return not(operands.get(0));
    }
    if (name.startsWith(CAST)) {
      return converted(operands.get(0), name.substring(1));
    }
    return (dot < 0 || shape.isFresh())
        ? null
        : call(name.substring(0, dot), name.substring(dot + 1), operands);
  }

  /** For whole numbers, {@code 4 < n} is {@code !(n < 5)}. */
  private static Shape less(Shape left, Shape right) {
    if (left.constant instanceof Number bound
        && Arithmetic.isWhole(bound)
        && bound.longValue() < Long.MAX_VALUE
        && (right.type.equals("int") || right.type.equals("long"))) {
      return not(
          Shape.of(
              Operator.LESS.name(),
              right,
              Shape.constant(bound.longValue() + 1).from(left.sources())));
    }
    return Shape.of(Operator.LESS.name(), left, right);
  }

  /**
   * The label has the type where that decides the result: an int overflows, a double keeps
   * fractions.
   */
  private static Shape arithmetic(Operator operator, Shape left, Shape right) {
    String type = operator.name().endsWith("SHIFT") ? left.type : wider(left, right);
    return Shape.of(
        operator.name() + ((type.equals("long") || type.isEmpty()) ? "" : ":" + type),
        COMMUTATIVE.contains(operator) ? sorted(left, right) : List.of(left, right),
        type);
  }

  private static String wider(Shape left, Shape right) {
    return Stream.of("double", "long", "")
        .filter(type -> type.equals(left.type) || type.equals(right.type))
        .findFirst()
        .orElse("int");
  }

  private static List<Shape> sorted(Shape one, Shape other) {
    return one.key().compareTo(other.key()) <= 0 ? List.of(one, other) : List.of(other, one);
  }

  private static @Nullable Object fold(Supplier<@Nullable Object> work, List<Shape> operands) {
    try {
      return operands.stream().allMatch(operand -> operand.constant != null) ? work.get() : null;
    } catch (ArithmeticException | JdkMethods.Thrown staysAsWritten) {
      return null;
    }
  }
}
