package dev.retrycensus.checker.library;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.library.Formula.Lives;
import dev.retrycensus.checker.library.FormulaValue.Written;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the values that a policy is given into its figures, limits and cautions. */
final class Assessment {
  /** {@code Long.MAX_VALUE} nanoseconds, the least of the ways to say "for ever" in a long. */
  private static final double FOR_EVER_MILLIS = 9.2e12;

  private static final String CAP = "cap";
  private static final String WINDOW = "window";
  private static final String TIMEOUT = "timeout";
  private static final String DEADLINE = "deadline";

  private final String library;
  private final boolean grows;
  private final Formula formula;
  private final FormulaVariables variables;
  private final Written site;
  private final List<String> lacks = new ArrayList<>();
  private final List<Caution> cautions = new ArrayList<>();

  private Assessment(LibraryRule rule, Formula formula, FormulaVariables variables, Written site) {
    this.library = rule.library();
    this.grows = rule.grows();
    this.formula = formula;
    this.variables = variables;
    this.site = site;
  }

  static PolicyFacts of(
      LibraryRule rule, Formula formula, FormulaVariables variables, Written site) {
    formula.all(Formula.Step.class).forEach(variables::apply);
    Assessment assessment = new Assessment(rule, formula, variables, site);
    return variables.voidedBy().map(assessment::without).orElseGet(assessment::facts);
  }

  private PolicyFacts without(Formula.Voids voids) {
    if (voids.switchedOff()) {
      warn(Fault.LIMIT_WITHOUT_EFFECT, "these settings have no effect: " + voids.reason());
    }
    return PolicyFacts.unknown(voids.reason(), cautions);
  }

  private PolicyFacts facts() {
    List<Limit> limits =
        Stream.of(
                limit(Carrier.MAX_DELAY, CAP),
                limit(Carrier.MAX_ATTEMPTS, counter()),
                limit(Carrier.MAX_WINDOW, WINDOW))
            .flatMap(Optional::stream)
            .toList();
    cautions.addAll(variables.cautions());
    Schedule schedule = schedule();
    Optional<Lives> lives =
        formula.all(Lives.class).stream()
            .filter(one -> one.condition().in(variables) == 1)
            .findFirst();
    return new PolicyFacts(
        schedule,
        cautions,
        limits,
        lives.map(Lives::lifetime),
        lives.map(Lives::reason).orElse(PolicyFacts.USER_KEEPS_COUNT),
        new Operation(null, variables.retried().names(formula, variables)),
        timeouts());
  }

  /** Where not even the count is in sight, neither is the lack of a timeout. */
  private Timeouts timeouts() {
    Figure unset = variables.has(counter()) ? Figure.NO_LIMIT_SEEN : Figure.UNKNOWN;
    return new Timeouts(
        variables.has(TIMEOUT) ? time(TIMEOUT) : unset,
        time(variables.has(DEADLINE) ? DEADLINE : WINDOW),
        variables.has(DEADLINE));
  }

  private Figure time(String variable) {
    FormulaValue value = variables.get(variable);
    return !value.isKnown()
        ? Figure.UNKNOWN
        : isEndless(variable) ? Figure.NO_LIMIT_SEEN : Figure.of(value.number());
  }

  private String counter() {
    return variables.has("retries") ? "retries" : "attempts";
  }

  private Optional<Limit> limit(Carrier carrier, String variable) {
    FormulaValue value = variables.get(variable);
    Written written = value.written();
    if (isEndless(variable)) {
      if (Double.isFinite(value.number())) {
        variables.reportOff(Fault.LIMIT_SWITCHED_OFF, written, "it is the end of its type's range");
      }
      return Optional.empty();
    }
    if (written != null && (value.isKnown() || !written.code().isEmpty())) {
      boolean open = !value.isKnown() && written.code().contains("${");
      Optional<String> when =
          open
              ? Optional.of("the deployment gives it a value that is a limit")
              : variables.proviso(variable);
      String reason =
          written.code().isEmpty() ? written.name() + " sets " + shown(variable) : written.text();
      return Optional.of(new Limit(carrier, reason, when, written.origin()));
    }
    String reason = library + "'s default is " + shown(variable) + ", unless it is set elsewhere";
    return value.isKnown()
        ? Optional.of(new Limit(carrier, reason, Optional.empty(), site.origin()))
        : Optional.empty();
  }

  private boolean isEndless(String variable) {
    double number = variables.get(variable).number();
    return variable.equals(counter()) ? number >= Integer.MAX_VALUE - 1 : isForEver(number);
  }

  private String shown(String variable) {
    double number = variables.get(variable).number();
    String noun = number != 1 ? variable : variable.equals("retries") ? "retry" : "attempt";
    return variable.equals(counter())
        ? Units.plain(number) + " " + noun
        : Units.formatMillis(number);
  }

