package dev.retrycensus.checker.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link Instruction.Assign} works out. None has a side effect. */
public sealed interface Expression {
  /** The locals that it reads. */
  default List<Local> operands() {
    return List.of();
  }

  /** A number, a text, a truth value, a {@link Symbol} or {@link Nothing}. */
  record Const(Object value) implements Expression {}

  record Copy(Local source) implements Expression {
    @Override
    public List<Local> operands() {
      return List.of(source);
    }
  }

  /** A variable of the procedure around a lambda or a local class. */
  record Captured(String name, String type) implements Expression {}

  /** The nearest object of this type, from the procedure's own outwards; null for its own. */
  record This(@Nullable Type type) implements Expression {}

  record Binary(Operator operator, Local left, Local right) implements Expression {
    @Override
    public List<Local> operands() {
      return List.of(left, right);
    }
  }

  /** A cast or a widening. {@code onlyWidens} is for the branches of a conditional. */
  record Convert(String type, Local source, boolean onlyWidens) implements Expression {
    @Override
    public List<Local> operands() {
      return List.of(source);
    }
  }

  record InstanceOf(Local source, Type type) implements Expression {
    @Override
    public List<Local> operands() {
      return List.of(source);
    }
  }

  record Lambda(Procedure procedure, List<Local> captures) implements Expression {
    @Override
    public List<Local> operands() {
      return captures;
    }
  }

  /** A method as a value. {@code call} has its receiver, if that is bound, and no arguments. */
  record Reference(Instruction.Call call) implements Expression {
    @Override
    public List<Local> operands() {
      return call.operands();
    }
  }

  /** Of the given length, or else of these items. */
  record NewArray(String elementType, @Nullable Local length, List<Local> items)
      implements Expression {
    @Override
    public List<Local> operands() {
      return length == null ? items : List.of(length);
    }
  }

  /** The exception with which a handler begins. */
  record Caught() implements Expression {}

  /** Code that has no meaning here. */
  record Opaque(String reason) implements Expression {}
}
