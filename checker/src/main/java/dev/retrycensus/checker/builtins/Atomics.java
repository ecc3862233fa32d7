package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Atomics, adders and the mutable numbers of Commons Lang. */
final class Atomics {
  private static final Pattern TYPE =
      Pattern.compile("(?:Atomic|Mutable)(Integer|Int|Long|Double|Boolean|Reference)|(Long)Adder");

  private final Machine machine;

  static final class Atomic extends Container {
    private final String type;
    private final Cell cell;

    private Atomic(String type, Value first) {
      this.type = type;
      cell = new Cell(first);
    }

    @Override
    public List<Value> values() {
      return List.of(cell.value);
    }
  }

  Atomics(Machine machine) {
    this.machine = machine;
  }

  /** The value in an atomic of this type; as it is for any other type. */
  static Value holding(Value value, String atomicType) {
    Matcher type = TYPE.matcher(atomicType);
    return type.matches() ? Value.of(new Atomic(elementOf(type), value)) : value;
  }

  @Nullable Value construct(Invocation call) {
    Matcher type = TYPE.matcher(call.name());
    if (!type.matches()) {
      return null;
    }
    String element = elementOf(type);
    Value first = call.arity() == 0 ? Machine.defaultOf(element) : call.argument(0);
    return Value.of(new Atomic(element, machine.operators.convert(first, element, call.span())));
  }

  @Nullable Value call(Invocation call, Atomic atomic) {
    String name = call.name();
    Words words = Words.of(name);
    Value old = atomic.cell.value;
    Value next;
    if (Spelling.matches(name, "get|sum|getValue|getPlain|getAcquire|[a-z]+Value")
        && call.arity() == 0) {
      return machine.operators.convert(old, words.first(), call.span());
    } else if (words.has("compare")) {
      Value same = machine.operators.apply(call.span(), Operator.EQUALS, old, call.argument(0));
      if (!same.content().equals(false)) {
        write(call, atomic, same.isKnown() ? call.argument(1) : same.obscured(), false);
      }
      return same;
    } else if (words.has("increment") || words.has("decrement")) {
      next =
          machine.operators.apply(
              call.span(),
              words.has("increment") ? Operator.PLUS : Operator.MINUS,
              old,
              Value.of(1));
    } else if (words.has("add")) {
      next = machine.operators.apply(call.span(), Operator.PLUS, old, call.argument(0));
    } else if (words.has("update")) {
      next = machine.driver().apply(call.argument(0), List.of(old), call);
    } else if (words.has("accumulate")) {
      next = machine.driver().apply(call.argument(1), List.of(old, call.argument(0)), call);
    } else if (words.has("set") || name.equals("reset")) {
      next = call.arity() == 0 ? Value.of(0) : call.argument(0);
    } else {
      return null;
    }
    Value stored =
        write(
            call,
            atomic,
            machine.driver().computed(call.frame(), call.call(), next),
            !words.has("set") && !name.equals("reset"));
    return name.startsWith("getAnd")
        ? old.like(stored.without(Trait.WRAPPED)).in(stored.unit())
        : stored;
  }

  private Value write(Invocation call, Atomic atomic, Value value, boolean updates) {
    Value fitted =
        machine
            .operators
            .convert(value, atomic.type, call.span())
            .in(Names.unit(call.callee().receiverName()));
    Round round = machine.round();
    if (round != null) {
      round.sawDelay(fitted);
    }
    return machine.write(atomic.cell, atomic.cell, fitted, updates);
  }

  private static String elementOf(Matcher type) {
    return Objects.requireNonNullElse(type.group(1), "Long")
        .toLowerCase(Locale.ROOT)
        .replace("integer", "int");
  }
}
