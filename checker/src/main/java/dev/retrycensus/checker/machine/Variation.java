package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Operator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which variables change from round to round, and keeps their cells. */
public final class Variation {
  private final Map<Object, Seen> variables = new LinkedHashMap<>();

  private static final class Seen {
    Cell cell;
    long round;
    @Nullable Object first;
    boolean varies;
    boolean counts;

    Seen(Cell cell) {
      this.cell = cell;
    }
  }

  /** The latest cell of each variable that a round has written. */
  public Map<Object, Cell> cells() {
    Map<Object, Cell> cells = new LinkedHashMap<>();
    variables.forEach((key, seen) -> cells.put(key, seen.cell));
    return cells;
  }

  /** The locals and fields that a round has stepped. */
  public Set<Object> counts() {
    return variables.keySet().stream()
        .filter(key -> Objects.requireNonNull(variables.get(key)).counts)
        .collect(Collectors.toSet());
  }

  /**
   * Notes a write, and marks the value if its variable varies.
   *
   * @param before what the cell held
   */
  void wrote(Object key, Cell cell, Value before, boolean updates, Round round) {
    Seen seen = variables.computeIfAbsent(key, any -> new Seen(cell));
    Value value = cell.value;
    seen.cell = cell;
    if (value.isKnown()
        ? value.amount() == null
        : !updates
            && (value.isOutcome()
                || !(((Unknown) value.content()).operator() instanceof Operator))) {
      return;
    }
    if (seen.round != round.number) {
      seen.varies |=
          seen.first != null
              && !seen.first.equals(value.content())
              && !value.has(Value.Trait.CLOCK);
      seen.first = value.content();
      seen.round = round.number;
    }
    boolean replaces = !updates && !value.moves() && before.amount() != null;
    round.resets |= replaces && value.content() instanceof Integer start && Math.abs(start) <= 1;
    seen.counts |= updates;
    // A cap that takes the place of the delay is the delay from then on.
    if (replaces && before.has(Value.Trait.SITE)) {
      value = value.with(Value.Trait.SITE).in(before.unit());
    }
    cell.value = seen.varies || seen.counts ? value.with(Value.Trait.VARYING) : value;
  }
}
