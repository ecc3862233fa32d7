package dev.retrycensus.checker.machine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The content of a value that is not known: a term over its gaps. Equal terms have the same value,
 * so a run can answer a test of one in the same way twice.
 */
public final class Unknown {
  /** A deeper term is only told apart by identity, so that comparing stays cheap. */
  private static final int DEEPEST = 8;

  private final Object operator;
  private final List<Object> operands;
  private final Set<Gap> gaps;
  private final int depth;
  private final int hash;

  private Unknown(Object operator, List<Object> operands, Set<Gap> gaps, int depth) {
    this.operator = operator;
    this.operands = operands;
    this.gaps = gaps;
    this.depth = depth;
    hash = 31 * operator.hashCode() + operands.hashCode();
  }

  /** The same wherever this gap is met. */
  static Unknown of(Gap gap) {
    return new Unknown(gap, List.of(), Set.of(gap), 0);
  }

  /** Equal to no other. */
  static Unknown fresh(Set<Gap> gaps) {
    return new Unknown(new Object(), List.of(), gaps, 0);
  }

  static Unknown term(Object operator, List<Value> operands, @Nullable Gap more) {
    Set<Gap> gaps = more == null ? Set.of() : Set.of(more);
    List<Object> contents = new ArrayList<>(operands.size());
    int depth = 0;
    for (Value operand : operands) {
      contents.add(operand.content());
      gaps = union(gaps, operand.gaps());
      depth = operand.content() instanceof Unknown inner ? Math.max(depth, inner.depth) : depth;
    }
    return depth == DEEPEST ? fresh(gaps) : new Unknown(operator, contents, gaps, depth + 1);
  }

  static Set<Gap> union(Set<Gap> one, Set<Gap> other) {
    if (one.isEmpty() || one.containsAll(other)) {
      return one.isEmpty() ? other : one;
    }
    Set<Gap> both = new LinkedHashSet<>(one);
    both.addAll(other);
    return both;
  }

  public Object operator() {
    return operator;
  }

  public List<Object> operands() {
    return operands;
  }

  public Set<Gap> gaps() {
    return gaps;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Unknown that
        && hash == that.hash
        && operator.equals(that.operator)
        && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
