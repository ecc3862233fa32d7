package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.SliceStatements;
import dev.retrycensus.checker.source.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What is run: one repetition of one site.
 *
 * @param policy for the construction of a backoff class, the code that makes the object to run with
 */
record Subject(
    Slice slice,
    Repetition repetition,
    SliceStatements statements,
    @Nullable Expression policy,
    Surroundings surroundings) {

  /** What all runs for one site share. */
  record Surroundings(Configuration configuration, Assumptions assumptions, Budget budget) {}

  Subject(
      Slice slice, Repetition repetition, @Nullable Expression policy, Surroundings surroundings) {
    this(slice, repetition, new SliceStatements(repetition, slice), policy, surroundings);
  }

  Trace run(Plan plan) {
    return new Run(this, plan).toEnd();
  }

  boolean isInSight() {
    return repetition.kind() != Repetition.Kind.UNSEEN;
  }
}
