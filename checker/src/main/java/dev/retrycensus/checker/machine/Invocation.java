package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A call, with its operands worked out.
 *
 * @param receiver null where the code names none
 */
public record Invocation(
    Instruction.Call call, Frame frame, @Nullable Value receiver, List<Value> arguments) {

  public Callee callee() {
    return call.callee();
  }

  public String name() {
    return call.callee().name();
  }

  public Span span() {
    return call.span();
  }

  public int arity() {
    return arguments.size();
  }

  public Value argument(int index) {
    return index < arguments.size() ? arguments.get(index) : Value.NONE;
  }

  /** The receiver, if there is one, then the arguments. */
  public List<Value> operands() {
    if (receiver == null) {
      return arguments;
    }
    List<Value> all = new ArrayList<>(arguments.size() + 1);
    all.add(receiver);
    all.addAll(arguments);
    return all;
  }

  /** Whether any operand has the trait. */
  public boolean has(Value.Trait trait) {
    boolean has = receiver != null && receiver.has(trait);
    for (int i = 0; i < arguments.size() && !has; i++) {
      has = arguments.get(i).has(trait);
    }
    return has;
  }

  /** Runs ask this at every call, where a stream would cost more than the test. */
  public boolean anyArgument(Predicate<Value> test) {
    for (int i = 0; i < arguments.size(); i++) {
      if (test.test(arguments.get(i))) {
        return true;
      }
    }
    return false;
  }

  public Invocation on(Value other) {
    return new Invocation(call, frame, other, arguments);
  }

  /** A result that cannot be told from these operands. */
  public Value unknown() {
    return Value.from(null, name(), operands());
  }
}
