package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.eval.Value.Holder;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Nothing;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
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

  /** A list of values that were made from {@code source}. */
  static Value list(List<?> items, Value source) {
    return source.holding(
        new Holder("List", items.stream().map(item -> new Cell(source.holding(item))).toList()));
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
      // A run that follows a Retry-After needs a reply.
      boolean mayBeEmpty =
          name.endsWith("Nullable")
              && Operators.isSame(held, Value.NULL) == null
              && !(run.isProbing()
                  && !held.has(Trait.SITE)
                  && run.slice.leadsToSite(Syntax.largestAround(call)));
      return Optional.of(mayBeEmpty ? held.holding(null) : optional(held));
    }
    if (owner.equals("CollectionUtils")
        && name.endsWith("Empty")
        && call.getArguments().size() == 1) {
      Value items = run.expressions.evaluate(call.getArgument(0), frame);
      boolean isEmpty =
          items.content() == Nothing.NULL
              || (items.content() instanceof Holder list && list.cells().isEmpty());
      return Optional.of(
          items.holding(items.isKnown() ? (Boolean) (isEmpty == name.equals("isEmpty")) : null));
    }
    boolean isList =
        (PassThroughCalls.makesList(name) && (owner.endsWith("List") || owner.equals("Arrays")))
            || (owner.equals("Collections")
                && name.endsWith("List")
                && !name.startsWith("unmodifiable"));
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
      Value result = onOptional(call, holder, frame);
      boolean isOfSite = receiver.has(Trait.SITE) && result.content() instanceof Holder;
      return Optional.of(isOfSite ? result.with(Trait.SITE) : result);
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
          case "getFirst", "next" -> element(run, call, receiver, Value.of(0));
          case "getLast" -> element(run, call, receiver, Value.of(holder.cells().size() - 1));
          case "stream", "iterator", "toList" -> receiver;
          case "findFirst", "findAny" ->
              receiver.holding(new Holder("Optional", holder.cells().stream().limit(1).toList()));
          case "map", "mapToLong", "mapToInt", "filter", "allMatch", "anyMatch", "forEach" ->
              onEach(call, receiver, holder, frame);
          default -> receiver.has(Trait.SITE) ? receiver.holding(null) : Value.outcome(null);
        });
  }

  /** A step of a stream, made at once. */
  private Value onEach(MethodCallExpr call, Value receiver, Holder list, Frame frame) {
    if (!(run.expressions.evaluate(call.getArgument(0), frame).content()
        instanceof Value.Closure function)) {
      return receiver.holding(null);
    }
    String name = call.getNameAsString();
    List<Cell> kept = new ArrayList<>();
    for (Cell item : list.cells()) {
      Value result = run.invocations.apply(function, List.of(item.get()), frame);
      if (name.startsWith("map")) {
        kept.add(new Cell(result));
      } else if (!name.equals("forEach") && !(result.content() instanceof Boolean)) {
        return result.holding(null);
      } else if (Boolean.TRUE.equals(result.content())) {
        kept.add(item);
      }
    }
    return receiver.holding(
        switch (name) {
          case "allMatch" -> kept.size() == list.cells().size();
          case "anyMatch" -> !kept.isEmpty();
          default -> new Holder("List", kept);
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
    if (name.equals("stream")) {
      return Value.of(new Holder("List", optional.cells()));
    }
    if (name.equals("ifPresentOrElse")
        && held == null
        && run.expressions.evaluate(call.getArgument(1), frame).content()
            instanceof Value.Closure otherwise) {
      return run.invocations.apply(otherwise, List.of(), frame);
    }
    boolean unwraps = name.startsWith("get") || name.startsWith("orElse");
    if ((held != null) == (unwraps || name.equals("or"))) {
      return held == null ? optional(Value.NULL) : unwraps ? held : optional(held);
    }
    if (name.equals("orElseThrow") || name.startsWith("get")) {
      throw run.isProbing() && call.getArguments().isEmpty()
          ? Jump.Thrown.by(new NoSuchElementException(), call)
          : new Jump.Thrown(Exceptions.jdkAncestry("NoSuchElementException"), null, call);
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
            "Optional", held.content() == Nothing.NULL ? List.of() : List.of(new Cell(held))));
  }
}