  private Schedule schedule() {
    FormulaValue count = variables.get(counter());
    FormulaValue span = variables.get(WINDOW);
    double limit =
        isEndless(counter())
            ? POSITIVE_INFINITY
            : Math.max(0, count.number()) + (counter().equals("retries") ? 1 : 0);
    double window = isEndless(WINDOW) ? POSITIVE_INFINITY : span.number();
    boolean endKnown = count.isKnown() && (span.isKnown() || limit == 1);

    variables.takeRead();
    FormulaRun run = new FormulaRun(formula, variables, Map.of(), orNone(limit), orNone(window));
    List<FormulaValue> ofWaits = variables.takeRead();
    List<FormulaValue> all = Stream.concat(ofWaits.stream(), Stream.of(count, span)).toList();

    double longest = run.longestWait();
    if (!endKnown || Double.isNaN(longest)) {
      boolean endsInSight = Double.isFinite(limit) || Double.isFinite(window);
      double ceiling = ceiling();
      longest = !endsInSight || longest == ceiling ? ceiling : NaN;
    }
    double attempts = endKnown ? run.attempts() : NaN;
    double total = endKnown ? run.total() : NaN;
    if (endKnown && Double.isInfinite(attempts) && isForEver(longest)) {
      longest = POSITIVE_INFINITY;
    }
    if (endKnown) {
      warn(run, window);
      total = Double.isNaN(run.overflowAt()) || Double.isInfinite(total) ? total : NaN;
    }
    List<FormulaValue> ofCount = Double.isInfinite(window) ? List.of(count, span) : all;
    return new Schedule(
        figure(0, run.firstWait(), ofWaits, run),
        figure(1, longest, all, run),
        figure(2, attempts, ofCount, run),
        figure(3, total, all, run),
        jitter(attempts),
        restsOn(all),
        lacks,
        List.of());
  }

  /** The wait that a cap leads to in the end, whatever the initial wait and the multiplier. */
  private double ceiling() {
    double cap = variables.get(CAP).number();
    double slow = endlessRun(Map.of("first", Math.min(10, cap), "factor", 2.0)).longestWait();
    double fast = endlessRun(Map.of("first", Math.min(70, cap), "factor", 3.0)).longestWait();
    return slow == fast && !isForEver(slow) ? slow : NaN;
  }

  private FormulaRun endlessRun(Map<String, Double> trial) {
    return new FormulaRun(formula, variables, trial, POSITIVE_INFINITY, POSITIVE_INFINITY);
  }

  /** Some libraries spare the first wait, and some a wait that has reached the cap. */
  private @Nullable Boolean jitter(double attempts) {
    double first = Math.min(1000, orNone(variables.get(CAP).number()) / 4);
    Map<String, Double> trial = Map.of("first", first, "factor", 2.0, CAP, POSITIVE_INFINITY);
    FormulaWaits shortest = new FormulaWaits(formula, variables, trial, 0);
    FormulaWaits longest = new FormulaWaits(formula, variables, trial, 1);
    double spread = 0;
    for (int i = 0; i < (attempts == 2 ? 1 : 3); i++) {
      spread += longest.current() - shortest.current();
      shortest.advance();
      longest.advance();
    }
    return Double.isNaN(spread) ? null : spread > 0;
  }

  private void warn(FormulaRun run, double window) {
    if (!Double.isNaN(run.overflowAt())) {
      String attempt = Units.plain(run.overflowAt());
      warn(Fault.OVERFLOW, library + "'s wait overflows after attempt " + attempt);
    }
    // Many a policy is meant not to wait, but none that is told to grow.
    if (grows && run.longestWait() == 0 && run.attempts() != 0 && run.attempts() != 1) {
      warn(Fault.NO_WAIT, "every wait is zero");
    }
    if (run.total() > window) {
      warn(
          Fault.OVERSHOOTS_WINDOW,
          "the last wait can end %s after the time limit of %s"
              .formatted(Units.formatMillis(run.total() - window), Units.formatMillis(window)));
    }
  }

  private void warn(Fault fault, String text) {
    cautions.add(fault.caution(text, site.path(), site.line()));
  }

  private Figure figure(int index, double number, List<FormulaValue> inputs, FormulaRun run) {
    if (!Double.isNaN(number)) {
      return Double.isInfinite(number) ? Figure.NO_LIMIT_SEEN : Figure.of(number);
    }
    String name = JoinedFacts.FIGURES.get(index);
    List<String> needs = inputs.stream().flatMap(input -> input.needs().stream()).toList();
    needs.forEach(need -> lacks.add(name + " needs " + need));
    Optional<Formula.NoWaits> noWaits = formula.first(Formula.NoWaits.class);
    noWaits.ifPresent(statement -> lacks.add("the waits are unknown: " + statement.reason()));
    if (needs.isEmpty() && noWaits.isEmpty()) {
      lacks.add(name + " is unknown: " + obstacle(run));
    }
    return Figure.UNKNOWN;
  }

  private static String obstacle(FormulaRun run) {
    if (run.isExhausted()) {
      return "the waits grow too slowly to be followed to the end";
    }
    return Double.isNaN(run.overflowAt())
        ? "a wait can be zero, so the time limit allows any number"
        : "a wait overflows";
  }

  private List<Schedule.Input> restsOn(List<FormulaValue> inputs) {
    List<Schedule.Input> restsOn = new ArrayList<>();
    inputs.forEach(input -> restsOn.addAll(input.restsOn()));
    for (String variable : List.of("first", CAP, counter(), WINDOW)) {
      FormulaValue value = variables.get(variable);
      if (value.written() == null && value.isKnown() && !isEndless(variable)) {
        String text = FormulaVariables.meaningOf(variable) + " = " + shown(variable);
        restsOn.add(
            new Schedule.Input(text + ", by " + library + "'s default", site.path(), site.line()));
      }
    }
    return restsOn;
  }

  private static boolean isForEver(double millis) {
    return millis == Integer.MAX_VALUE || millis >= FOR_EVER_MILLIS;
  }

  private static double orNone(double limit) {
    return Double.isNaN(limit) ? POSITIVE_INFINITY : limit;
  }
}
