package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is run: one repetition of one site, with the slice that its runs have found so far. */
record Subject(
    Tree tree,
    Site site,
    Repetition repetition,
    @Nullable Policy policy,
    Assumptions assumptions,
    Budget budget,
    Slice slice) {

  static final int MOST_DEPENDENCIES = 80;

  Subject(Tree tree, Site site, Repetition repetition, Assumptions assumptions, Budget budget) {
    this(tree, site, repetition, null, assumptions, budget, new Slice(Slice.Reach.NEAR));
  }

  /** Runs again for as long as a run finds that it lacked something. */
  Trace run(Plan plan) {
    while (true) {
      int before = slice.size();
      if (before > MOST_DEPENDENCIES) {
        throw budget.spent(
            "it depends on more than " + MOST_DEPENDENCIES + " fields, results and callers");
      }
      Trace trace =
          plan.picks()
              .runs()
              .computeIfAbsent(
                  List.of(slice, before, assumptions, plan), key -> new Run(this, plan).toEnd());
      if (slice.size() == before) {
        plan.picks().met(trace.picks);
        return trace;
      }
    }
  }

  Subject with(Assumptions others, Budget steps) {
    return new Subject(tree, site, repetition, policy, others, steps, slice);
  }

  /** For runs that follow more than the figures need, and must leave those as they are. */
  Subject apart() {
    return with(assumptions, new Budget(site.code(), Budget.STEPS)).with(slice.copy());
  }

  Subject with(Slice other) {
    return new Subject(tree, site, repetition, policy, assumptions, budget, other);
  }

  /** What is read for them counts against the budget. */
  Effects effectsOf(Procedure procedure) {
    Effects effects = tree.effects().of(procedure);
    budget.read(procedure, effects.procedures());
    return effects;
  }

  boolean isInSight() {
    return repetition.kind() != Repetition.Kind.UNSEEN;
  }
}
