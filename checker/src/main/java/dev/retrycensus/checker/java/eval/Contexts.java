package dev.retrycensus.checker.java.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Goes through the callers, constructions and profiles that a run can take its settings from. */
final class Contexts {
  static final int MOST = 32;

  private Contexts() {}

  /** The next set of picks after a run's; empty after the last. */
  static Optional<List<Integer>> after(Trace trace) {
    List<Integer> picks =
        new ArrayList<>(trace.contexts.stream().map(Trace.Choice::option).toList());
    for (int i = picks.size() - 1; i >= 0; i--) {
      if (picks.get(i) + 1 < trace.contexts.get(i).options()) {
        picks.set(i, picks.get(i) + 1);
        return Optional.of(List.copyOf(picks.subList(0, i + 1)));
      }
    }
    return Optional.empty();
  }
}
