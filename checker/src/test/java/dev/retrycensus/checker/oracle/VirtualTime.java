package dev.retrycensus.checker.oracle;

import java.lang.reflect.InvocationTargetException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * The clock and the task queue of one run, on one thread. The public methods take the place of the
 * JDK's in the compiled copy of a program.
 */
public final class VirtualTime {
  private static final ThreadLocal<VirtualTime> CURRENT = new ThreadLocal<>();
  private static final long EPOCH_MILLIS = 1_700_000_000_000L;
  private static final BigInteger NANOS_PER_MILLI = BigInteger.valueOf(1_000_000);
  private static final String SELF = VirtualTime.class.getName();

  /** Each is a pattern for a use of the JDK, and what takes its place. */
  private static final List<Map.Entry<Pattern, String>> REDIRECTS =
      List.of(
          redirect("(?:Thread|TimeUnit\\.MILLISECONDS)::sleep", "::sleep"),
          redirect("(TimeUnit\\.\\w+)\\.sleep\\(", ".sleep($1, "),
          redirect(
              "(?:Thread|LockSupport|System|Instant|Executors|CompletableFuture)\\.(sleep|parkNanos"
                  + "|currentTimeMillis|nanoTime|now|newScheduledThreadPool|delayedExecutor)\\(",
              ".$1("));

  private record Task(BigInteger due, Runnable code) {}

  private final Queue<Task> tasks = new PriorityQueue<>(Comparator.comparing(Task::due));
  private final List<Double> waits = new ArrayList<>();
  private BigInteger nanos = BigInteger.ZERO;
  private BigInteger lastAttempt = BigInteger.ZERO;
  private boolean hasSlept;
  private int attempts;

  private VirtualTime() {}

  /** The source, with each use of the JDK's time turned into one of this class. */
  static String redirected(String source) {
    String text = source;
    for (Map.Entry<Pattern, String> redirect : REDIRECTS) {
      text = redirect.getKey().matcher(text).replaceAll(redirect.getValue());
    }
    return text;
  }

  private static Map.Entry<Pattern, String> redirect(String use, String member) {
    return Map.entry(Pattern.compile(use), SELF + member);
  }

  /** Runs an entry point, and then every task that it leaves. */
  static Recording record(Callable<?> entryPoint) {
    VirtualTime time = new VirtualTime();
    CURRENT.set(time);
    String crash = "";
    try {
      entryPoint.call();
      while (!time.tasks.isEmpty()) {
        Task task = time.tasks.remove();
        time.nanos = time.nanos.max(task.due());
        task.code().run();
      }
    } catch (Exception e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      crash = Gateway.FAILURE.equals(cause.getMessage()) ? "" : cause.toString();
    } finally {
      CURRENT.remove();
    }
    time.endWait();
    return new Recording(time.waits, time.attempts, crash);
  }

  static VirtualTime current() {
    return CURRENT.get();
  }

  /** Notes an attempt, and returns its number. */
  int attempt() {
    endWait();
    return ++attempts;
  }

  private void endWait() {
    if (hasSlept) {
      waits.add(nanos.subtract(lastAttempt).doubleValue() / 1e6);
    }
    hasSlept = false;
    lastAttempt = nanos;
  }

  /** The end of a wait that begins now. */
  private BigInteger after(long amount, TimeUnit unit) {
    if (attempts == 0) {
      throw new UnsupportedOperationException("a wait before the first attempt");
    }
    hasSlept = true;
    return nanos.add(
        BigInteger.valueOf(Math.max(0, amount)).multiply(BigInteger.valueOf(unit.toNanos(1))));
  }

  public static void sleep(TimeUnit unit, long amount) {
    current().nanos = current().after(amount, unit);
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(TimeUnit.MILLISECONDS, millis);
  }

  public static void parkNanos(long amount) {
    sleep(TimeUnit.NANOSECONDS, amount);
  }

  public static long currentTimeMillis() {
    return EPOCH_MILLIS + current().nanos.divide(NANOS_PER_MILLI).longValue();
  }

  public static long nanoTime() {
    return current().nanos.longValue();
  }

  public static Instant now() {
    return Instant.ofEpochMilli(currentTimeMillis());
  }

  public static Executor delayedExecutor(long delay, TimeUnit unit) {
    return task -> current().tasks.add(new Task(current().after(delay, unit), task));
  }

  /** The pool starts no thread, and {@code schedule} returns no future. */
  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return new ScheduledThreadPoolExecutor(threads) {
      @Override
      public void execute(Runnable task) {
        current().tasks.add(new Task(current().nanos, task));
      }

      @Override
      public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        delayedExecutor(delay, unit).execute(task);
        return null;
      }
    };
  }
}
