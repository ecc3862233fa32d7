package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.eval.Value.Holder;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;

/** Arrays, lists, Optionals and atomics. */
final class Holders {
  private final Run run;

  Holders(Run run) {
    this.run = run;
  }

  static Value wrapIfAtomic(Value value, String type) {
    if (!type.startsWith("Atomic")) {
      return value;
    }
    Value typed =
        value.content() instanceof Number number
            ? value.holding(Arithmetic.convert(number, type, lost -> {}))
            : value;
    return Value.of(new Holder(type, List.of(new Cell(typed))));
  }

  static Value element(Run run, Expression code, Value table, Value index) {
    if (!(table.content() instanceof Holder items && index.content() instanceof Integer at)) {
      return Value.from(null, List.of(table, index));
    }
    run.trace.negativeExponent |= at < 0;
    run.gauge(code, Trace.Gauge.Kind.REMAINDER, at, index);
    if (at < 0 || at >= items.cells().size()) {
      throw Jump.Thrown.by(
          new ArrayIndexOutOfBoundsException("index " + at + " is outside the table"), code);
    }
    Value item = items.cells().get(at).get();
    String name =
        Syntax.nameOf(
            code instanceof MethodCallExpr call
                ? call.getScope().orElse(call)
                : Syntax.holder(code));
    return Value.from(item.content(), List.of(item, index)).in(item.unit()).in(Names.unit(name));
  }

  /** {@code List.of(...)}, {@code Optional.of(x)}. */
  Optional<Value> make(MethodCallExpr call, String owner, Frame frame) {
    String name = call.getNameAsString();
    if (owner.startsWith("Optional")) {
      Value held =
          call.getArguments()
              .getFirst()
              .map(value -> run.expressions.evaluate(value, frame))
              .orElse(Value.NULL);
      boolean mayBeEmpty = name.endsWith("Nullable") && Operators.isSame(held, Value.NULL) == null;
      return Optional.of(mayBeEmpty ? held.holding(null) : optional(held));
    }
    boolean isList =
        PassThroughCalls.makesList(name) && (owner.endsWith("List") || owner.equals("Arrays"));
    return isList
        ? Optional.of(
            Value.of(
                new Holder(
                    "List",
                    call.getArguments().stream()
                        .map(item -> run.expressions.cellFor(item, frame, value -> value))
                        .toList())))
        : Optional.empty();
  }

  Optional<Value> call(MethodCallExpr call, Value receiver, Holder holder, Frame frame) {
    if (holder.type().equals("Optional")) {
      return Optional.of(onOptional(call, holder, frame));
    }
    if (holder.type().startsWith("Atomic")) {
      return Optional.of(onAtomic(call, holder.cells().get(0), holder.type(), frame));
    }
    return Optional.of(
        switch (call.getNameAsString()) {
          case "size" -> Value.of(holder.cells().size());
          case "isEmpty" -> Value.of(holder.cells().isEmpty());
          case "get" ->
              element(run, call, receiver, run.expressions.evaluate(call.getArgument(0), frame));
          case "getLast" -> element(run, call, receiver, Value.of(holder.cells().size() - 1));
          default -> Value.outcome(null);
        });
  }

  private Value onAtomic(MethodCallExpr call, Cell cell, String type, Frame frame) {
    String name = call.getNameAsString();
    Write write = Write.at(call).orElse(null);
    Value old = cell.get();
    List<Value> given = run.invocations.arguments(call, frame);
    if (write == null) {
      return name.equals("get") || name.endsWith("Value")
          ? run.expressions.convert(old, Words.of(name).first(), call)
          : Value.outcome(null);
    }
    if (name.equals("compareAndSet") && !Boolean.TRUE.equals(Operators.isSame(old, given.get(0)))) {
      return Value.from(Operators.isSame(old, given.get(0)), List.of(old));
    }
    Value last =
        given.isEmpty()
            ? Value.of(write.kind() == Write.Kind.UP ? 1 : -1)
            : given.get(given.size() - 1);
    Value next = last;
    if (last.content() instanceof Value.Closure update) {
      next =
          run.invocations.apply(
              update, given.size() == 2 ? List.of(old, given.get(0)) : List.of(old), frame);
    } else if (given.isEmpty() || Words.of(name).has("add")) {
      next = run.expressions.operators.apply(call, BinaryExpr.Operator.PLUS, old, last);
    }
    next = Code.isSame(call, run.subject.slice().site()) ? next.with(Trait.SITE) : next;
    Value stored =
        run.variables.write(write, cell, run.expressions.convert(next, type, call), frame);
    return name.equals("compareAndSet")
        ? Value.of(true)
        : name.startsWith("getAnd")
            ? Value.from(old.content(), List.of(old, stored.without(Trait.WRAPPED)))
                .in(stored.unit())
            : stored;
  }

  private Value onOptional(MethodCallExpr call, Holder optional, Frame frame) {
    Value held = optional.cells().isEmpty() ? null : optional.cells().get(0).get();
    String name = call.getNameAsString();
    if (name.equals("isPresent") || name.equals("isEmpty")) {
      return Value.of(name.equals("isEmpty") == (held == null));
    }
    boolean unwraps = name.startsWith("get") || name.startsWith("orElse");
    if ((held != null) == (unwraps || name.equals("or"))) {
      return held == null ? optional(Value.NULL) : unwraps ? held : optional(held);
    }
    if (name.equals("orElseThrow") || name.startsWith("get")) {
      throw new Jump.Thrown(Exceptions.jdkAncestry("NoSuchElementException"), null, call);
    }
    Value argument =
        call.getArguments()
            .getFirst()
            .map(code -> run.expressions.evaluate(code, frame))
            .orElse(Value.UNKNOWN);
    if (!(argument.content() instanceof Value.Closure function)) {
      return name.equals("orElse") ? argument : Value.UNKNOWN;
    }
    Value result = run.invocations.apply(function, held == null ? List.of() : List.of(held), frame);
    if (held != null && name.equals("filter")) {
      return result.content() instanceof Boolean keeps
          ? optional(keeps ? held : Value.NULL)
          : result;
    }
    return name.equals("map") ? optional(result) : result;
  }

  private static Value optional(Value held) {
    return Value.of(
        new Holder(
            "Optional",
            held.content() == Value.Nothing.NULL ? List.of() : List.of(new Cell(held))));
  }
}
