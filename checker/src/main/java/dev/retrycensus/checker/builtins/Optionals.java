package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code Optional} and its kin. */
public final class Optionals {
  private final Machine machine;
  private final Surroundings surroundings;

  /** {@code held} is null for an empty one. */
  public record Maybe(@Nullable Value held) {}

  Optionals(Machine machine, Surroundings surroundings) {
    this.machine = machine;
    this.surroundings = surroundings;
  }

  static Value of(Value held) {
    return Value.of(new Maybe(held.isNull() ? null : held)).like(held);
  }

  @Nullable Value call(Invocation call) {
    Value receiver = call.receiver();
    if (receiver == null && call.callee().owner().startsWith("Optional")) {
      Value held = call.arity() == 0 ? Value.NULL : call.argument(0);
      // A run that follows a Retry-After needs a reply.
      boolean mayBeEmpty =
          call.name().endsWith("Nullable")
              && !held.isKnown()
              && !(surroundings.isProbing() && !held.has(Trait.SITE));
      return mayBeEmpty ? held.obscured() : of(held);
    }
    return receiver != null && receiver.content() instanceof Maybe maybe
        ? on(call, receiver, maybe.held())
        : null;
  }

  private Value on(Invocation call, Value optional, @Nullable Value held) {
    String name = call.name();
    if (name.equals("isPresent") || name.equals("isEmpty")) {
      return optional.holding(name.equals("isEmpty") == (held == null));
    }
    if (name.equals("stream")) {
      return Streams.over(Stream.ofNullable(held).toList(), optional);
    }
    return held == null ? onEmpty(call, optional) : onPresent(call, optional, held);
  }

  private Value onEmpty(Invocation call, Value optional) {
    return switch (call.name()) {
      case "orElse" -> call.argument(0);
      case "or", "orElseGet" -> machine.driver().apply(call.argument(0), List.of(), call);
      case "ifPresentOrElse" -> machine.driver().apply(call.argument(1), List.of(), call);
      case "orElseThrow", "get", "getAsLong", "getAsInt", "getAsDouble" -> {
        if (call.arity() > 0) {
          throw new Thrown(machine.driver().apply(call.argument(0), List.of(), call), call.span());
        }
        throw surroundings.isProbing()
            ? Thrown.fault(new NoSuchElementException(), call.span())
            : Thrown.of(NoSuchElementException.class, call.span());
      }
      default -> optional;
    };
  }

  private Value onPresent(Invocation call, Value optional, Value held) {
    String name = call.name();
    if (name.startsWith("get") || name.startsWith("orElse")) {
      return held.like(optional);
    }
    if (name.equals("or") || call.arity() == 0) {
      return optional;
    }
    Value result = machine.driver().apply(call.argument(0), List.of(held.like(optional)), call);
    if (name.equals("filter")) {
      return result.content() instanceof Boolean keeps
          ? of(keeps ? held : Value.NULL).like(result)
          : result.obscured();
    }
    return name.equals("map") ? of(result) : result;
  }
}
