package dev.retrycensus.checker.source;

/** Hears how far a pass over files has come. Calls come one at a time, on any thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (done, total) -> {};

  void advanced(int done, int total);

  /** The same for a pass of the analysis over sites. */
  default void analysed(int done, int total) {}
}
