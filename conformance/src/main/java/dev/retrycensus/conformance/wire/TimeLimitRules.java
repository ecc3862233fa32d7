package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.wire.Ending.Kind;
import dev.retrycensus.conformance.wire.Judgement.Expected;
import dev.retrycensus.model.Operation;
import dev.retrycensus.model.Schedule;
import java.time.Duration;
import java.util.Optional;

/**
 * Whether a client keeps to the limits declared for it. Its clock started before its first request
 * arrived, so counting from that arrival errs in its favour.
 */
final class TimeLimitRules {
  /** For a request that was sent just in time to arrive. */
  private static final Duration TRANSIT = Duration.ofMillis(500);

  private TimeLimitRules() {}

  static Judgement trickle(Recording run, Settings settings) {
    Expected expected =
        new Expected("one request, read to its end: each byte restarts the transport timeout");
    boolean stayed =
        run.first().over().filter(last -> last.compareTo(run.endedAt()) <= 0).isPresent();
    String waited = Text.seconds(run.waited());
    if (stayed && !run.retried() && run.ended(Kind.RETURNED)) {
      return expected.pass("it completed after " + waited);
    }
    String seen = run.retried() ? "a second request after " : "it had not completed after ";
    return expected
        .slow(seen + waited)
        .unlessDelayed(
            run.drag(run.waited()),
            settings.limits().transportTimeout().multipliedBy(3).dividedBy(4));
  }

  static Judgement silence(Recording run, Settings settings) {
    Duration timeout = settings.limits().transportTimeout();
    Expected expected = new Expected("the attempt is abandoned after " + Text.seconds(timeout));
    if (run.ended(Kind.CRASHED)) {
      return AdviceRules.crashed(expected, run);
    }
    Optional<Duration> closed =
        run.first().over().map(run::sinceFirst).filter(time -> time.compareTo(run.waited()) < 0);
    Duration waited = closed.orElse(run.waited());
    boolean left = closed.isPresent() || run.retried() || !run.ended(Kind.CUT_OFF);
    String seen = (left ? "abandoned after " : "still waiting after ") + Text.seconds(waited);

    Duration excused = waited.minus(settings.tolerance());
    if (Operation.start(settings.limits()).advanceTo(excused).outcome().isPresent()) {
      return expected.slow(seen).unlessDelayed(run.drag(waited), excused.minus(timeout));
    }
    // Its timer may have started well before the request arrived, so only half is asked for.
    Duration shortfall = timeout.dividedBy(2).minus(waited);
    return shortfall.compareTo(Duration.ZERO) > 0
        ? expected.slow(seen).unlessDelayed(run.drag(waited), shortfall)
        : expected.pass(seen);
  }

  static Judgement deadline(Recording run, Settings settings) {
    Duration deadline = settings.limits().deadline();
    Expected expected = new Expected("no request after the deadline of " + Text.seconds(deadline));
    Operation operation = Operation.start(settings.limits());
    Duration last = run.sinceFirst(run.attempts().get(run.attempts().size() - 1).at());
    String seen =
        Text.count(run.attempts().size(), "request")
            + (run.retried() ? ", the last after " + Text.seconds(last) : "");

    if (last.compareTo(TRANSIT) > 0 && !operation.admitsWait(last.minus(TRANSIT))) {
      return expected.slow(seen).unlessDelayed(run.drag(last), last.minus(TRANSIT).minus(deadline));
    }
    if (run.ended(Kind.CRASHED)) {
      return AdviceRules.crashed(expected, run);
    }
    if (run.ended(Kind.CUT_OFF)) {
      Duration ran = run.sinceFirst(run.endedAt());
      return operation.admitsWait(ran)
          ? expected.verdict(Verdict.INCONCLUSIVE, seen + ", and cut off before the deadline")
          : expected
              .slow(seen + ", and still waiting after " + Text.seconds(ran))
              .unlessDelayed(run.drag(ran), ran.minus(deadline));
    }
    boolean couldHaveRetried =
        run.first().advice().schedule() instanceof Schedule.Wait wait
            && operation.admitsWait(wait.remaining());
    return couldHaveRetried && !run.retried()
        ? expected.verdict(Verdict.NOT_RETRIED, seen)
        : expected.pass(seen);
  }
}
