package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Procedure;
import java.util.List;
import java.util.function.Function;

/** Tells the clocks and sleepers that stand for the real one in tests. */
public final class FakeTime {
  private static final int MOST_IMPLEMENTATIONS = 8;

  /** The instructions of a method that wraps one call. */
  private static final int SMALL = 24;

  private FakeTime() {}

  /** Where one implementation only sleeps or reads the clock, one that does neither is left out. */
  public static List<Procedure> leftOutOf(
      List<Procedure> implementations, Function<Procedure, Effects> effects) {
    if (implementations.size() < 2 || implementations.size() > MOST_IMPLEMENTATIONS) {
      return implementations;
    }
    boolean hasReal = implementations.stream().anyMatch(one -> isReal(one, effects));
    return implementations.stream().filter(one -> !hasReal || isTimed(effects.apply(one))).toList();
  }

  /** Whether it only sleeps or reads the clock. */
  public static boolean isReal(Procedure procedure, Function<Procedure, Effects> effects) {
    if (procedure.body().points().size() >= SMALL) {
      return false;
    }
    Effects own = effects.apply(procedure);
    return isTimed(own)
        && own.isComplete()
        && own.stores().isEmpty()
        && own.loads().values().stream()
            .flatMap(List::stream)
            .allMatch(read -> read.field().isEmpty());
  }

  private static boolean isTimed(Effects effects) {
    return effects.waits() || effects.readsClock();
  }
}
