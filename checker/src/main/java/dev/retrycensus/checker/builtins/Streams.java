package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Iterators and streams. Items are worked out one by one, so a stream may be endless. */
final class Streams {
  private final Machine machine;

  /** Gives the next item, or none at the end. */
  private interface Source {
    Optional<Value> next();
  }

  static final class Cursor extends Container {
    private final Source source;
    private @Nullable Value ahead;
    private long taken;

    /** Those of the collection that it goes through; none for a stream that works them out. */
    private List<Value> items = List.of();

    private Cursor(Source source) {
      this.source = source;
    }

    private Optional<Value> peek() {
      ahead = ahead == null ? source.next().orElse(null) : ahead;
      return Optional.ofNullable(ahead);
    }

    private Optional<Value> take() {
      Optional<Value> item = peek();
      ahead = null;
      taken++;
      return item;
    }

    @Override
    public List<Value> values() {
      return items;
    }
  }

  /** How far a stream goes cannot be told. */
  private static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Value because;

    Lost(Value because) {
      super(null, null, false, false);
      this.because = because;
    }
  }

  Streams(Machine machine) {
    this.machine = machine;
  }

  static Value over(List<Value> items, Value source) {
    Iterator<Value> each = items.iterator();
    Cursor cursor = new Cursor(() -> each.hasNext() ? Optional.of(each.next()) : Optional.empty());
    cursor.items = items;
    return source.holding(cursor);
  }

  @Nullable Value make(Invocation call) {
    String owner = call.callee().owner();
    if (!Spelling.matches(owner, "(Int|Long|Double)?Stream")
        && !(owner.equals("Arrays") && call.name().equals("stream"))) {
      return null;
    }
    String type = owner.replace("Stream", "").toLowerCase(Locale.ROOT);
    Value first = machine.operators.convert(Machine.contentOf(call.argument(0)), type, call.span());
    return switch (call.name()) {
      case "of", "stream" -> {
        if (call.arity() == 1 && !(first.content() instanceof Number)) {
          yield first.content() instanceof Items array
              ? over(array.values(), first)
              : first.obscured();
        }
        yield over(
            call.arguments().stream()
                .map(item -> machine.operators.convert(item, type, call.span()))
                .toList(),
            Value.NULL);
      }
      case "iterate" ->
          iterate(
              first,
              item -> call.arity() == 2 || holds(apply(call, 1, item)),
              item ->
                  machine.operators.convert(
                      apply(call, call.arity() - 1, item), type, call.span()));
      case "range", "rangeClosed" ->
          iterate(
              first,
              item ->
                  holds(
                      machine.operators.apply(
                          call.span(),
                          call.name().equals("range") ? Operator.LESS : Operator.LESS_EQUALS,
                          item,
                          call.argument(1))),
              item -> machine.operators.apply(call.span(), Operator.PLUS, item, Value.of(1)));
      default -> null;
    };
  }

  @Nullable Value call(Invocation call, Cursor cursor) {
    Value stream = Objects.requireNonNull(call.receiver());
    try {
      Value step = step(call, stream, cursor);
      return step != null ? step : end(call, stream, cursor);
    } catch (Lost lost) {
      cursor.spoil(lost.because.obscured().with(Trait.VARYING));
      return lost.because.obscured().like(stream).with(Trait.VARYING);
    }
  }

  private @Nullable Value step(Invocation call, Value stream, Cursor cursor) {
    String name = call.name();
    Source source =
        switch (name) {
          case "iterator", "stream", "boxed", "sequential" -> cursor::take;
          case "map", "mapToObj", "mapToLong", "mapToInt", "mapToDouble" ->
              () ->
                  cursor
                      .take()
                      .map(
                          item ->
                              machine.operators.convert(
                                  apply(call, 0, item.like(stream)),
                                  Words.of(name).last(),
                                  call.span()));
          case "asLongStream" ->
              () -> cursor.take().map(item -> machine.operators.convert(item, "long", call.span()));
          case "takeWhile" -> () -> cursor.take().filter(item -> holds(apply(call, 0, item)));
          case "filter" ->
              () -> find(call, cursor, item -> holds(apply(call, 0, item.like(stream))));
          case "limit" -> () -> cursor.taken < count(call) ? cursor.take() : Optional.empty();
          case "skip" -> () -> find(call, cursor, item -> cursor.taken > count(call));
          default -> null;
        };
    return source == null ? null : stream.holding(new Cursor(source));
  }

  private @Nullable Value end(Invocation call, Value stream, Cursor cursor) {
    String name = call.name();
    return switch (name) {
      case "hasNext" -> varying(stream.holding(cursor.peek().isPresent()));

      case "next", "nextLong", "nextInt", "nextDouble" -> {
        Value item =
            varying(
                cursor
                    .take()
                    .orElseThrow(() -> Thrown.fault(new NoSuchElementException(), call.span()))
                    .like(stream));
        // How many are left is not known, so the run has to go through them.
        machine.operators.gauge(
            call.span(), Round.Gauge.Kind.REMAINDER, (double) cursor.taken, item);
        yield item;
      }
      case "findFirst", "findAny" -> Optionals.of(cursor.take().orElse(Value.NULL)).like(stream);
      case "anyMatch", "noneMatch", "allMatch" ->
          stream.holding(
              find(
                          call,
                          cursor,
                          item ->
                              holds(apply(call, 0, item.like(stream))) != name.equals("allMatch"))
                      .isPresent()
                  == name.equals("anyMatch"));
      case "forEach", "forEachRemaining" -> {
        all(call, cursor).forEach(item -> apply(call, 0, item.like(stream)));
        yield Value.NONE;
      }
      case "toList", "toArray" -> stream.holding(new Items("", all(call, cursor)));
      case "collect" ->
          call.callee().argumentName(0).matches("to(Unmodifiable|Immutable)?List")
              ? stream.holding(new Items("", all(call, cursor)))
              : null;
      case "count" -> stream.holding((long) all(call, cursor).size());
      case "sum" ->
          all(call, cursor).stream()
              .reduce(
                  Value.of(0),
                  (sum, item) -> machine.operators.apply(call.span(), Operator.PLUS, sum, item));
      default -> null;
    };
  }

  private Value varying(Value value) {
    return machine.round() == null ? value : value.with(Trait.VARYING);
  }

  private static Value iterate(Value seed, Predicate<Value> goesOn, UnaryOperator<Value> next) {
    Cell last = new Cell(Value.NULL);
    return Value.of(
        new Cursor(
            () -> {
              last.value = last.value.isNull() ? seed : next.apply(last.value);
              return Optional.of(last.value).filter(goesOn);
            }));
  }

  private static List<Value> all(Invocation call, Cursor cursor) {
    List<Value> items = new ArrayList<>();
    find(call, cursor, item -> !items.add(item));
    return items;
  }

  private static Optional<Value> find(Invocation call, Cursor cursor, Predicate<Value> test) {
    for (int i = 0; i <= Items.MOST; i++) {
      Optional<Value> item = cursor.take();
      if (item.isEmpty() || test.test(item.get())) {
        return item;
      }
    }
    throw new Lost(
        Value.unknown(
            new Gap.Stopped(
                Cutoff.at(call.span(), "a stream has more than " + Items.MOST + " items"))));
  }

  private Value apply(Invocation call, int function, Value item) {
    return machine.driver().apply(call.argument(function), List.of(item), call);
  }

  private static boolean holds(Value answer) {
    if (answer.content() instanceof Boolean truth) {
      return truth;
    }
    throw new Lost(answer);
  }

  private static long count(Invocation call) {
    if (call.argument(0).content() instanceof Number count) {
      return count.longValue();
    }
    throw new Lost(Operators.operand(call.argument(0)));
  }
}
