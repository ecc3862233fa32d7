package dev.retrycensus.conformance.wire;

import java.util.Optional;

/** One scenario's verdict. The wording of its texts may change between releases. */
public final class ScenarioResult {
  private final Scenario scenario;
  private final Judgement judgement;
  private final Recording recording;
  private final Optional<String> section;

  ScenarioResult(Scenario scenario, Judgement judgement, Recording recording) {
    this(
        scenario,
        judgement,
        recording,
        scenario.is(Scenario.Trait.UNANSWERED_POST) ? Optional.of("9.2.2") : Optional.empty());
  }

  private ScenarioResult(
      Scenario scenario, Judgement judgement, Recording recording, Optional<String> section) {
    this.scenario = scenario;
    this.judgement = judgement;
    this.recording = recording;
    this.section = section;
  }

  /** Returns the scenario's name, such as {@code 503-delta2}. */
  public String name() {
    return scenario.name();
  }

  /** Returns what the scenario showed. */
  public Verdict verdict() {
    return judgement.verdict();
  }

  /** Returns whose rule was checked. */
  public Level level() {
    return section.isPresent() ? Level.RFC : Level.MODEL;
  }

  /** Returns the section of RFC 9110, if the level is {@link Level#RFC}. */
  public Optional<String> section() {
    return section;
  }

  /** Returns how many requests the server read in full, the warm-up left out. */
  public int attempts() {
    return recording.attempts().size();
  }

  /** Returns what was expected; empty if the scenario was not played. */
  public String expected() {
    return judgement.expected();
  }

  /** Returns what was seen, or why the scenario was not played. */
  public String seen() {
    return judgement.seen();
  }

  Scenario scenario() {
    return scenario;
  }

  Recording recording() {
    return recording;
  }

  /** Whether it is inconclusive for a reason that may lie with the machine. */
  boolean disturbed() {
    return judgement.doubt() == Judgement.Doubt.OVERLOADED
        || judgement.doubt() == Judgement.Doubt.NOT_REPEATED;
  }

  ScenarioResult underSection(String number) {
    return new ScenarioResult(scenario, judgement, recording, Optional.of(number));
  }

  ScenarioResult remarking(String remark) {
    return new ScenarioResult(scenario, judgement.becomes(verdict(), remark), recording, section);
  }

  /** Returns the verdict with its evidence, on several lines. */
  @Override
  public String toString() {
    return TextFormat.details(this);
  }
}
