package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ClassifyCommandTest.words;
import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An entry says why a repeat does no harm only where the code shows that it may do some. */
class ReplayBasisTest {
  static final String POSTS =
      """
      import org.springframework.web.client.RestTemplate;
      class P {
        void send(RestTemplate rest) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try {
              rest.postForObject("/orders", String.class);
              return;
            } catch (IOException e) {
              if (attempt >= 3) { throw e; }
              Thread.sleep(100);
            }
          }
        }
      }
      """;
  private static final String FILE = "P.java";
  private static final String BOUND = "classify P.send --lifetime in-cycle --candidate 1";

  private Project tree;

  @BeforeEach
  void adopt(@TempDir Path root) {
    tree = new Project(root).write(FILE, POSTS);
    tree.succeeds("init");
  }

  private Entry entry() {
    return tree.entry("P.send").entry().orElseThrow();
  }

  @Test
  void theCautionAsksForABasis() {
    assertThat(tree.refuses(words(BOUND))).contains("unsafe-replay", "--replay", "accepted-risk");
    assertThat(tree.succeeds("explain", "P.send"))
        .containsSubsequence("repair it", "accepted-risk", "--replay BASIS --witness 6");

    tree.succeeds(words(BOUND + " --replay idempotent --witness 6"));
    assertThat(tree.findings()).isEmpty();

    tree.changeEntry("P.send", entry -> entry.toBuilder().replay(null).build());
    assertThat(tree.findings()).containsExactly("invalid-entry");
  }

  @Test
  void aRiskNeedsNone() {
    tree.succeeds(words("classify P.send --kind accepted-risk --reason Known."));

    assertThat(tree.findings()).isEmpty();
  }

  @Test
  void reviewAsksForItAfterTheYes() {
    assertThat(Run.withInput("y\nreadb\n6\n\n", tree.root(), "review").out())
        .containsSubsequence("Right?", "Why does a repeat do no harm?", "Saved.");
    assertThat(entry().replay()).extracting(Replay::basis).isEqualTo(Replay.Basis.READBACK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          getForObject(           | IOException      | READ_ONLY
          execute(HttpMethod.PUT, | IOException      | IDEMPOTENT
          postForObject(          | ConnectException | NOT_DISPATCHED
          """)
  void theRequestShowsTheBasis(String call, String failure, Replay.Basis basis) {
    tree.replace(FILE, "postForObject(", call).replace(FILE, "IOException", failure);

    tree.succeeds("classify", "P.send", "--as-proposed");

    assertThat(entry().replay()).extracting(Replay::basis).isEqualTo(basis);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"shop | audit(Action.DELETE,", "org.springframework | send(request.getMethod(),"})
  void aNameAloneShowsNone(String library, String call) {
    tree.replace(FILE, "org.springframework", library).replace(FILE, "postForObject(", call);

    tree.succeeds("classify", "P.send", "--as-proposed");

    assertThat(entry().replay()).isNull();
  }

  @Test
  void theRequestMayChangeWhileItShowsTheSameBasis() {
    tree.replace(FILE, "postFor", "getFor").succeeds("classify", "P.send", "--as-proposed");

    assertThat(tree.replace(FILE, "/orders", "/v2/orders").findings()).isEmpty();
    assertThat(tree.replace(FILE, "getFor", "postFor").findings())
        .containsExactly("behaviour-changed");
  }

  @Test
  void upgradeWaivesWhatAnEarlierReviewDidNotNeed() {
    tree.succeeds(words(BOUND + " --replay idempotent --witness 6"));
    tree.changeEntry("P.send", entry -> entry.toBuilder().replay(null).reviewed(null).build())
        .replace(
            REGISTRY,
            "\"version\": 3",
            "\"version\": 2, \"scope\": {\"families\": [\"retry-loop\"]}");

    assertThat(tree.succeeds("upgrade")).contains("waived: ", "unsafe-replay");
    assertThat(tree.findings()).isEmpty();
  }
}
