package dev.retrycensus.model;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.NextStep.Reason;
import java.util.List;
import org.junit.jupiter.api.Test;

class NextStepTest {
  private Operation operation =
      Operation.start(new TimeLimits(ofSeconds(60), ofSeconds(10))).advanceTo(ofSeconds(5));
  private Replay replay = Replay.SAFE;
  private Grant grant = Grant.STANDING;
  private Schedule advice = new Schedule.Wait(ofSeconds(1));

  private NextStep decide() {
    return NextStep.decide(operation, replay, grant, advice, ofSeconds(2));
  }

  private void assertStops(Reason reason) {
    assertThat(decide()).isEqualTo(new NextStep.Stop(reason));
  }

  @Test
  void validAdviceIsFollowedExactly() {
    assertThat(decide()).isEqualTo(new NextStep.RetryIn(ofSeconds(1)));
  }

  @Test
  void otherwiseTheCallersBackoffApplies() {
    for (Schedule unusable :
        List.of(new Schedule.Missing(), new Schedule.Ambiguous(), new Schedule.Invalid("soon"))) {
      advice = unusable;
      assertThat(decide()).isEqualTo(new NextStep.RetryIn(ofSeconds(2)));
    }
  }

  @Test
  void aStallGrantsNoRetry() {
    operation = operation.advanceTo(ofSeconds(11));
    replay = Replay.INVESTIGATE;
    assertStops(Reason.INVESTIGATE);
  }

  @Test
  void nothingWasSentRevivesNoGrant() {
    Request request = Request.of("POST", "/orders", "a");
    replay = Replay.decide(request, Evidence.NOT_DISPATCHED, request, Replay.Receiver.UNVERIFIED);
    grant = Grant.reusable(ofSeconds(4));
    assertStops(Reason.GRANT_EXPIRED);
  }

  @Test
  void eachReasonOutranksThoseAfterIt() {
    grant = Grant.singleUse(ofSeconds(5));
    assertStops(Reason.GRANT_EXPIRED);
    grant = grant.consume();
    assertStops(Reason.GRANT_CONSUMED);
    advice = new Schedule.Wait(ofSeconds(56));
    assertStops(Reason.DEADLINE);
    advice = new Schedule.AboveCeiling(ofSeconds(56));
    assertStops(Reason.ADVICE_ABOVE_CEILING);
    replay = Replay.IDENTITY_CHANGED;
    assertStops(Reason.IDENTITY_CHANGED);
    replay = Replay.RECONCILE;
    assertStops(Reason.RECONCILE);
    operation = operation.cancel();
    assertStops(Reason.CANCELLED);
  }
}
