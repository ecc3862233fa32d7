package dev.retrycensus.conformance.trace;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.conformance.internal.Labels;
import dev.retrycensus.model.Evidence;
import dev.retrycensus.model.Grant;
import dev.retrycensus.model.Grant.Authority;
import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Replay.Receiver;
import dev.retrycensus.model.Request;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The replay protocol. */
final class ReplayInterpreter extends Interpreter {
  private static final String NOT_SENT =
      "A request that was never dispatched may be attempted again.";
  private static final String MECHANISM =
      "An idempotent method (RFC 9110 9.2.2), or a key that the receiver honours, makes a repeat safe.";
  private static final String RECONCILE =
      "A received request is reconciled, not replayed, unless its method is idempotent or the receiver is known to honour its key.";
  private static final String INVESTIGATE =
      "Unknown stays unknown: with no mechanism, only evidence that covers the path allows a replay.";
  private static final String IDENTITY =
      "The next attempt keeps the method, target, payload and key.";
  private static final String GRANTED =
      "A grant permits a send up to its expiry, whatever the evidence.";
  private static final String EXPIRED =
      "An expired grant refuses a send, and neither evidence nor an earlier time revives it.";
  private static final String CONSUMED = "A single-use grant refuses a second send.";

  private @Nullable Request earlier;
  private Evidence evidence = Evidence.UNKNOWN;
  private Receiver receiver = Receiver.UNVERIFIED;
  private Grant grant = Grant.STANDING;
  private long now;

  ReplayInterpreter() {
    on("attempt", 5, this::attempt);
    on(
        "honours-key",
        1,
        event -> receiver = event.flag(0) ? Receiver.HONOURS_KEY : Receiver.UNVERIFIED);
    on("grant", 2, this::grant);
    on("advance", 1, event -> now = Math.max(now, event.number(0)));
    query("decide", 4, event -> decide(request(event)));
    query("send", 0, event -> send());
  }

  private void attempt(Event event) {
    earlier = request(event);
    String word = event.text(4);
    evidence =
        Arrays.stream(Evidence.values())
            .filter(known -> Labels.of(known).equals(word))
            .findFirst()
            .orElseThrow(
                () ->
                    event.mustBe(
                        4,
                        "one of "
                            + Arrays.stream(Evidence.values())
                                .map(Labels::of)
                                .collect(joining(", "))));
  }

  private void grant(Event event) {
    grant = event.flag(1) ? Grant.singleUse(event.duration(0)) : Grant.reusable(event.duration(0));
  }

  private static Request request(Event event) {
    Request request = Request.of(event.text(0), event.text(1), event.text(2));
    return event.isNull(3) ? request : request.withKey(event.text(3));
  }

  private Answer decide(Request next) {
    if (earlier == null) {
      throw new IllegalArgumentException("needs an earlier \"attempt\"");
    }
    Replay replay = Replay.decide(earlier, evidence, next, receiver);
    String rule =
        switch (replay) {
          case SAFE -> evidence == Evidence.NOT_DISPATCHED ? NOT_SENT : MECHANISM;
          case RECONCILE -> RECONCILE;
          case INVESTIGATE -> INVESTIGATE;
          case IDENTITY_CHANGED -> IDENTITY;
        };
    return new Answer(Labels.of(replay), rule);
  }

  private Answer send() {
    Authority authority = grant.authorityAt(Duration.ofSeconds(now));
    if (authority == Authority.GRANTED) {
      grant = grant.consume();
    }
    String rule =
        switch (authority) {
          case GRANTED -> GRANTED;
          case EXPIRED -> EXPIRED;
          case CONSUMED -> CONSUMED;
        };
    return new Answer(Labels.of(authority), rule);
  }
}
