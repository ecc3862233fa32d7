package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arrays, lists, queues and sets. */
final class Lists {
  private static final Pattern TYPE =
      Pattern.compile(
          "(CopyOnWrite)?Array(List|Deque)|Linked(List|BlockingDeque)|(Concurrent)?Linked(Blocking)?(Queue|Deque)|Vector|(Linked)?HashSet");

  private final Machine machine;
  private final Streams streams;

  Lists(Machine machine, Streams streams) {
    this.machine = machine;
    this.streams = streams;
  }

  @Nullable Value construct(Invocation call) {
    if (!TYPE.matcher(call.name()).matches()) {
      return null;
    }
    Value first = call.arity() == 0 ? Value.NULL : Machine.contentOf(call.argument(0));
    if (!first.isKnown()) {
      return first.obscured();
    }
    return made(first.content() instanceof Items other ? other.values() : List.of(), call.name());
  }

  /** {@code List.of(...)}, {@code Collections.emptyList()}, {@code Arrays.fill(a, x)}. */
  @Nullable Value make(Invocation call) {
    String owner = call.callee().owner();
    String name = call.name();
    Value first = Machine.contentOf(call.argument(0));
    if (owner.equals("CollectionUtils") && name.endsWith("Empty")) {
      boolean isEmpty =
          first.isNull() || (first.content() instanceof Items list && list.cells().isEmpty());
      return first.isKnown() ? first.holding(isEmpty == name.equals("isEmpty")) : first.obscured();
    }
    if (!Spelling.matches(owner, "(Immutable)?(List|Set)|Arrays|Collections|Lists")) {
      return null;
    }
    if (Spelling.matches(name, "(unmodifiable|synchronized)(List|Set|Collection|Map)")) {
      return call.argument(0);
    }
    boolean copies = name.equals("copyOf") && call.arity() == 1;
    if (copies
        || (name.equals("asList") && call.arity() == 1 && first.content() instanceof Items)) {
      return first.content() instanceof Items other
          ? made(other.values(), owner)
          : first.obscured();
    }
    if (Spelling.matches(name, "of|asList|newArrayList|singleton(List)?|empty(List|Set)")) {
      return made(call.arguments(), owner);
    }
    if (name.equals("nCopies")
        && first.content() instanceof Integer count
        && count >= 0
        && count <= Items.MOST) {
      return made(Collections.nCopies(count, call.argument(1)), owner);
    }
    if (name.equals("fill") && call.arity() == 2 && first.content() instanceof Items array) {
      array
          .cells()
          .forEach(
              cell ->
                  cell.value =
                      machine.operators.convert(
                          call.argument(1), array.elementType(), call.span()));
      return Value.NONE;
    }
    return null;
  }

  @Nullable Value call(Invocation call, Items items) {
    Value list = Objects.requireNonNull(call.receiver());
    List<Cell> cells = items.cells();
    Value size = Value.of(cells.size()).like(items.changesSize ? list.with(Trait.VARYING) : list);
    return switch (call.name()) {
      case "size" -> size;
      case "isEmpty" -> machine.operators.apply(call.span(), Operator.EQUALS, size, Value.of(0));
      case "get" -> machine.element(call.span(), list, call.argument(0));
      case "getFirst", "element" -> machine.element(call.span(), list, Value.of(0));
      case "getLast" -> machine.element(call.span(), list, Value.of(cells.size() - 1));
      case "peek", "peekFirst", "peekLast" ->
          cells.isEmpty()
              ? Value.NULL.like(size)
              : cells.get(call.name().endsWith("Last") ? cells.size() - 1 : 0).value.like(size);
      case "contains" -> contains(items, call.argument(0)).like(size);
      case "iterator", "stream" -> Streams.over(items.values(), list);
      case "clone", "toArray" -> list.holding(new Items(items.elementType(), items.values()));
      case "forEach" ->
          streams.call(call, (Streams.Cursor) Streams.over(items.values(), list).content());
      case "set" -> set(call, list, items);
      default -> change(call, items);
    };
  }

  private @Nullable Value change(Invocation call, Items items) {
    String name = call.name();
    List<Cell> cells = items.cells();
    Value result = Value.of(true);
    if (Spelling.matches(name, "add(Last|First)?|offer(Last|First)?|put|push")
        && call.arity() == 1
        && cells.size() < Items.MOST) {
      Value isIn = items.isSet ? contains(items, call.argument(0)) : Value.of(false);
      if (!isIn.content().equals(false)) {
        return isIn.isKnown() ? Value.of(false) : null;
      }
      cells.add(
          name.endsWith("First") || name.equals("push") ? 0 : cells.size(),
          new Cell(call.argument(0)));
    } else if (name.equals("addAll")
        && Machine.contentOf(call.argument(0)).content() instanceof Items more
        && !items.isSet) {
      more.values().forEach(value -> cells.add(new Cell(value)));
    } else if (name.equals("clear")) {
      cells.clear();
    } else if (Spelling.matches(name, "poll(First|Last)?|remove(First|Last)?|pop")
        && (call.arity() == 0 || call.argument(0).content() instanceof Integer)) {
      int at =
          call.arity() == 1
              ? (Integer) call.argument(0).content()
              : name.endsWith("Last") ? cells.size() - 1 : 0;
      boolean isThere = at >= 0 && at < cells.size();
      if (!isThere && !name.startsWith("poll")) {
        throw Thrown.fault(new NoSuchElementException(), call.span());
      }
      result = isThere ? cells.remove(at).value : Value.NULL;
    } else {
      return null;
    }
    Round round = machine.round();
    if (round == null) {
      return result;
    }
    round.reshapes = true;
    items.changesSize = true;
    Value varying = result.with(Trait.VARYING);
    machine.operators.gauge(call.span(), Round.Gauge.Kind.MARGIN, cells.size(), varying);
    return varying;
  }

  private @Nullable Value set(Invocation call, Value list, Items items) {
    if (!(call.argument(0).content() instanceof Integer at)) {
      return null;
    }
    Value old = machine.element(call.span(), list, call.argument(0));
    machine.write(items.cells().get(at), items.cells().get(at), call.argument(1), false);
    return old;
  }

  private static Value contains(Items items, Value wanted) {
    Value answer = Value.of(false).like(wanted);
    for (Value item : items.values()) {
      Boolean same = Operators.isSame(item, wanted);
      if (same == null) {
        answer = Value.from(null, items, List.of(item, wanted));
      } else if (same) {
        return answer.holding(true);
      }
    }
    return answer;
  }

  private static Value made(List<Value> values, String type) {
    Items items = new Items("", values);
    items.isSet = type.endsWith("Set");
    return Value.of(items);
  }
}
