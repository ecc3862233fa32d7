package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.index.Code;
import java.util.List;
import java.util.Optional;

/** Evaluates {@code min}, {@code max} and {@code clamp}. An unknown limit is left out. */
record Extremes(Attempt attempt, Evaluator evaluator) {
  Optional<Value> clamp(MethodCallExpr call) {
    String name = call.getNameAsString();
    int arity = call.getArguments().size();
    boolean range = name.matches("clamp|constrainToRange") && arity == 3;
    if (!range && !(name.matches("min|max") && arity == 2)) {
      return Optional.empty();
    }
    List<Value> values = call.getArguments().stream().map(evaluator::evaluate).toList();
    Value result = extreme(call, values.get(0), values.get(1), name.equals("min"));
    return Optional.of(range ? extreme(call, result, values.get(2), true) : result);
  }

  private Value extreme(MethodCallExpr call, Value one, Value other, boolean least) {
    List<Value> both = List.of(one, other);
    Value varying = one.origin().compareTo(other.origin()) >= 0 ? one : other;
    Value limit = Code.isSame(varying, one) ? other : one;
    if (varying.isDelay() && !limit.isDelay() && !attempt.clamps()) {
      boolean numbers = varying.content() instanceof Number && limit.content() instanceof Number;
      return numbers ? promoted(varying, limit).in(limit.unit()) : varying;
    }
    if (varying.varies() && !varying.isKnown()) {
      return varying;
    }
    if (varying.varies() && !limit.isKnown()) {
      attempt.leaveOut(call, limit);
      return varying.in(varying.unit() == null ? limit.unit() : null);
    }
    if (one.amount().isEmpty() || other.amount().isEmpty()) {
      return Evaluator.unknown(call, both);
    }
    boolean first = (Arithmetic.compare(one.amount().get(), other.amount().get()) <= 0) == least;
    Value chosen = first ? promoted(one, other) : promoted(other, one);
    return chosen.with(varying.origin()).in(limit.unit()).in(varying.unit());
  }

  private static Value promoted(Value chosen, Value other) {
    return chosen.content() instanceof Number a && other.content() instanceof Number b
        ? chosen.holding(Arithmetic.promote(a, b))
        : chosen;
  }
}
