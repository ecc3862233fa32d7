package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers that one run has given to open tests, so that it does not contradict itself. */
final class Answers {
  private final Map<Object, Answer> answers = new HashMap<>();

  /** The constants that unknown values have been taken to equal. */
  private final Map<Object, Object> equal = new HashMap<>();

  private record Answer(Instruction.Branch at, boolean truth) {}

  /** What the answers so far say of this test, if anything. */
  @Nullable Boolean implied(Instruction.Branch branch, Object test) {
    if (test instanceof Unknown term && term.operator() instanceof Operator operator) {
      Object left = term.operands().get(0);
      Object right = term.operands().get(1);
      if (operator == Operator.XOR && right.equals(true)) {
        Boolean inner = implied(branch, left);
        return inner == null ? null : !inner;
      }
      Answer same = answers.get(keyOf(term));
      if (same != null && !same.at().equals(branch)) {
        return same.truth() != (operator == Operator.NOT_EQUALS);
      }
      Object constant = same == null ? equal.get(left) : null;
      if (constant != null && !(right instanceof Unknown)) {
        return operator.equates()
            ? constant.equals(right) == (operator == Operator.EQUALS)
            : Arithmetic.apply(operator, constant, right, lost -> {}) instanceof Boolean truth
                ? truth
                : null;
      }
      return null;
    }
    Answer same = answers.get(test);
    return (same == null || same.at().equals(branch)) ? null : same.truth();
  }

  void remember(Instruction.Branch branch, Object test, boolean truth) {
    if (test.equals(Value.NONE.content())) {
      return;
    }
    if (!(test instanceof Unknown term && term.operator() instanceof Operator operator)) {
      answers.put(test, new Answer(branch, truth));
    } else if (operator == Operator.XOR && term.operands().get(1).equals(true)) {
      remember(branch, term.operands().get(0), !truth);
    } else {
      boolean holds = truth != (operator == Operator.NOT_EQUALS);
      answers.put(keyOf(term), new Answer(branch, holds));
      if (operator.equates() && holds && !(term.operands().get(1) instanceof Unknown)) {
        equal.put(term.operands().get(0), term.operands().get(1));
      }
    }
  }

  private static Object keyOf(Unknown term) {
    return term.operator() instanceof Operator operator && operator.equates()
        ? term.operands()
        : term;
  }
}
