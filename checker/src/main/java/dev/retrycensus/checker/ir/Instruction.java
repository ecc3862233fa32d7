package dev.retrycensus.checker.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a {@link Block}; the last is an {@link End}. Each is a place in the code, so tell two
 * apart by identity.
 */
public sealed interface Instruction {
  Span span();

  /** The locals that it reads. */
  List<Local> operands();

  /** Whether it gives a variable a value that is made from the old one, as {@code n++} does. */
  default boolean updates() {
    return false;
  }

  /** The method, the field, the variable or the text that it spells out. */
  default Stream<String> words() {
    if (this instanceof Assign assign && assign.value() instanceof Expression.Const constant) {
      return Stream.of(constant.value().toString());
    }
    return this instanceof LoadField load
        ? Stream.of(load.field().name())
        : Stream.concat(
            callIn(this).stream().map(call -> call.callee().name()),
            operands().stream().filter(Local::isNamed).map(Local::name));
  }

  /** The call that it is, or that it makes a value of. */
  static Optional<Call> callIn(Instruction instruction) {
    if (instruction instanceof Assign assign
        && assign.value() instanceof Expression.Reference reference) {
      return Optional.of(reference.call());
    }
    return instruction instanceof Call call ? Optional.of(call) : Optional.empty();
  }

  /** One that gives a local a value. */
  sealed interface Definition extends Instruction {
    Local target();
  }

  record Assign(Local target, Expression value, boolean updates, Span span) implements Definition {
    @Override
    public List<Local> operands() {
      return value.operands();
    }
  }

  /** {@code object} is null where the code names none. */
  record LoadField(Local target, @Nullable Local object, FieldName field, Span span)
      implements Definition {
    @Override
    public List<Local> operands() {
      return object == null ? List.of() : List.of(object);
    }
  }

  record StoreField(
      @Nullable Local object, FieldName field, Local value, boolean updates, Span span)
      implements Instruction {
    @Override
    public List<Local> operands() {
      return object == null ? List.of(value) : List.of(object, value);
    }
  }

  record LoadIndex(Local target, Local array, Local index, Span span) implements Definition {
    @Override
    public List<Local> operands() {
      return List.of(array, index);
    }
  }

  record StoreIndex(Local array, Local index, Local value, boolean updates, Span span)
      implements Instruction {
    @Override
    public List<Local> operands() {
      return List.of(array, index, value);
    }
  }

  /**
   * A call or a construction.
   *
   * @param receiver null where the code names none
   * @param captures for an object of a local class, the variables that it sees
   */
  record Call(
      Local target,
      Callee callee,
      @Nullable Local receiver,
      List<Local> arguments,
      List<Local> captures,
      Span span)
      implements Definition {
    @Override
    public List<Local> operands() {
      List<Local> all = new ArrayList<>(receiver == null ? List.of() : List.of(receiver));
      all.addAll(arguments);
      all.addAll(captures);
      return all;
    }
  }

  /** Where control goes from a block. */
  sealed interface End extends Instruction {
    default List<Block> successors() {
      return List.of();
    }
  }

  record Goto(Block next, Span span) implements End {
    @Override
    public List<Local> operands() {
      return List.of();
    }

    @Override
    public List<Block> successors() {
      return List.of(next);
    }
  }

  record Branch(Local condition, Block yes, Block no, Span span) implements End {
    @Override
    public List<Local> operands() {
      return List.of(condition);
    }

    @Override
    public List<Block> successors() {
      return List.of(yes, no);
    }

    public Block taken(boolean truth) {
      return truth ? yes : no;
    }
  }

  record Return(@Nullable Local value, Span span) implements End {
    @Override
    public List<Local> operands() {
      return value == null ? List.of() : List.of(value);
    }
  }

  /** {@code passesOn} is for the end of a finally block, which throws nothing of its own. */
  record Throw(Local value, boolean passesOn, Span span) implements End {
    @Override
    public List<Local> operands() {
      return List.of(value);
    }
  }
}
