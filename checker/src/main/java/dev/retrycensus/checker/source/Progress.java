package dev.retrycensus.checker.source;

/** Hears how far a pass over files has come. Several threads call it, one at a time. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (done, total) -> {};

  void advanced(int done, int total);
}
