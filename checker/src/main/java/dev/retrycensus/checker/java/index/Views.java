package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.Workers;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spreads work that follows code through the tree over several threads. Each has a view of the
 * workspace, with syntax trees of its own, and keeps it for the next piece of work.
 */
public final class Views {
  /** Each thread parses for itself, so more of them cost memory and gain little. */
  private static final int MOST_THREADS = 4;

  private static final int FILES_FOR_A_THREAD = 2;

  /** In a large tree, one site alone can need half of this. */
  private static final long HEAP_FOR_A_THREAD = 400L << 20;

  private final Workspace main;
  private final List<Workspace> views = new ArrayList<>();
  private int done;
  private long aside;

  Views(Workspace main) {
    this.main = main;
    views.add(main);
  }

  /** Leaves these bytes of the heap to something that is kept beside the syntax trees. */
  public void setAside(long bytes) {
    aside = bytes;
  }

  /**
   * The bytes that one view may fill. Half of the free heap is left for the item in hand, and all
   * else.
   */
  long room() {
    long heap = Runtime.getRuntime().maxMemory();
    return Math.max(heap - aside, heap / 4) / 2 / threadsFor(main.workers());
  }

  private static int threadsFor(Workers workers) {
    long fitting = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_FOR_A_THREAD);
    return (int) Math.min(fitting, Math.min(workers.threads(), MOST_THREADS));
  }

  /**
   * Hands each item to the worker of some view. Since a view may forget its syntax trees between
   * two items, what comes of the work has to be plain data.
   *
   * @param worker is asked anew for each view, and each time that one has forgotten
   */
  public <T> void each(
      List<T> items, Function<T, String> path, Function<Workspace, Consumer<T>> worker) {
    // One file's items need the same code parsed, so they go to one thread.
    Deque<List<T>> files =
        new ConcurrentLinkedDeque<>(
            items.stream()
                .collect(Collectors.groupingBy(path, LinkedHashMap::new, Collectors.toList()))
                .values());
    int most = threadsFor(main.workers());
    int threads = Math.max(1, Math.min(most, files.size() / FILES_FOR_A_THREAD));
    while (views.size() < threads) {
      views.add(main.forAnotherThread());
    }
    views.forEach(view -> view.views().setAside(aside));
    done = 0;
    Workers.together(
        IntStream.range(0, threads)
            .<Runnable>mapToObj(thread -> () -> work(thread, files, items.size(), worker))
            .toList());
  }

  private <T> void work(
      int thread, Deque<List<T>> files, int total, Function<Workspace, Consumer<T>> worker) {
    Workspace view = views.get(thread);
    Consumer<T> own = null;
    // Neighbours use the same code, so two threads start from opposite ends.
    for (List<T> next; (next = thread % 2 == 0 ? files.pollFirst() : files.pollLast()) != null; ) {
      for (T item : next) {
        if (view.makeRoom() || own == null) {
          own = worker.apply(view);
        }
        own.accept(item);
      }
      advance(next.size(), total);
    }
  }

  private synchronized void advance(int more, int total) {
    done += more;
    main.workers().progress().analysed(done, total);
  }
}
