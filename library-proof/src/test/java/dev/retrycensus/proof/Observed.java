package dev.retrycensus.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The upper ends of many runs of one policy.
 *
 * @param waits the longest that was seen at each place
 */
record Observed(int attempts, List<Long> waits, boolean jitter) {
  /**
   * The libraries draw from sources that take no seed. So many all miss the top 5% once in 1e13.
   */
  private static final int RUNS = 600;

  /** The least jitter of any sample is a draw from two values. */
  private static final int RUNS_TO_SHOW_JITTER = 60;

  private static final double SHARE_OF_DRAWS = 0.95;

  static Observed of(Callable<Trace> run) throws Exception {
    Trace first = run.call();
    List<Long> longest = new ArrayList<>(first.waits());
    boolean jitter = false;
    for (int i = 1; i < (jitter ? RUNS : RUNS_TO_SHOW_JITTER); i++) {
      Trace next = run.call();
      assertThat(next.attempts()).as("attempts of another run").isEqualTo(first.attempts());
      jitter |= !next.waits().equals(first.waits());
      for (int place = 0; place < longest.size(); place++) {
        longest.set(place, Math.max(longest.get(place), next.waits().get(place)));
      }
    }
    return new Observed(first.attempts(), longest, jitter);
  }

  void assertIs(Schedule schedule) {
    long longest = waits.stream().mapToLong(Long::longValue).max().orElse(0);
    assertUpperEnd("first wait", schedule.firstWaitMs(), waits.isEmpty() ? 0 : waits.get(0), 1);
    if (!waits.isEmpty()) {
      assertThat(schedule.jitter()).as("jitter").isEqualTo(jitter);
    }
    if (attempts < Trace.MOST_ATTEMPTS) {
      assertThat(schedule.attempts()).as("attempts").isEqualTo(Figure.of(attempts));
      long total = waits.stream().mapToLong(Long::longValue).sum();
      assertUpperEnd("total", schedule.totalWaitMs(), total, waits.size());
    } else {
      assertThat(List.of(schedule.attempts(), schedule.totalWaitMs()))
          .as("attempts and total")
          .containsOnly(Figure.NO_LIMIT_SEEN);
    }
    if (attempts == Trace.MOST_ATTEMPTS && longest > 2 * waits.get(waits.size() - 5)) {
      assertThat(schedule.longestWaitMs()).as("longest wait").isEqualTo(Figure.NO_LIMIT_SEEN);
    } else {
      assertUpperEnd("longest wait", schedule.longestWaitMs(), longest, 1);
    }
  }

  /** Each wait may have been rounded to a millisecond, and a draw may leave out its last one. */
  private void assertUpperEnd(String name, Figure figure, long seen, int waitsInIt) {
    assertThat(figure).as(name).isInstanceOf(Figure.Known.class);
    double most = jitter ? seen / SHARE_OF_DRAWS + 2 * waitsInIt : seen + waitsInIt;
    assertThat(((Figure.Known) figure).value()).as(name).isBetween((double) seen - waitsInIt, most);
  }
}
