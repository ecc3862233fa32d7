package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.wire.Ending.Kind;
import dev.retrycensus.conformance.wire.Judgement.Expected;
import dev.retrycensus.model.HttpDate;
import dev.retrycensus.model.Schedule;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** When a client comes back after a failure, and whether it ever stops. */
final class AdviceRules {
  private static final Duration EARLY_TOLERANCE = Duration.ofMillis(50);

  private AdviceRules() {}

  /** The model's reading of the first reply decides what is expected. */
  static Judgement advice(Recording run, Settings settings) {
    Schedule schedule = run.first().advice().schedule(settings.cutOff());
    if (schedule instanceof Schedule.Wait wait) {
      return followed(run, wait.remaining(), settings);
    }
    return schedule instanceof Schedule.AboveCeiling
        ? huge(run, settings)
        : unusable(run, settings);
  }

  private static Judgement followed(Recording run, Duration due, Settings settings) {
    Duration earliest = earliest(run.first(), due);
    Duration latest = due.plus(settings.tolerance());
    Expected expected =
        new Expected(
            "a second request after " + Text.seconds(earliest) + " to " + Text.seconds(latest));
    Duration waited = run.waited();
    if (!run.retried() && !run.ended(Kind.CUT_OFF)) {
      return run.ended(Kind.CRASHED)
          ? crashed(expected, run)
          : expected.verdict(Verdict.NOT_RETRIED, seen(run));
    }
    if (waited.compareTo(latest) > 0) {
      return expected.slow(seen(run)).unlessDelayed(run.drag(waited), waited.minus(latest));
    }
    if (waited.plus(EARLY_TOLERANCE).compareTo(earliest) < 0) {
      return expected.fail(seen(run)).unlessStarved(run.drag(waited));
    }
    // Load can also make a client that does not wait look like one that does.
    Judgement pass = expected.pass(seen(run));
    return earliest.isZero() ? pass : pass.unlessDelayed(run.drag(waited), waited);
  }

  /**
   * Date drops the fraction of its second, so the instant that a date names comes that much sooner
   * than the model's wait ends. A client that keeps to the instant is not early.
   */
  private static Duration earliest(Attempt first, Duration due) {
    boolean measuredFromDate =
        first.fields().containsKey("Date")
            && first.fields().getOrDefault("Retry-After", List.of()).stream()
                .anyMatch(value -> HttpDate.parse(value, first.wall()).isPresent());
    Duration fraction =
        Duration.between(first.wall().truncatedTo(ChronoUnit.SECONDS), first.wall());
    return measuredFromDate
            && first.advice().advanceTo(fraction).schedule() instanceof Schedule.Wait wait
        ? wait.remaining()
        : due;
  }

  private static Judgement huge(Recording run, Settings settings) {
    Expected expected = new Expected("no second request: it waits, or gives up");
    if (run.retried()) {
      return expected.fail(seen(run)).unlessStarved(run.drag(run.waited()));
    }
    if (run.ended(Kind.CRASHED)) {
      return crashed(expected, run);
    }
    Judgement pass = expected.pass(seen(run));
    return run.ended(Kind.CUT_OFF) ? unlessHeldUp(pass, run, settings) : pass;
  }

  private static Judgement unusable(Recording run, Settings settings) {
    Expected expected =
        new Expected("a second request, or giving up: there is no advice to follow");
    if (run.ended(Kind.CRASHED)) {
      return crashed(expected, run);
    }
    return !run.retried() && run.ended(Kind.CUT_OFF)
        ? unlessHeldUp(expected.slow(seen(run)), run, settings)
        : expected.pass(seen(run));
  }

  static Judgement stops(Recording run, Settings settings) {
    return stops(
        new Expected("at most " + Text.count(settings.maxAttempts(), "request")), run, settings);
  }

  /** A client has stopped only when it has ended: one that is quiet may yet send more. */
  static Judgement stops(Expected expected, Recording run, Settings settings) {
    String requests = Text.count(run.attempts().size(), "request");
    if (run.attempts().size() > settings.maxAttempts()) {
      return expected.fail(requests + ", which is more than " + settings.maxAttempts());
    }
    return run.ended(Kind.CUT_OFF)
        ? expected.verdict(
            Verdict.INCONCLUSIVE,
            requests + ", and still waiting at the cut-off; a longer cut-off may tell")
        : expected.pass(requests);
  }

  static Judgement crashed(Expected expected, Recording run) {
    return expected
        .fail("a crash after " + Text.count(run.attempts().size(), "request"))
        .unlessStarved(run.drag(run.sinceFirst(run.endedAt())));
  }

  /** A client that is quiet until the cut-off is waiting only if the machine let it run. */
  private static Judgement unlessHeldUp(Judgement judgement, Recording run, Settings settings) {
    return judgement.unlessDelayed(
        run.drag(run.waited()), run.waited().minus(settings.tolerance()));
  }

  private static String seen(Recording run) {
    String waited = Text.seconds(run.waited());
    if (run.retried()) {
      return "a second request after " + waited;
    }
    return run.ended(Kind.CUT_OFF) ? "still waiting after " + waited : "no second request";
  }
}
