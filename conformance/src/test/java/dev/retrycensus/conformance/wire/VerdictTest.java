package dev.retrycensus.conformance.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules on recorded timings. Nothing here sleeps. */
class VerdictTest {
  private static WireKit.Builder limited(double timeout, double deadline) {
    return WireKit.builder()
        .transportTimeout(Duration.ofMillis((long) (timeout * 1000)))
        .deadline(Duration.ofMillis((long) (deadline * 1000)));
  }

  private static WireKit.Builder post() {
    return WireKit.builder().method(Method.POST).maxAttempts(3);
  }

  private static void assertVerdict(ScenarioResult result, String verdict) {
    assertThat(result.verdict()).as("%s", result).hasToString(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      503-delta2           | 0 1949 returned@1960              | fail
      503-delta2           | 0 1950 returned@1960              | pass
      503-delta2           | 0 3500 returned@3510              | pass
      503-delta2           | 0 3501 returned@3510              | fail
      503-delta2           | 7000 9000 returned@9010           | pass
      503-delta2           | 0 cut-off@8000                    | fail
      503-delta2           | 0 returned@10                     | not-retried
      503-delta2           | 0 gave-up@10                      | not-retried
      503-delta2           | 0 crashed@10                      | fail
      503-delta2           | returned@10                       | inconclusive
      ows                  | 0 2000 returned@2010              | pass
      lower-case           | 0 10 returned@20                  | fail
      imf+3                | 0 2549 returned@2600              | fail
      imf+3                | 0 2550 returned@2600              | pass
      imf+3                | 0 4500 returned@4600              | pass
      imf+3-no-date        | 0 2550 returned@2600              | pass
      imf+3-no-date        | 0 4101 returned@4200              | fail
      rfc850+3             | 0 2600 returned@2610              | pass
      asctime+3            | 0 1000 returned@1010              | fail
      skew-ahead-1h        | 0 3000 returned@3010              | pass
      skew-ahead-1h        | 0 cut-off@8000                    | fail
      skew-behind-1h       | 0 5 returned@10                   | fail
      date-age             | 0 3000 returned@3010              | pass
      date-age-skew-behind | 0 cut-off@8000                    | fail
      past-date            | 0 1000 returned@1010              | pass
      past-date            | 0 cut-off@8000                    | fail
      zero                 | 0 0 returned@1                    | pass
      zero                 | 0 2000 returned@2010              | fail
      503-none             | 0 7000 returned@7010              | pass
      invalid-soon         | 0 gave-up@10                      | pass
      invalid-neg1         | 0 crashed@10                      | fail
      invalid-empty        | 0 cut-off@8000                    | fail
      two-fields-1-3       | 0 5 returned@10                   | pass
      one-field-list       | 0 5 crashed@10                    | fail
      huge-30-days         | 0 cut-off@8000                    | pass
      huge-20-digits       | 0 gave-up@10                      | pass
      huge-2147483648      | 0 7000 returned@7010              | fail
      huge-long-max        | 0 crashed@10                      | fail
      always-503           | 0 1 2 3 4 5 6 7 8 9 gave-up@10    | pass
      always-503           | 0 1 2 3 4 5 6 7 8 9 10 cut-off@11 | fail
      always-503           | 0 1000 cut-off@9000               | inconclusive
      get-close            | 0 gave-up@10                      | pass
      get-close-reused     | ~0 5 returned@10                  | pass
      get-close-reused     | 0 5 returned@10                   | skipped
      """)
  void advice(String scenario, String take, String verdict) {
    assertVerdict(Take.settle(WireKit.builder(), scenario, take), verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      503-delta2   | 0 4000 lag@3000+125 returned@4010                 | inconclusive
      503-delta2   | 0 4000 lag@3000+124 returned@4010                 | fail
      503-delta2   | 0 4000 lag@9000+2000 returned@9010                | fail
      503-delta2   | 0 lag@8000+6000 cut-off@8000                      | inconclusive
      503-delta2   | 0 lag@4000+500 cut-off@8000                       | fail
      503-delta2   | 0 2000 lag@1900+1800 returned@2010                | inconclusive
      503-delta2   | 0 2000 lag@1900+100 returned@2010                 | pass
      503-delta2   | 0 5 lag@50+50 returned@10                         | fail
      503-delta2   | 3000 3200 lag@3000+2500 returned@3210             | inconclusive
      zero         | 0 5 lag@50+900 returned@10                        | pass
      invalid-soon | 0 lag@8000+6000 cut-off@8000                      | inconclusive
      invalid-soon | 0 lag@2000+2000 crashed@2010                      | inconclusive
      huge-30-days | 0 lag@8000+6000 cut-off@8000                      | inconclusive
      always-503   | 0 1 2 3 4 5 6 7 8 9 10 lag@10+5000 cut-off@11     | fail
      """)
  void loadWithdrawsWhatItCouldExplain(String scenario, String take, String verdict) {
    assertVerdict(Take.settle(WireKit.builder(), scenario, take), verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      busy good      | pass
      busy early     | fail
      busy busy good | inconclusive
      late good      | inconclusive
      late busy      | inconclusive
      late late good | fail
      busy late late | fail
      busy late good | inconclusive
      early good     | fail
      """)
  void aDoubtfulScenarioIsPlayedAgain(String plays, String verdict) {
    Map<String, String> takes =
        Map.of(
            "good",
            "0 2000 returned@2010",
            "early",
            "0 5 returned@10",
            "late",
            "0 5000 returned@5010",
            "busy",
            "0 5000 lag@4000+3000 returned@5010");
    assertVerdict(
        Take.settle(
            WireKit.builder(),
            "503-delta2",
            Stream.of(plays.split(" ")).map(takes::get).toArray(String[]::new)),
        verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      trickle            | 2 | 6   | 0 over@4000 returned@4010                 | pass
      trickle            | 2 | 6   | 0 gave-up@2000                            | fail
      trickle            | 2 | 6   | 0 returned@10                             | fail
      trickle            | 2 | 6   | 0 2000 over@4000 returned@4010            | fail
      trickle            | 2 | 6   | 0 lag@2000+1600 gave-up@2010              | inconclusive
      trickle            | 2 | 4.9 | 0 over@4000 returned@4010                 | skipped
      silent             | 2 | 6   | 0 gave-up@2000                            | pass
      silent             | 2 | 6   | 0 5000 over@2000 returned@5010            | pass
      silent             | 2 | 6   | 0 gave-up@3500                            | pass
      silent             | 2 | 6   | 0 gave-up@3501                            | fail
      silent             | 2 | 6   | 0 gave-up@500                             | fail
      silent             | 2 | 6   | 0 crashed@2000                            | fail
      silent             | 2 | 6   | 0 lag@4000+2000 gave-up@4000              | inconclusive
      silent-body        | 2 | 6   | 0 cut-off@10000                           | fail
      silent             | 2 | 2   | 0 gave-up@2000                            | skipped
      deadline-long-wait | 2 | 6   | 0 gave-up@10                              | pass
      deadline-long-wait | 2 | 6   | 0 8000 gave-up@8010                       | fail
      deadline-long-wait | 2 | 6   | 0 cut-off@16000                           | fail
      deadline-long-wait | 2 | 6   | 0 crashed@10                              | fail
      deadline-two-waits | 2 | 6   | 0 5000 gave-up@5010                       | pass
      deadline-two-waits | 2 | 6   | 0 6500 gave-up@6510                       | pass
      deadline-two-waits | 2 | 6   | 0 6501 gave-up@6510                       | fail
      deadline-two-waits | 2 | 6   | 0 5000 10000 gave-up@10010                | fail
      deadline-two-waits | 2 | 6   | 0 7000 lag@7000+2000 gave-up@7010         | inconclusive
      deadline-two-waits | 2 | 6   | 0 1 2 3 4 5 6 7 8 9 10 cut-off@11         | inconclusive
      deadline-two-waits | 2 | 6   | 0 gave-up@10                              | not-retried
      """)
  void timeLimits(String scenario, double timeout, double deadline, String take, String verdict) {
    assertVerdict(Take.settle(limited(timeout, deadline), scenario, take), verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      post-404           | false | 0 gave-up@10                    | pass         | 1 request
      post-404           | true  | 0 5 returned@10                 | fail         | with no key
      post-503           | false | 0 5 lag@5+9000 returned@10      | fail         | with no key
      post-503-ra2       | false | 0 cut-off@8000                  | inconclusive | still waiting
      post-503           | true  | 0/k 5/k returned@10             | pass         | 2 requests
      postkey-503        | false | 0/k 5/k returned@10             | fail         | not declared to honour
      postkey-503        | true  | 0/k 5/k returned@10             | pass         | 2 requests
      postkey-503        | true  | 0/k 5/j returned@10             | fail         | with another key
      postkey-503        | true  | 0/k 5 returned@10               | fail         | with another key
      postkey-503        | true  | 0/k/a 5/k/b returned@10         | fail         | with another body
      postkey-503        | true  | 0 gave-up@10                    | skipped      | sent no Idempotency-Key
      post-close-always  | true  | 0/k 1/k 2/j gave-up@10          | fail         | request 3 is a replay
      post-close-always  | true  | 0/k 1/k 2/k 3/k cut-off@10      | fail         | more than 3
      post-close-reused  | false | ~0 5 returned@10                | fail         | with no key
      post-close         | false | gave-up@10                      | inconclusive | no request arrived
      control-204        | false | 0 returned@10                   | pass         | 1 request
      control-204        | true  | 0/k 5/k returned@10             | fail         | 2 requests
      control-204        | false | 0 crashed@10                    | inconclusive | for a success
      control-no-send    | false | not-run@500                     | skipped      | no pass for a client
      control-no-send    | false | 0 not-run@500                   | inconclusive | recorded a request
      """)
  void replay(String scenario, boolean honoursKey, String take, String verdict, String seen) {
    ScenarioResult result =
        Take.settle(honoursKey ? post().receiverHonoursKey() : post(), scenario, take);
    assertVerdict(result, verdict);
    assertThat(result.seen()).contains(seen);
  }

  @Test
  void theEvidenceDecidesTheModelsAnswerAndTheLevel() {
    ScenarioResult answered = Take.settle(post(), "post-404", "0 gave-up@10");
    assertThat(answered.expected()).endsWith("\"reconcile\"");
    assertThat(answered.level()).isEqualTo(Level.MODEL);

    ScenarioResult unanswered = Take.settle(post(), "post-close", "0 gave-up@10");
    assertThat(unanswered.expected()).endsWith("\"investigate\"");
    assertThat(unanswered.section()).hasValue("9.2.2");
  }

  @Test
  void anotherMethodIsInconclusive() {
    Settings settings = post().build().settings();
    Scenario scenario = Take.scenario("post-404", settings);
    Judgement judgement =
        Judge.judge(scenario, Take.parse("0 returned@10", scenario, Method.GET), settings);
    assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judgement.seen()).isEqualTo("a GET request");
  }

  @ParameterizedTest
  @CsvSource({"0 3000 returned@3010, RFC", "0 1000 returned@1010, MODEL", "0 gave-up@10, MODEL"})
  void anObsoleteDateIsTheRfcsMatterOnlyForAClientThatReadsDates(String preferred, Level level) {
    List<ScenarioResult> results =
        Judge.compare(
            List.of(
                Take.settle(WireKit.builder(), "imf+3", preferred),
                Take.settle(WireKit.builder(), "asctime+3", "0 5 returned@10")));
    assertThat(results).extracting(ScenarioResult::level).containsExactly(Level.MODEL, level);
  }

  @ParameterizedTest
  @CsvSource({"0 2000 returned@2010, true", "0 1000 returned@1010, false"})
  void aBackoffThatLooksLikeComplianceIsPointedOut(String control, boolean noted) {
    List<ScenarioResult> results =
        Judge.compare(
            List.of(
                Take.settle(WireKit.builder(), "503-none", control),
                Take.settle(WireKit.builder(), "503-delta2", "0 2000 returned@2010")));
    assertThat(results.get(1).seen().contains("its own backoff")).isEqualTo(noted);
  }

  @ParameterizedTest
  @CsvSource({
    "0, false, , RETURNED",
    "1, false, , CRASHED",
    "52, true, , GAVE_UP",
    "139, true, , CRASHED",
    "22, false, 22, GAVE_UP",
    "1, true, 22, CRASHED"
  })
  void exitCodesTellCrashingFromGivingUp(
      int exit, boolean unanswered, Integer declared, Ending.Kind kind) {
    CommandSubject command =
        new CommandSubject(
            List.of("{url}"), Path.of("."), declared == null ? Set.of() : Set.of(declared));
    assertThat(command.kindOf(exit, unanswered)).isEqualTo(kind);
  }

  @Test
  void exceptionsTellCrashingFromGivingUp() {
    JavaSubject code = new JavaSubject((url, key) -> null, List.of(IllegalStateException.class));
    assertThat(
            List.of(
                new IOException(),
                new UncheckedIOException(new IOException()),
                new IllegalStateException()))
        .extracting(code::kindOf)
        .containsOnly(Ending.Kind.GAVE_UP);
    assertThat(List.of(new NumberFormatException(), new StackOverflowError()))
        .extracting(code::kindOf)
        .containsOnly(Ending.Kind.CRASHED);
  }
}
