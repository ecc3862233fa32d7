package dev.retrycensus.conformance.wire;

import java.util.List;

/** The verdicts of one run, and what they come to. */
public final class WireReport {
  private final List<ScenarioResult> results;
  private final Settings settings;

  WireReport(List<ScenarioResult> results, Settings settings) {
    this.results = List.copyOf(results);
    this.settings = settings;
  }

  /** Returns one result for each scenario that was picked. */
  public List<ScenarioResult> results() {
    return results;
  }

  /**
   * Returns {@link Verdict#FAIL} if a scenario at the gate's level failed; otherwise {@link
   * Verdict#INCONCLUSIVE} if one was inconclusive, or if nothing but a control passed; otherwise
   * {@link Verdict#PASS}.
   */
  public Verdict verdict() {
    if (anyCounts(Verdict.FAIL)) {
      return Verdict.FAIL;
    }
    return anyCounts(Verdict.INCONCLUSIVE) || nonePassed() ? Verdict.INCONCLUSIVE : Verdict.PASS;
  }

  /** Returns the report for people. */
  public String text() {
    return TextFormat.of(this);
  }

  /** Returns the report as JSON. */
  public String json() {
    return JsonFormat.of(this);
  }

  /** Returns the report as JUnit XML. */
  public String junitXml() {
    return JunitFormat.of(this);
  }

  Settings settings() {
    return settings;
  }

  /** Returns whether the gate heeds this result. */
  boolean counts(ScenarioResult result) {
    // Without these two there is no knowing the level of the date forms, or that the set-up works.
    boolean premise =
        result.name().equals(Scenarios.PREFERRED_DATE)
            || result.scenario().is(Scenario.Trait.CONTROL);
    return settings.gate() == Level.MODEL
        || result.level() == Level.RFC
        || (premise && result.verdict() == Verdict.INCONCLUSIVE);
  }

  boolean nonePassed() {
    return results.stream()
        .noneMatch(
            result ->
                result.verdict() == Verdict.PASS && !result.scenario().is(Scenario.Trait.CONTROL));
  }

  long count(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }

  private boolean anyCounts(Verdict verdict) {
    return results.stream().anyMatch(result -> result.verdict() == verdict && counts(result));
  }

  @Override
  public String toString() {
    return text();
  }
}
