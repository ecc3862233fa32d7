package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Unknown;
import java.util.List;
import java.util.stream.Stream;

/** Spells a test of an unknown value by what it asks, with no names of variables. */
final class Terms {
  private Terms() {}

  /** {@code x != 429} that has to fail is {@code x == 429} that has to hold. */
  static String test(Object test, boolean holds) {
    if (test instanceof Unknown term && term.operator() instanceof Operator operator) {
      Object left = term.operands().get(0);
      Object right = term.operands().get(1);
      if (operator == Operator.XOR && right.equals(true)) {
        return test(left, !holds);
      }
      if (operator.equates() || operator.orders()) {
        Operator asked = holds ? operator : opposite(operator);
        return left instanceof Unknown
            ? of(left) + " " + asked.symbol() + " " + of(right)
            : of(right) + " " + mirrored(asked).symbol() + " " + of(left);
      }
    }
    return (holds ? "" : "not ") + of(test);
  }

  private static String of(Object content) {
    if (!(content instanceof Unknown term)) {
      boolean isPlain =
          content instanceof Number
              || content instanceof String
              || content instanceof Boolean
              || content instanceof Symbol
              || content instanceof Enum;
      return content instanceof Instance object && object.constant != null
          ? object.constant.name()
          : isPlain ? content.toString() : "the result";
    }
    List<String> operands =
        term.operands().stream().map(Terms::of).filter(text -> !text.equals("the result")).toList();
    Object operator = term.operator();
    if (operator instanceof Type type) {
      return String.join(
          " ", Stream.concat(operands.stream(), Stream.of("is a", type.name())).toList());
    }
    String name =
        operator instanceof String method
            ? method
            : operator instanceof Field field
                ? field.name()
                : operator instanceof Operator sign ? sign.symbol() : "";
    return name.isEmpty()
        ? (operands.isEmpty() ? "the result" : String.join(", ", operands))
        : name + "(" + String.join(", ", operands) + ")";
  }

  private static Operator opposite(Operator operator) {
    return switch (operator) {
      case LESS -> Operator.GREATER_EQUALS;
      case LESS_EQUALS -> Operator.GREATER;
      case GREATER -> Operator.LESS_EQUALS;
      case GREATER_EQUALS -> Operator.LESS;
      case EQUALS -> Operator.NOT_EQUALS;
      default -> Operator.EQUALS;
    };
  }

  private static Operator mirrored(Operator operator) {
    return switch (operator) {
      case LESS -> Operator.GREATER;
      case LESS_EQUALS -> Operator.GREATER_EQUALS;
      case GREATER -> Operator.LESS;
      case GREATER_EQUALS -> Operator.LESS_EQUALS;
      default -> operator;
    };
  }
}
