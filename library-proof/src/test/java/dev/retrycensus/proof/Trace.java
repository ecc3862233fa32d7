package dev.retrycensus.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** What a real library did with an operation that always fails. Nothing sleeps. */
final class Trace {
  /** A run that gets this far counts as endless. */
  static final int MOST_ATTEMPTS = 40;

  /** For {@link #of}: there is no further attempt. */
  static final long STOP = -1;

  private final List<Long> waits = new ArrayList<>();
  private int attempts;

  /** From a library that tells the wait after the failed attempt with this number, from 1. */
  static Trace of(IntToLongFunction waitAfter) {
    Trace trace = new Trace();
    while (trace.attempt()) {
      long millis = waitAfter.applyAsLong(trace.attempts);
      if (millis < 0) {
        break;
      }
      trace.waited(millis);
    }
    return trace;
  }

  /** Counts an attempt, and tells whether it is to fail. */
  boolean attempt() {
    return ++attempts < MOST_ATTEMPTS;
  }

  void waited(long millis) {
    waits.add(millis);
  }

  int attempts() {
    return attempts;
  }

  List<Long> waits() {
    return waits;
  }
}
