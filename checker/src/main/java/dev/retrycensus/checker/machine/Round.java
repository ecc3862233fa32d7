package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass through a loop, or through a procedure that is entered again. */
public final class Round {
  /**
   * A number whose course decides what the code does next.
   *
   * @param of the value that it measures
   */
  public record Gauge(Span code, Kind kind, double value, Value of) {
    public enum Kind {
      /** The difference of two amounts that are compared. Something happens where it passes 0. */
      MARGIN,
      /** The share of its type's range that a result takes. */
      SIZE,
      /** What makes a result move in jumps, such as what a division leaves over. */
      REMAINDER
    }
  }

  /**
   * A call that may have been the attempt, after so many of the round's waits, and the handlers
   * around it.
   */
  public record Work(Invocation invocation, int waitsBefore, List<Block.Handler> handlers) {}

  /** Where it is in the whole run, from 1; rounds that were skipped count. */
  public final long number;

  public final List<Value> waits = new ArrayList<>(1);
  public final List<Gauge> gauges = new ArrayList<>();
  public final List<Work> work = new ArrayList<>(1);

  /** How many rounds like it it stands for, itself included. */
  public long times = 1;

  public boolean enteredBody;
  public boolean passedSite;

  /** The call that failed in it. */
  public @Nullable Work failure;

  /** Whether it started a count anew. */
  public boolean resets;

  /** Whether a collection grew or shrank in it. */
  public boolean reshapes;

  /** How arithmetic first lost bits in it. */
  public @Nullable String wrap;

  /** What an overflow threw. */
  public @Nullable String thrown;

  /** Whether a cast met the end of its type's range. */
  public boolean saturated;

  /** The counter as the site read it. */
  public @Nullable Number count;

  /** The site's value where it was last seen, for a round in which no wait is. */
  public @Nullable Value delay;

  /** By what factor a clamp has held the delay down: 1 if none has. */
  public double clampedBy = 1;

  /** The same for a clamp after the wait, which bears on the next one. */
  public double nextClampedBy = 1;

  public Round(long number) {
    this.number = number;
  }

  /** Its waits or, where none is in sight, the delay that it hands out. */
  public List<Value> delays() {
    return waits.isEmpty() && delay != null ? List.of(delay) : waits;
  }

  /** Notes the site's value as it is worked on, since no wait for it may be in sight. */
  public void sawDelay(Value value) {
    if (value.has(Value.Trait.SITE)
        && !value.has(Value.Trait.CLOCK)
        && (value.amount() != null || !value.isKnown())) {
      delay = value;
    }
  }
}
