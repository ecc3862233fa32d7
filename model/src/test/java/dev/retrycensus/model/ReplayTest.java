package dev.retrycensus.model;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.model.Grant.Authority;
import dev.retrycensus.model.Replay.Receiver;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      POST,    , UNVERIFIED,  NOT_DISPATCHED, SAFE
      POST,    , UNVERIFIED,  NOT_OBSERVED,   INVESTIGATE
      POST,    , UNVERIFIED,  RECEIVED,       RECONCILE
      POST,    , UNVERIFIED,  UNKNOWN,        INVESTIGATE
      POST,    , HONOURS_KEY, RECEIVED,       RECONCILE
      POST,   k, UNVERIFIED,  RECEIVED,       RECONCILE
      POST,   k, UNVERIFIED,  UNKNOWN,        INVESTIGATE
      POST,   k, HONOURS_KEY, RECEIVED,       SAFE
      POST,   k, HONOURS_KEY, UNKNOWN,        SAFE
      POST,  '', HONOURS_KEY, RECEIVED,       RECONCILE
      POST, ' ', HONOURS_KEY, UNKNOWN,        INVESTIGATE
      GET,     , UNVERIFIED,  RECEIVED,       SAFE
      HEAD,    , UNVERIFIED,  UNKNOWN,        SAFE
      OPTIONS, , UNVERIFIED,  UNKNOWN,        SAFE
      TRACE,   , UNVERIFIED,  UNKNOWN,        SAFE
      PUT,     , UNVERIFIED,  NOT_OBSERVED,   SAFE
      DELETE,  , UNVERIFIED,  UNKNOWN,        SAFE
      PATCH,   , UNVERIFIED,  UNKNOWN,        INVESTIGATE
      CONNECT, , UNVERIFIED,  UNKNOWN,        INVESTIGATE
      get,     , UNVERIFIED,  UNKNOWN,        INVESTIGATE
      """)
  void decidesByEvidenceAndMechanism(
      String method, String key, Receiver receiver, Evidence evidence, Replay expected) {
    Request request = new Request(method, "/orders", "a", Optional.ofNullable(key));
    assertThat(Replay.decide(request, evidence, request, receiver)).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void theNextAttemptKeepsTheOperationsIdentity(Evidence evidence) {
    Request earlier = Request.of("POST", "/orders", "a").withKey("k");
    assertThat(
            List.of(
                earlier.withKey("fresh"),
                Request.of("POST", "/orders", "a"),
                Request.of("POST", "/orders", "b").withKey("k"),
                Request.of("POST", "/other", "a").withKey("k"),
                Request.of("PUT", "/orders", "a").withKey("k")))
        .extracting(next -> Replay.decide(earlier, evidence, next, Receiver.HONOURS_KEY))
        .containsOnly(Replay.IDENTITY_CHANGED);
  }

  @Test
  void aKeyAddedAfterwardsProtectsNothing() {
    Request earlier = Request.of("POST", "/orders", "a");
    assertThat(
            Replay.decide(earlier, Evidence.RECEIVED, earlier.withKey("k"), Receiver.HONOURS_KEY))
        .isEqualTo(Replay.RECONCILE);
  }

  @Test
  void aGrantExpires() {
    Grant used = Grant.reusable(ofSeconds(60)).consume();
    assertThat(used.authorityAt(ofSeconds(60))).isEqualTo(Authority.GRANTED);
    assertThat(used.authorityAt(ofSeconds(61))).isEqualTo(Authority.EXPIRED);
    assertThat(used).hasToString("Grant[reusable until PT1M]");
  }

  @Test
  void aSingleUseGrantRefusesASecondSend() {
    Grant grant = Grant.singleUse(ofSeconds(60));
    assertThat(grant.authorityAt(ZERO)).isEqualTo(Authority.GRANTED);
    assertThat(grant.consume().authorityAt(ZERO)).isEqualTo(Authority.CONSUMED);
    assertThat(grant.consume().authorityAt(ofSeconds(61))).isEqualTo(Authority.CONSUMED);
  }
}
