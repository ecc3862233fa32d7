package dev.retrycensus.checker.source;

/** Hears how far a pass over files has come. It is called from several threads. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (done, total) -> {};

  void advanced(int done, int total);
}
