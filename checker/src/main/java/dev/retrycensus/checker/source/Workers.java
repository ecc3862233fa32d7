package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Works through files on several threads, with the same outcome whatever their number. */
public record Workers(int threads, Progress progress) {
  public static Workers onAllCores() {
    return new Workers(Runtime.getRuntime().availableProcessors(), Progress.NONE);
  }

  /** The results in the order of the files. Of several failures, the first file's is thrown. */
  public <R> List<R> map(List<SourceFile> files, Function<SourceFile, R> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, DeepStack::newThread);
    try {
      List<Future<R>> pending =
          files.stream().map(file -> pool.submit(() -> work.apply(file))).toList();
      List<R> results = new ArrayList<>(files.size());
      for (int i = 0; i < files.size(); i++) {
        results.add(await(files.get(i), pending.get(i)));
        progress.advanced(i + 1, files.size());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Runs the tasks side by side, each on a thread of its own. */
  public static void together(List<Runnable> tasks) {
    List<CompletableFuture<Void>> running =
        tasks.stream()
            .map(
                task -> CompletableFuture.runAsync(task, work -> DeepStack.newThread(work).start()))
            .toList();
    try {
      running.forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw e.getCause() instanceof Error fatal ? fatal : new AssertionError(e);
    }
  }

  private static <R> R await(SourceFile file, Future<R> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw explained(file, Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SourceException("interrupted before every file was read");
    }
  }

  private static RuntimeException explained(SourceFile file, Throwable failure) {
    if (failure instanceof SourceException known) {
      return known;
    }
    if (failure instanceof StackOverflowError) {
      return SourceException.pastLimit(file.path(), "an expression nests too deeply to parse");
    }
    if (failure instanceof OutOfMemoryError) {
      return new SourceException(
          file.path() + ": out of memory; give Java a larger heap (-Xmx in JAVA_OPTS)");
    }
    return new IllegalStateException("while reading " + file.path() + ": " + failure, failure);
  }
}
