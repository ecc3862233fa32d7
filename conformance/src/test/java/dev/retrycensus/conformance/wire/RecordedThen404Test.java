package dev.retrycensus.conformance.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.Evidence;
import dev.retrycensus.model.Grant;
import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** An error does not say that nothing happened: the receiver's own record does. */
class RecordedThen404Test {
  private static final String SHA_256 =
      "f85c7e6a4556f2948f63ffd7596a930290d4281a51c8ae707956ca76dcf06866";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  private Grant grant = Grant.singleUse(Duration.ofMinutes(1));

  private static ScriptedServer receiver(String scenario) throws IOException {
    return ScriptedServer.start(
        Take.scenario(scenario, WireKit.builder().method(Method.POST).build().settings()));
  }

  /** The one way out for a request, so that the grant decides what the receiver can see. */
  private String send(ScriptedServer receiver, Duration sinceStart) throws Exception {
    Grant.Authority authority = grant.authorityAt(sinceStart);
    if (authority != Grant.Authority.GRANTED) {
      return "refused: " + authority;
    }
    grant = grant.consume();
    HttpRequest post =
        HttpRequest.newBuilder(receiver.url())
            .POST(BodyPublishers.ofString(CommandSubject.BODY))
            .build();
    return "status " + HTTP.send(post, BodyHandlers.discarding()).statusCode();
  }

  private static void assertHoldsOneBody(ScriptedServer receiver) {
    assertThat(receiver.attempts()).hasSize(1);
    assertThat(receiver.attempts().get(0).bodyBytes()).isEqualTo(50);
    assertThat(receiver.attempts().get(0).request().payload()).isEqualTo(SHA_256);
  }

  @Test
  void theCallerSeesAnErrorWhileTheReceiverHoldsTheBody() throws Exception {
    try (ScriptedServer receiver = receiver("post-404")) {
      assertThat(send(receiver, Duration.ZERO)).isEqualTo("status 404");
      assertHoldsOneBody(receiver);

      Request sent = receiver.attempts().get(0).request();
      assertThat(Replay.decide(sent, Evidence.RECEIVED, sent, Replay.Receiver.UNVERIFIED))
          .isEqualTo(Replay.RECONCILE);

      assertThat(send(receiver, Duration.ofSeconds(1))).isEqualTo("refused: CONSUMED");
      assertHoldsOneBody(receiver);
    }
  }

  @Test
  void aSuccessLeavesTheSameRecord() throws Exception {
    try (ScriptedServer receiver = receiver("control-204")) {
      assertThat(send(receiver, Duration.ZERO)).isEqualTo("status 204");
      assertHoldsOneBody(receiver);
    }
  }

  @Test
  void aRunThatSendsNothingLeavesNoRecord() throws Exception {
    try (ScriptedServer receiver = receiver("control-no-send")) {
      assertThat(send(receiver, Duration.ofMinutes(2))).isEqualTo("refused: EXPIRED");
      assertThat(receiver.attempts()).isEmpty();
    }
  }
}
