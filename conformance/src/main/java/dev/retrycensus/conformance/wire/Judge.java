package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.wire.Judgement.Doubt;
import dev.retrycensus.conformance.wire.Judgement.Expected;
import dev.retrycensus.conformance.wire.Scenario.Trait;
import dev.retrycensus.model.Schedule;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What holds for every rule: when a recording counts, and when one is not enough. */
final class Judge {
  /** Plays the scenario afresh each time. */
  @FunctionalInterface
  interface Source {
    Recording next() throws IOException, InterruptedException;
  }

  private Judge() {}

  /** Plays once more after an overload, and once more to see a fail for slowness repeated. */
  static ScenarioResult settle(Scenario scenario, Settings settings, Source source)
      throws IOException, InterruptedException {
    if (scenario.obstacle().isPresent()) {
      Judgement skipped = new Expected("").verdict(Verdict.SKIPPED, scenario.obstacle().get());
      return new ScenarioResult(scenario, skipped, Recording.EMPTY);
    }
    Recording run = source.next();
    Judgement judgement = judge(scenario, run, settings);
    if (judgement.doubt() == Doubt.OVERLOADED) {
      run = source.next();
      judgement = judge(scenario, run, settings);
    }
    if (judgement.doubt() == Doubt.SLOW) {
      Recording rerun = source.next();
      Judgement again = judge(scenario, rerun, settings);
      if (again.doubt() == Doubt.OVERLOADED) {
        return new ScenarioResult(scenario, again, rerun);
      }
      if (again.verdict() != Verdict.FAIL) {
        judgement = judgement.notRepeatedIn(again);
      }
    }
    return new ScenarioResult(scenario, judgement, run);
  }

  static Judgement judge(Scenario scenario, Recording run, Settings settings) {
    if (scenario.is(Trait.NO_CLIENT)) {
      return scenario.rule().judge(run, settings);
    }
    Expected request = new Expected("a " + settings.method() + " request");
    if (run.attempts().isEmpty()) {
      return request.verdict(Verdict.INCONCLUSIVE, "no request arrived").unlessStarved(run.drag());
    }
    String method = run.first().request().method();
    if (!method.equals(settings.method().name())) {
      return request.verdict(Verdict.INCONCLUSIVE, "a " + Text.quote(method) + " request");
    }
    Judgement judgement = scenario.rule().judge(run, settings);
    if (judgement.verdict() != Verdict.PASS) {
      return judgement;
    }
    if (scenario.is(Trait.REUSED) && !run.first().reused()) {
      return judgement.becomes(
          Verdict.SKIPPED, "the client did not reuse the warm-up's connection");
    }
    if (scenario.is(Trait.KEYED) && run.first().request().key().isEmpty()) {
      return judgement.becomes(Verdict.SKIPPED, "the client sent no Idempotency-Key");
    }
    return judgement;
  }

  /** Adds what only other scenarios of the same run can say about each. */
  static List<ScenarioResult> compare(List<ScenarioResult> results) {
    boolean readsDates = passed(results, Scenarios.PREFERRED_DATE).isPresent();
    Optional<Duration> ownBackoff =
        passed(results, Scenarios.NO_ADVICE).filter(Recording::retried).map(Recording::waited);
    return results.stream()
        .map(
            result ->
                readsDates && result.scenario().is(Trait.OBSOLETE_DATE)
                    ? result.underSection("5.6.7")
                    : result)
        .map(result -> ownBackoff.map(backoff -> noteCoincidence(result, backoff)).orElse(result))
        .toList();
  }

  private static ScenarioResult noteCoincidence(ScenarioResult result, Duration ownBackoff) {
    Recording run = result.recording();
    boolean alike =
        result.verdict() == Verdict.PASS
            && !result.scenario().is(Trait.ALWAYS)
            && run.retried()
            && run.first().advice().schedule() instanceof Schedule.Wait wait
            && !wait.remaining().isZero()
            && run.waited().minus(ownBackoff).abs().toMillis() < 250;
    return alike
        ? result.remarking("it waits as long with no advice, so this may be its own backoff")
        : result;
  }

  private static Optional<Recording> passed(List<ScenarioResult> results, String name) {
    return results.stream()
        .filter(result -> result.name().equals(name) && result.verdict() == Verdict.PASS)
        .map(ScenarioResult::recording)
        .findFirst();
  }
}
