package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.machine.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Goes through the callers, constructions and profiles that runs can take their values from. */
final class Cases {
  static final int MOST = 128;

  /** Where following the very objects gives more cases, or takes more steps, it is given up. */
  private static final int MOST_WHEN_FAR = 12;

  private static final int STEPS_WHEN_FAR = 100_000;

  private static final int STEPS_AS_ONE = 60_000;

  private Cases() {}

  /** {@code value} is what one case gave. */
  record Case<T>(String name, T value) {}

  /**
   * Where there are too many, there is one case, in which all that they differ in is unknown.
   *
   * @param work gives nothing for a case in which the site is not come to
   */
  static <T> List<Case<T>> of(Slice slice, Budget budget, Function<Picks, Optional<T>> work) {
    if (slice.reach() == Slice.Reach.NO_CASES) {
      return asOne(
          slice, budget.spent("its callers and settings are too many to go through").cutoff, work);
    }
    List<Case<T>> cases = new ArrayList<>();
    Deque<Picks> pending = new ArrayDeque<>(List.of(Picks.first()));
    int cheapest = Integer.MAX_VALUE;
    for (int tried = 1; !pending.isEmpty(); tried++) {
      Picks picks = pending.remove();
      int before = budget.left();
      settled(slice, picks, work).ifPresent(cases::add);
      pending.addAll(picks.siblings());
      if (tried + pending.size() > MOST_WHEN_FAR) {
        slice.giveUpIfFar();
      }
      if (tried + pending.size() > MOST) {
        return asOne(
            slice,
            budget.spent("its settings come from more than " + MOST + " places").cutoff,
            work);
      }
      cheapest = Math.min(cheapest, before - budget.left());
      if (tried > 2) {
        budget.require((long) cheapest * pending.size());
      }
    }
    return cases;
  }

  /**
   * Follows the very objects if that is little work, and else lets their classes stand for them. If
   * that is too much too, it works out what holds for them all.
   */
  static <T> T farOrNear(Subject subject, Function<Subject, T> work) {
    Budget budget = subject.budget();
    if (!budget.hasOverrun()) {
      try {
        Slice far = new Slice(Slice.Reach.FAR);
        T result = budget.within(STEPS_WHEN_FAR, () -> work.apply(subject.with(far)));
        far.keep();
        return result;
      } catch (Slice.TooFar | Budget.Spent tooMuch) { // The classes may still do.
      }
    }
    try {
      return work.apply(subject.with(new Slice(Slice.Reach.NEAR)));
    } catch (Budget.Spent tooMuch) {
      return work.apply(
          subject
              .with(subject.assumptions(), new Budget(subject.site().code(), STEPS_AS_ONE))
              .with(new Slice(Slice.Reach.NO_CASES)));
    }
  }

  private static <T> List<Case<T>> asOne(
      Slice slice, Cutoff why, Function<Picks, Optional<T>> work) {
    return settled(slice, Picks.refusing(why), work).stream().toList();
  }

  /** All runs of one case have to be made with one slice. */
  private static <T> Optional<Case<T>> settled(
      Slice slice, Picks picks, Function<Picks, Optional<T>> work) {
    while (true) {
      int before = slice.size();
      picks.forget();
      Optional<T> result = work.apply(picks);
      if (slice.size() == before) {
        return result.map(value -> new Case<>(picks.name(), value));
      }
    }
  }
}
