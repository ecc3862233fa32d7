package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one {@link Shape} of all spellings of an operation: constants are folded, operands sorted,
 * times turned to milliseconds, and comparisons to {@code <} and {@code ==}.
 */
final class Shapes {
  /** The end of a procedure that throws, and of any whose caller makes nothing of how it ends. */
  static final Shape GIVES_UP = Shape.of("gives up");

  /** What an operation gave. */
  static final Shape RESULT = Shape.of("result");

  static final Shape FAILURE = Shape.of("failure");
  static final Shape MESSAGE = Shape.of("message");
  static final Shape OBJECT = Shape.of("object");

  /** The site's value, where it comes back from a field or a method. */
  static final Shape DELAY = Shape.of("delay");

  static final String NOT = "!";

  private static final String CAST = "(";
  private static final String ONE_OF = "one of";

  /** A larger shape is known by its digest, so that one which is used many times stays cheap. */
  private static final int LARGEST = 200;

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

  /** {@code operands} are those that {@link Expression#operands} names. */
  static Shape of(Expression value, List<Shape> operands) {
    if (value instanceof Expression.Const constant) {
      return Shape.constant(constant.value());
    } else if (value instanceof Expression.Copy) {
      return operands.get(0);
    } else if (value instanceof Expression.Binary binary) {
      return binary(binary.operator(), operands.get(0), operands.get(1));
    } else if (value instanceof Expression.Convert cast) {
      Shape inner = operands.get(0);
      // Whatever its type is, a cast to int may lose bits of it.
      boolean mayNarrow = inner.type.isEmpty() && cast.type().equals("int");
      return cast.onlyWidens()
          ? inner
          : converted(mayNarrow ? inner.typed("long") : inner, cast.type());
    } else if (value instanceof Expression.InstanceOf test) {
      return Shape.of("is a " + test.type().name(), operands.get(0));
    } else if (value instanceof Expression.NewArray) {
      return Shape.of("array", operands, "");
    } else if (value instanceof Expression.Reference reference
        && reference.call().callee().targets().isEmpty()) {
      return Shape.of("::" + reference.call().callee().name());
    }
    return value instanceof Expression.Caught ? FAILURE : OBJECT;
  }

  static Shape binary(Operator operator, Shape left, Shape right) {
    Object folded =
        fold(
            () ->
                Arithmetic.apply(
                    operator,
                    Objects.requireNonNull(left.constant),
                    Objects.requireNonNull(right.constant),
                    lost -> {}),
            List.of(left, right));
    if (folded != null) {
      return Shape.constant(folded).from(left.sources()).from(right.sources());
    }
    if (operator == Operator.XOR && Boolean.TRUE.equals(right.constant)) {
      return not(left);
    }
    if (operator == Operator.PLUS && (isWords(left) || isWords(right))) {
      return MESSAGE;
    }
    return switch (operator) {
      case NOT_EQUALS -> not(binary(Operator.EQUALS, left, right));
      case GREATER -> binary(Operator.LESS, right, left);
      case GREATER_EQUALS -> not(binary(Operator.LESS, left, right));
      case LESS_EQUALS -> not(binary(Operator.LESS, right, left));
      case LESS -> less(left, right);
      case EQUALS -> Shape.of(operator.name(), sorted(left, right), "");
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
    if (name.matches("min|max") && operands.size() == 2 && !owner.isEmpty()) {
      return Shape.of(
          "Math." + name,
          sorted(operands.get(0), operands.get(1)),
          wider(operands.get(0), operands.get(1)));
    }
    if (owner.isEmpty() && operands.size() == 2 && name.equals("isAfter")) {
      return Shape.of(".isBefore", operands.get(1), operands.get(0));
    }
    return asMillis(owner, name, operands)
        .orElseGet(
            () ->
                Shape.of(
                    owner + "." + name,
                    operands,
                    name.equals("pow") && owner.equals("Math") ? "double" : ""));
  }

  /**
   * The operands of a call that names a unit, with its whole numbers in milliseconds and without
   * the unit.
   */
  static List<Shape> inMillis(List<Shape> operands) {
    TimeUnit unit =
        operands.stream().map(Shapes::unitIn).filter(Objects::nonNull).findFirst().orElse(null);
    if (unit == null || unit.compareTo(TimeUnit.MILLISECONDS) < 0) {
      return operands;
    }
    boolean leads = unitIn(operands.get(0)) != null;
    List<Shape> scaled = new ArrayList<>();
    boolean isTime = !leads;
    for (Shape operand : operands) {
      if (unitIn(operand) != null) {
        isTime = leads;
      } else {
        scaled.add(isTime ? times(operand, unit) : operand);
      }
    }
    return scaled;
  }

  /** A value that may be any of these, in whatever order and however often they come up. */
  static Shape oneOf(Collection<Shape> values) {
    Map<String, Shape> distinct = new TreeMap<>();
    List<Span> sources = new ArrayList<>();
    for (Shape value : values) {
      boolean isChoice = value.label.equals(ONE_OF);
      sources.addAll(isChoice ? value.ownSources() : List.of());
      for (Shape one : isChoice ? value.operands : List.of(value)) {
        sources.addAll(distinct.putIfAbsent(one.key(), one) == null ? List.of() : one.sources());
      }
    }
    List<Shape> all = List.copyOf(distinct.values());
    return (all.size() == 1
            ? all.get(0)
            : Shape.of(ONE_OF, all, all.stream().map(one -> one.type).findFirst().orElse("")))
        .from(sources);
  }

  static Shape compact(Shape shape) {
    return shape.size <= LARGEST
        ? shape
        : Shape.of(Digest.of(shape.key()), List.of(), shape.type).from(shape.sources());
  }

  /** The shape with other values for its slots, in normal form again. */
  static Shape substituted(Shape shape, Function<Slot, @Nullable Shape> values) {
    if (shape.slot != null) {
      Shape value = values.apply(shape.slot);
      return value == null
          ? shape
          : (shape.type.isEmpty() ? value : value.typed(shape.type)).from(shape.ownSources());
    }
    List<Shape> operands =
        shape.operands.stream().map(operand -> substituted(operand, values)).toList();
    if (operands.equals(shape.operands)) {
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
    return dot < 0 ? null : call(name.substring(0, dot), name.substring(dot + 1), operands);
  }

  /** {@code Duration.ofSeconds(n)}, {@code SECONDS.toMillis(n)} and {@code time.toMillis()}. */
  private static Optional<Shape> asMillis(String owner, String name, List<Shape> operands) {
    TimeUnit made =
        owner.equals("Duration") && operands.size() == 1 ? Units.after("of", name) : null;
    if (made != null && made.compareTo(TimeUnit.MILLISECONDS) >= 0) {
      return Optional.of(times(operands.get(0), made));
    }
    List<Shape> amounts =
        owner.isEmpty() && name.equals("toMillis") ? inMillis(operands) : List.of();
    return amounts.size() == 1 ? Optional.of(amounts.get(0)) : Optional.empty();
  }

  private static Shape times(Shape amount, TimeUnit unit) {
    return unit == TimeUnit.MILLISECONDS
        ? amount
        : binary(Operator.MULTIPLY, amount, Shape.constant(unit.toMillis(1)));
  }

  private static @Nullable TimeUnit unitIn(Shape shape) {
    return shape.constant == null ? null : Units.ofConstant(shape.label);
  }

  private static boolean isWords(Shape shape) {
    return shape.equals(MESSAGE) || (shape.constant instanceof String text && text.contains(" "));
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
