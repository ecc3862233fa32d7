package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;

/**
 * What a run left behind when it stopped short, for a {@link Continuation} to be judged against.
 *
 * @param id the run's name
 * @param workers every worker that this run or one before it used
 * @param budget the budget as the run left it
 * @param completed the record of each step that is done, by the step's name
 * @param failed a digest of each failed attempt's input, by the step's name
 */
public record InterruptedRun(
    String id,
    Set<String> workers,
    Budget budget,
    Map<String, Completed> completed,
    Map<String, String> failed) {

  /**
   * The record of a completed step.
   *
   * @param digest a digest of its content
   * @param run the run that did the work
   */
  public record Completed(String digest, String run) {
    public Completed {
      requireNonNull(digest, "digest");
      requireNonNull(run, "run");
    }
  }

  public InterruptedRun {
    requireNonNull(id, "id");
    workers = Set.copyOf(workers);
    requireNonNull(budget, "budget");
    completed = Map.copyOf(completed);
    failed = Map.copyOf(failed);
  }
}
