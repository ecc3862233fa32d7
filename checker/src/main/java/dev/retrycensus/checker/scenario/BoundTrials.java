package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.scenario.RetryRuns.Test;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells whether runs refute a bound that the syntax suggests. */
public final class BoundTrials {
  private final List<CaseRuns> cases;

  BoundTrials(List<CaseRuns> cases) {
    this.cases = cases;
  }

  /**
   * Whether the waits can go on growing although a limit on attempts is met: by another way round,
   * or in the next pass.
   */
  public boolean outlastsLimit() {
    return !cases.isEmpty()
        && cases.stream().allMatch(runs -> runs.escape().isPresent() || runs.carriesOver());
  }

  /**
   * Whether runs show that a test does not end the retry. They are made with trial values for what
   * is unknown, and with the other limits out of the way.
   */
  public boolean disobeys(Test limit, List<Test> others) {
    List<CaseRuns> relevant =
        cases.stream()
            .filter(runs -> runs.subject().isInSight() && covers(runs, limit.code()))
            .toList();
    return !relevant.isEmpty()
        && relevant.stream()
            .allMatch(
                runs ->
                    !limit.code().equals(runs.shown().lastTest)
                        || runs.shown().end != Trace.End.STOPPED)
        && relevant.stream()
            .allMatch(
                runs -> {
                  CaseRuns trial =
                      runs.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)
                          ? runs
                          : trial(runs, others);
                  return trial.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)
                      && trial.shown().choices.values().stream()
                          .noneMatch(
                              choice -> choice.isTest() && mayDecide(choice, limit.code(), trial));
                });
  }

  /**
   * Whether runs show that the waits grow past every clamp, once the limits on attempts are out of
   * the way.
   */
  public boolean outgrowsClamps(List<Test> limits) {
    return !cases.isEmpty()
        && cases.stream()
            .allMatch(
                runs -> {
                  if (runs.shown().end == Trace.End.ENDLESS
                      && runs.schedule().longestWaitMs() instanceof Figure.Known) {
                    return false;
                  }
                  CaseRuns trial = trial(runs, limits);
                  return trial.shown().end == Trace.End.ENDLESS
                      && trial.shown().last().passedSite
                      && trial.figures().keepsGrowing()
                      && trial.shown().choices.values().stream()
                          .noneMatch(
                              choice ->
                                  choice.isTest()
                                      && (Reasons.isFixed(choice.asked())
                                          || choice.asked().has(Trait.SITE)));
                });
  }

  /** Whether the runs can say anything of this code: their rounds go through its procedure. */
  public boolean covers(Span code) {
    return cases.stream().anyMatch(runs -> covers(runs, code));
  }

  private static boolean covers(CaseRuns runs, Span code) {
    Loop loop = runs.subject().repetition().loop();
    Procedure root = runs.subject().repetition().root();
    return runs.shown().entered.stream()
        .anyMatch(
            one -> (loop != null && one.equals(root) ? loop.span() : one.span()).contains(code));
  }

  /** Whether an open test is the limit itself, or decides whether a round comes to it. */
  private static boolean mayDecide(Trace.Choice choice, Span limit, CaseRuns runs) {
    if (choice.at().span().equals(limit)
        || limit.contains(choice.at().span())
        || choice.at().span().contains(limit)) {
      return true;
    }
    boolean isTested = runs.shown().tests.contains(limit);
    return !isTested || (!choice.asked().isOutcome() && choice.at().span().line() == limit.line());
  }

  private CaseRuns trial(CaseRuns runs, List<Test> outOfTheWay) {
    Map<Span, Boolean> forced = new HashMap<>();
    outOfTheWay.forEach(test -> forced.put(test.code(), test.holds()));
    Plan plan =
        runs.shown()
            .plan
            .afresh()
            .without(Plan.Option.SHORT)
            .with(Plan.Option.TRIAL_VALUES)
            .forcing(forced);
    return RetryRuns.withinBudget(() -> CaseRuns.of(runs.subject(), plan).orElse(runs), runs);
  }
}
