package dev.retrycensus.checker.oracle;

/**
 * The type and the unit of a program's delays.
 *
 * @param type {@code int} or {@code long}
 */
record Scale(String type, boolean inSeconds) {
  String unit() {
    return inSeconds ? "TimeUnit.SECONDS" : "TimeUnit.MILLISECONDS";
  }

  /** With {@link #cap}, the slowest growth levels off well before a run is taken to be endless. */
  int base(Choices choices) {
    return inSeconds ? choices.between(1, 5) : 10 * choices.between(5, 50);
  }

  int cap(Choices choices) {
    return choices.between(6, 60) * (inSeconds ? 1 : 500);
  }
}
