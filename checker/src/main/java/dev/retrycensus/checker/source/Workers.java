package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/** Works through files on several threads, with the same outcome whatever their number. */
public record Workers(int threads, Progress progress) {
  /** JavaParser recurses some twenty frames for each bracket. Only what is used gets committed. */
  public static final long STACK_BYTES = 512L * 1024 * 1024;

  public static Workers onAllCores() {
    return new Workers(Runtime.getRuntime().availableProcessors(), Progress.NONE);
  }

  /** The results in the order of the files. Of several failures, the first file's is thrown. */
  public <R> List<R> map(List<SourceFile> files, Function<SourceFile, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(files.size());
    AtomicReferenceArray<Throwable> failures = new AtomicReferenceArray<>(files.size());
    AtomicInteger next = new AtomicInteger();
    AtomicInteger done = new AtomicInteger();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < files.size(); i = next.getAndIncrement()) {
            try {
              results.set(i, work.apply(files.get(i)));
              synchronized (done) {
                progress.advanced(done.incrementAndGet(), files.size());
              }
            } catch (RuntimeException | Error e) {
              failures.set(i, e);
              next.set(files.size());
            }
          }
        };
    runAll(worker, Math.min(threads, files.size()));
    List<R> ordered = new ArrayList<>(files.size());
    for (int i = 0; i < files.size(); i++) {
      if (failures.get(i) != null) {
        throw explained(files.get(i), failures.get(i));
      }
      ordered.add(results.get(i));
    }
    return ordered;
  }

  private static void runAll(Runnable worker, int count) {
    List<Thread> started = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(null, worker, "retry-census-" + i, STACK_BYTES);
      thread.setDaemon(true);
      thread.start();
      started.add(thread);
    }
    try {
      for (Thread thread : started) {
        thread.join();
      }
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
