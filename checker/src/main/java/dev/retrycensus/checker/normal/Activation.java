package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One procedure, as it is inlined at one call. */
final class Activation {
  /**
   * A catch clause; {@code label} names what it takes, and what the clauses before it have taken.
   */
  record Catch(Block.Handler handler, String label, Step entry) {}

  /** A lambda or a method reference, with the activation that made it. */
  record Function(List<Procedure> targets, Activation maker, List<Local> captures) {}

  /**
   * Where control goes when it is over.
   *
   * @param result takes what it returns
   * @param catches those of its callers, nearest first
   * @param uncaught for what none of them takes
   */
  record Exit(Step after, @Nullable Slot result, List<Catch> catches, Step uncaught) {}

  final Procedure procedure;
  final @Nullable Activation caller;
  final @Nullable Function function;
  final Exit exit;
  final Step start = Step.label();

  /** Whether the way to it leads through another class than those on the way to the site. */
  boolean isRemote;

  final Map<Local, Slot> slots = new HashMap<>();

  /** The values of temporaries that are yet to be used. */
  final Map<Local, Shape> pending = new LinkedHashMap<>();

  /** For a temporary, the variable that it was read from. */
  final Map<Local, Slot> places = new HashMap<>();

  final Map<Local, Function> functions = new HashMap<>();

  /** The classes that a local's exception may have. */
  final Map<Local, List<Type>> thrownTypes = new HashMap<>();

  /** The locals that hold a task or a function by which the retry goes on, with what made it. */
  final Map<Local, Instruction.Definition> tasks = new HashMap<>();

  final Map<Block, Step> labels = new HashMap<>();
  final Map<Block, List<Catch>> catches = new HashMap<>();
  final Deque<Block> unbuilt = new ArrayDeque<>();

  private final Map<String, Slot> captured = new HashMap<>();

  Activation(
      Procedure procedure, @Nullable Activation caller, @Nullable Function function, Exit exit) {
    this.procedure = procedure;
    this.caller = caller;
    this.function = function;
    this.exit = exit;
  }

  Slot slotOf(Local local) {
    boolean isGiven = caller == null && procedure.body().parameters().contains(local);
    return slots.computeIfAbsent(
        local,
        key ->
            new Slot(
                local.isNamed() ? Slot.Kind.LOCAL : Slot.Kind.TEMPORARY,
                local.type(),
                isGiven ? new Slot.OfLocal(procedure, local) : null));
  }

  /** The variable of the code around it, where that is in the graph. */
  Optional<Local> capturedAs(String name) {
    return function == null
        ? Optional.empty()
        : function.captures().stream().filter(one -> one.name().equals(name)).findFirst();
  }

  /** {@code read} is the local that the variable is read into. */
  Slot slotOf(Expression.Captured variable, Local read) {
    for (Function own = function; own != null; own = own.maker().function) {
      for (Local outer : own.captures()) {
        if (outer.name().equals(variable.name())) {
          return own.maker().slotOf(outer);
        }
      }
    }
    return captured.computeIfAbsent(
        variable.name(),
        key -> new Slot(Slot.Kind.LOCAL, variable.type(), new Slot.OfLocal(procedure, read)));
  }

  /** The activation of the procedure, if this is that or is called by it. */
  Optional<Activation> running(Procedure other) {
    Activation at = this;
    while (at != null && !at.procedure.equals(other)) {
      at = at.caller;
    }
    return Optional.ofNullable(at);
  }
}
