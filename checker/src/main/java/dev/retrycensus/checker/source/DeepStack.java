package dev.retrycensus.checker.source;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Lends a call the stack that parsing needs, so that its result is the same on any thread. */
public final class DeepStack {
  /** JavaParser recurses some twenty frames for each bracket. Only what is used gets committed. */
  private static final long STACK_BYTES = 512L * 1024 * 1024;

  private DeepStack() {}

  static Thread newThread(Runnable work) {
    return new Thread(null, work, "retry-census", STACK_BYTES);
  }

  public static <T> T call(Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    newThread(task).start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw new SourceException("interrupted before the work was done");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    }
  }
}
