package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.function.Function;

/** All that was looked for, or a cut-off. A part of the answer is never handed out as the whole. */
public sealed interface Search<T> {
  record Complete<T>(List<T> found) implements Search<T> {}

  record Stopped<T>(Cutoff cutoff) implements Search<T> {}

  static <T> Search<T> of(List<T> found) {
    return new Complete<>(List.copyOf(found));
  }

  static <T> Search<T> stopped(Span place, String reason) {
    return new Stopped<>(Cutoff.at(place, reason));
  }

  /** The only way to the answer, so that each caller says what a cut-off means to it. */
  default <R> R match(Function<List<T>, R> complete, Function<Cutoff, R> stopped) {
    return this instanceof Complete<T> all
        ? complete.apply(all.found())
        : stopped.apply(((Stopped<T>) this).cutoff());
  }
}
