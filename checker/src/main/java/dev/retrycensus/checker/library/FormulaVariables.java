package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.library.Formula.Assignment;
import dev.retrycensus.checker.library.FormulaValue.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables of one policy: first as the tree sets them, then as the library reads them. */
final class FormulaVariables implements FormulaExpression.Scope {
  private static final Map<String, String> MEANINGS =
      Map.of(
          "first", "the initial wait",
          "factor", "the multiplier",
          "cap", "the cap on a wait",
          "attempts", "the limit on attempts",
          "retries", "the limit on attempts",
          "window", "the time limit",
          "jitter", "the jitter");

  private final Map<String, FormulaValue> values = new HashMap<>();
  private final Map<String, Supplier<FormulaValue>> onDemand = new HashMap<>();
  private final Map<String, String> provisos = new HashMap<>();
  private final List<Caution> cautions = new ArrayList<>();
  private final Set<String> read = new LinkedHashSet<>();
  private final RetriedTypes retried = new RetriedTypes();
  private Formula.@Nullable Voids voidedBy;

  @Override
  public double number(String variable) {
    read.add(variable);
    return get(variable).number();
  }

  @Override
  public boolean has(String variable) {
    return values.containsKey(variable);
  }

  FormulaValue get(String variable) {
    Supplier<FormulaValue> supplier = onDemand.get(variable);
    if (supplier != null && !has(variable)) {
      set(variable, supplier.get());
    }
    FormulaValue value = values.get(variable);
    return value != null
        ? value
        : new FormulaValue(Double.NaN, null, outOfSight(variable), List.of());
  }

  void set(String variable, FormulaValue value) {
    values.put(variable, value);
  }

  void unset(String variable) {
    values.remove(variable);
  }

  /** For a variable that costs a question, which is not asked unless a step reads it. */
  void setOnDemand(String variable, Supplier<FormulaValue> value) {
    onDemand.put(variable, value);
  }

  /** Evaluates what a call sets. Unless that comes from a written value, the call is its place. */
  void assign(Assignment assignment, Written call) {
    FormulaValue value = evaluate(assignment);
    Written written = value.written() != null ? value.written() : call;
    set(
        assignment.variable(),
        new FormulaValue(value.number(), written, value.needs(), value.restsOn()));
  }

  void apply(Formula.Step step) {
    if (step instanceof Formula.Default byDefault) {
      if (!has(byDefault.assignment().variable())) {
        replace(byDefault.assignment(), byDefault.condition(), false);
      }
    } else if (step instanceof Formula.Let let) {
      replace(let.assignment(), let.condition(), true);
    } else if (step instanceof Formula.Off off) {
      switchOff(off);
    } else if (step instanceof Formula.Open open && open.condition().in(this) != 0) {
      set(open.variable(), new FormulaValue(Double.NaN, null, List.of(open.need()), List.of()));
    } else if (step instanceof Formula.Voids voids
        && voidedBy == null
        && voids.condition().in(this) == 1) {
      voidedBy = voids;
    }
  }

  /** Says that a limit which the tree writes has no effect. */
  void reportOff(Fault fault, @Nullable Written limit, String reason) {
    if (limit != null && !limit.code().isEmpty()) {
      String text = limit.text() + ", which has no effect as a limit: " + reason;
      cautions.add(fault.caution(text, limit.path(), limit.line()));
    }
  }

  List<Caution> cautions() {
    return cautions;
  }

  void makeUnknown(String reason) {
    apply(new Formula.Voids(new FormulaExpression.Constant(1), reason, false));
  }

  /** Why the policy has no figures, if that is so. */
  Optional<Formula.Voids> voidedBy() {
    return Optional.ofNullable(voidedBy);
  }

  RetriedTypes retried() {
    return retried;
  }

  /** What has to be so for the variable to limit anything. */
  Optional<String> proviso(String variable) {
    return Optional.ofNullable(provisos.get(variable));
  }

  /** The values that have been read since the last call. */
  List<FormulaValue> takeRead() {
    List<FormulaValue> taken = read.stream().map(this::get).toList();
    read.clear();
    return taken;
  }

  private void switchOff(Formula.Off off) {
    String variable = off.assignment().variable();
    if (!has(variable)) {
      return;
    }
    FormulaValue before = get(variable);
    double holds = off.condition().in(this);
    if (holds == 1) {
      reportOff(
          before.number() <= 0 ? Fault.LIMIT_SWITCHED_OFF : Fault.LIMIT_WITHOUT_EFFECT,
          before.written(),
          off.reason());
    } else if (Double.isNaN(holds) && before.isKnown()) {
      provisos.put(variable, "this is not the case: " + off.reason());
    }
    replace(off.assignment(), off.condition(), false);
  }

  private void replace(Assignment assignment, FormulaExpression condition, boolean keepsPlace) {
    read.clear();
    double holds = condition.in(this);
    List<FormulaValue> sources = new ArrayList<>(takeRead());
    if (holds == 0) {
      return;
    }
    FormulaValue after = evaluate(assignment);
    sources.add(after);
    if (holds == 1) {
      boolean placed = keepsPlace || assignment.value() instanceof FormulaExpression.Variable;
      set(assignment.variable(), from(sources, after.number(), placed ? after.written() : null));
    } else if (get(assignment.variable()).number() != after.number()) {
      FormulaValue before = get(assignment.variable());
      if (has(assignment.variable())) {
        sources.add(before);
      }
      set(assignment.variable(), from(sources, Double.NaN, before.written()));
    }
  }

  private FormulaValue evaluate(Assignment assignment) {
    read.clear();
    double number = assignment.value().in(this);
    List<FormulaValue> sources = new ArrayList<>(takeRead());
    if (Double.isNaN(number) && sources.stream().allMatch(FormulaValue::isKnown)) {
      sources.add(new FormulaValue(number, null, outOfSight(assignment.variable()), List.of()));
    }
    boolean picks =
        assignment.value() instanceof FormulaExpression.Operation operation
            && operation.name().matches("min|max")
            && sources.stream().anyMatch(source -> source.number() == number);
    Written written =
        sources.stream()
            .filter(source -> !picks || source.number() == number)
            .map(FormulaValue::written)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return from(sources, number, written);
  }

  private static FormulaValue from(
      List<FormulaValue> sources, double number, @Nullable Written written) {
    List<String> needs =
        sources.stream().flatMap(source -> source.needs().stream()).distinct().toList();
    List<Schedule.Input> restsOn =
        sources.stream().flatMap(source -> source.restsOn().stream()).distinct().toList();
    return new FormulaValue(number, written, Double.isNaN(number) ? needs : List.of(), restsOn);
  }

  private static List<String> outOfSight(String variable) {
    return List.of(meaningOf(variable) + ", which is set out of sight");
  }

  static String meaningOf(String variable) {
    return MEANINGS.getOrDefault(variable, "a value");
  }
}
