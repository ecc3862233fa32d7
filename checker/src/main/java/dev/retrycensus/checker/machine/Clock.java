package dev.retrycensus.checker.machine;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The virtual clock, and the tasks that wait for it. Only a wait makes it move. */
public final class Clock {
  /** Any day would do, but the same on every machine. */
  public static final Instant START = Instant.parse("2026-01-05T12:00:00Z");

  private final Consumer<Value> listener;
  private final PriorityQueue<Task> tasks =
      new PriorityQueue<>(Comparator.comparingDouble(Task::dueMs).thenComparingInt(Task::order));

  /** The delays of tasks that have run, and that are waits only if they lead to the retry. */
  private final List<Value> idle = new ArrayList<>();

  private double elapsedMs;
  private int submitted;

  /** A wait whose length is not known, and after which the time is not. */
  private @Nullable Value lost;

  private record Task(
      double sinceMs, double dueMs, int order, @Nullable Value delay, Runnable work) {}

  /** {@code listener} is told of each wait. */
  public Clock(Consumer<Value> listener) {
    this.listener = listener;
  }

  /** Null for anything but a point in time. */
  public static @Nullable Instant instantOf(@Nullable Object value) {
    if (value instanceof Instant point) {
      return point;
    }
    if (value instanceof java.time.ZonedDateTime zoned) {
      return zoned.toInstant();
    }
    if (value instanceof java.time.OffsetDateTime offset) {
      return offset.toInstant();
    }
    if (value instanceof java.time.LocalDateTime local) {
      return local.toInstant(java.time.ZoneOffset.UTC);
    }
    return value instanceof Date date ? date.toInstant() : null;
  }

  /** The present, as a number of this unit or else as an Instant. Nanoseconds have no epoch. */
  public Value now(@Nullable TimeUnit unit) {
    long start = unit == TimeUnit.NANOSECONDS ? 1_000 : START.toEpochMilli();
    Object reading =
        unit == null
            ? START.plusMillis((long) Math.min(elapsedMs, 1e17))
            : (Object)
                (long)
                    (unit.convert(start, TimeUnit.MILLISECONDS)
                        + elapsedMs * (1e6 / unit.toNanos(1)));
    return (lost == null ? Value.of(reading) : Value.fresh(lost.gaps()))
        .in(unit)
        .with(Value.Trait.CLOCK);
  }

  public void sleep(Value wait) {
    pass(wait);
    listener.accept(wait);
  }

  /** Lets time go by that is no wait, or that has been counted otherwise. */
  public void advance(double millis) {
    elapsedMs += millis;
  }

  /** {@code delay} is null for a task that is due at once. */
  public void submit(@Nullable Value delay, Runnable work) {
    double millis = delay == null ? 0 : Objects.requireNonNullElse(delay.millis(), 0.0);
    tasks.add(new Task(elapsedMs, elapsedMs + Math.max(0, millis), submitted++, delay, work));
  }

  /** Runs the task that is due first; false if there is none. */
  public boolean runNext() {
    Task task = tasks.poll();
    if (task == null) {
      return false;
    }
    Value delay = task.delay();
    if (delay != null) {
      Value left =
          task.sinceMs() == elapsedMs || delay.millis() == null
              ? delay
              : delay.holding(Math.max(0, task.dueMs() - elapsedMs)).in(TimeUnit.MILLISECONDS);
      pass(left);
      idle.add(left);
    }
    task.work().run();
    return true;
  }

  /** The tasks that have run led on to the retry, so their delays were waits. */
  public void countIdleTime() {
    idle.forEach(listener);
    idle.clear();
  }

  public void dropTasks() {
    tasks.clear();
  }

  /**
   * A negative wait ends at once, or throws; either way it is an overflow's doing, and no limit.
   */
  private void pass(Value wait) {
    Double millis = wait.millis();
    lost = lost == null && millis == null ? wait : lost;
    elapsedMs += millis == null ? 0 : Math.max(0, millis);
  }
}
