package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Driver;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps. A key that is not known is taken to be itself, and no other. */
final class Maps {
  private final Machine machine;

  static final class Table extends Container {
    private final Map<Object, Cell> entries = new LinkedHashMap<>();

    /** What is put in from now on is known again. */
    @Override
    public void spoil(Value because) {
      super.spoil(because);
      entries.clear();
    }

    @Override
    public List<Value> values() {
      return entries.values().stream().map(cell -> cell.value).toList();
    }
  }

  Maps(Machine machine) {
    this.machine = machine;
  }

  @Nullable Value construct(Invocation call) {
    if (!Spelling.matches(
        call.name(), "(Concurrent|Linked|Identity)?HashMap|(Tree|Enum)Map|Properties")) {
      return null;
    }
    Value first = call.arity() == 0 ? Value.NULL : Machine.contentOf(call.argument(0));
    Table table = new Table();
    if (first.content() instanceof Table other) {
      other.entries.forEach((key, cell) -> table.entries.put(key, new Cell(cell.value)));
    }
    return first.isKnown() ? Value.of(table) : first.obscured();
  }

  @Nullable Value make(Invocation call) {
    String owner = call.callee().owner();
    if (!(Spelling.matches(owner, "(Immutable)?Map") && call.name().equals("of"))
        && !(owner.equals("Collections")
            && Spelling.matches(call.name(), "(empty|singleton)Map"))) {
      return null;
    }
    Table table = new Table();
    for (int i = 0; i + 1 < call.arity(); i += 2) {
      table.entries.put(call.argument(i).content(), new Cell(call.argument(i + 1)));
    }
    return Value.of(table);
  }

  /** Whether the call needs none of the entries that the run has lost. */
  static boolean isAnswerable(Invocation call, Table table) {
    Value key = call.argument(0);
    return key.isKnown()
        && (call.name().equals("put")
            ? call.callee().isDiscarded()
            : call.name().startsWith("get") && table.entries.containsKey(key.content()));
  }

  @Nullable Value call(Invocation call, Table table) {
    Value key = call.argument(0);
    Cell cell = table.entries.get(key.content());
    boolean mayBeThere =
        cell == null
            && call.arity() > 0
            && !table.entries.isEmpty()
            && (!key.isKnown()
                || table.entries.keySet().stream().anyMatch(Unknown.class::isInstance));
    if (mayBeThere && !call.name().equals("put")) {
      Value unknown = Value.lacking(Gap.Plain.STATE, table, List.of(key)).with(Trait.VARYING);
      if (!Vocabulary.onlyReads(call.name())) {
        table.spoil(unknown);
      }
      return unknown;
    }
    if (key.content() instanceof Number number) {
      machine.operators.gauge(call.span(), Round.Gauge.Kind.REMAINDER, number.doubleValue(), key);
    }
    Value old = (cell == null ? Value.NULL : cell.value).like(key);
    Value given = call.argument(1);
    Driver driver = machine.driver();
    return switch (call.name()) {
      case "get", "getOrDefault", "getProperty" ->
          cell == null && call.arity() == 2 ? given.like(key) : old;
      case "containsKey" -> old.holding(cell != null);
      case "size" -> Value.of(table.entries.size()).with(Trait.VARYING);
      case "isEmpty" -> Value.of(table.entries.isEmpty());
      case "put", "setProperty" -> replace(table, key, given, old);
      case "putIfAbsent" -> cell == null ? replace(table, key, given, old) : old;
      case "remove" -> replace(table, key, Value.NULL, old);
      case "merge" ->
          put(
              table,
              key,
              cell == null ? given : driver.apply(call.argument(2), List.of(old, given), call),
              true);
      case "compute" -> put(table, key, driver.apply(given, List.of(key, old), call), true);
      case "computeIfPresent" ->
          cell == null ? old : put(table, key, driver.apply(given, List.of(key, old), call), true);
      case "computeIfAbsent" ->
          cell == null ? put(table, key, driver.apply(given, List.of(key), call), false) : old;
      case "clear" -> {
        table.entries.clear();
        yield Value.NONE;
      }
      default -> null;
    };
  }

  private Value replace(Table table, Value key, Value value, Value old) {
    put(table, key, value, false);
    return old;
  }

  private Value put(Table table, Value key, Value value, boolean updates) {
    Round round = machine.round();
    if (round != null && (value.isNull() || !table.entries.containsKey(key.content()))) {
      round.reshapes = true;
    }
    if (value.isNull()) {
      table.entries.remove(key.content());
      return value;
    }
    Cell cell = table.entries.computeIfAbsent(key.content(), any -> new Cell(Value.NULL));
    return machine.write(cell, cell, value, updates);
  }

  /** What a map has under a key; null if it has nothing, or is no map. */
  static Value entry(Value map, Object key) {
    Cell cell = map.content() instanceof Table table ? table.entries.get(key) : null;
    return cell == null ? Value.NULL : cell.value;
  }

  /** The map with these entries too; a new one if it is none. */
  static Value with(Value map, Map<Object, Value> entries) {
    Table table = map.content() instanceof Table own ? own : new Table();
    entries.forEach((key, value) -> table.entries.put(key, new Cell(value)));
    return Value.of(table);
  }
}
