package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The programs that the tests use. {@code -Doracle.seed} and {@code -Doracle.programs} give others,
 * and more.
 */
record Sample(long seed, int count) {
  private static final long SEED = Long.getLong("oracle.seed", 1);
  private static final int MOST_SHOWN = 10;

  static Sample quick(int count) {
    return new Sample(SEED, Integer.getInteger("oracle.programs", count));
  }

  /** Has another seed, so that it does not repeat the quick one. */
  static Sample large(int count) {
    return new Sample(SEED + 1, Integer.getInteger("oracle.programs", count));
  }

  List<Program> programs() {
    return Programs.generate(seed, count);
  }

  /** Fails with the first few, each of which is the text for one program. */
  void assertNone(String what, List<String> faults) {
    if (!faults.isEmpty()) {
      throw new AssertionError(
          faults.stream()
              .limit(MOST_SHOWN)
              .collect(
                  joining(
                      "\n",
                      "%d of %d programs of seed %d %s\n\n"
                          .formatted(faults.size(), count, seed, what),
                      "")));
    }
  }
}
