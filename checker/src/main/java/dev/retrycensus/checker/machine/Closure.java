package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function as a value. Each is equal only to itself. */
public abstract sealed class Closure {
  /** A lambda, with the object and the variables that it sees. */
  public static final class Lambda extends Closure {
    public final Procedure procedure;
    public final @Nullable Value self;
    public final Map<String, Value> captured;

    Lambda(Procedure procedure, @Nullable Value self, Map<String, Value> captured) {
      this.procedure = procedure;
      this.self = self;
      this.captured = captured;
    }
  }

  /** A method reference; {@code maker} is the frame that it stands in. */
  public static final class Reference extends Closure {
    public final Instruction.Call call;
    public final @Nullable Value receiver;
    public final Frame maker;

    Reference(Instruction.Call call, @Nullable Value receiver, Frame maker) {
      this.call = call;
      this.receiver = receiver;
      this.maker = maker;
    }
  }

  /** One that a stand-in made, such as {@code Function.identity()}. */
  public static final class Native extends Closure {
    public final Function<List<Value>, Value> code;

    public Native(Function<List<Value>, Value> code) {
      this.code = code;
    }
  }
}
