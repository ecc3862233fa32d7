package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The steps that one site may take. It counts no time, so that every machine gives the same
 * answers.
 */
public final class Budget {
  public static final int STEPS = 300_000;

  /** Reading a procedure for the first time takes as long as this many steps. */
  private static final int STEPS_TO_READ = 150;

  private static final String TOO_MANY = "the retry takes more steps to follow than one site may";

  private final Set<Procedure> asked = new HashSet<>();
  private final Set<Procedure> read = new HashSet<>();
  private final Span site;
  private int left;
  private boolean hasOverrun;

  /** The steps are used up, or the runs are past another of their limits. */
  public static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final transient Cutoff cutoff;

    private Spent(Cutoff cutoff) {
      super(null, null, false, false);
      this.cutoff = cutoff;
    }
  }

  public Budget(Span site, int steps) {
    this.site = site;
    left = steps;
  }

  public void spend(int steps) {
    left -= steps;
    if (left < 0) {
      hasOverrun = true;
      throw spent(TOO_MANY);
    }
  }

  /** Gives up at once on work that is sure to take more steps than are left. */
  public void require(long steps) {
    if (steps > left) {
      hasOverrun = true;
      throw spent(TOO_MANY);
    }
  }

  public int left() {
    return left;
  }

  /** Whether any work so far has needed more steps than it was given. */
  public boolean hasOverrun() {
    return hasOverrun;
  }

  /** Pays for each procedure once, whether or not another site has had it read. */
  public void read(Procedure first, Set<Procedure> all) {
    if (asked.add(first)) {
      int before = read.size();
      read.addAll(all);
      spend((read.size() - before) * STEPS_TO_READ);
    }
  }

  /** Lets the work spend no more than these steps. */
  public <T> T within(int steps, Supplier<T> work) {
    int reserve = Math.max(0, left - steps);
    left -= reserve;
    try {
      return work.get();
    } finally {
      left += reserve;
    }
  }

  public Spent spent(String reason) {
    return new Spent(Cutoff.at(site, reason));
  }
}
