package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ClassifyCommandTest.words;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example's loop that keeps its idempotency key. */
class LoopEntryTest {
  private static final String PAYMENTS = SHOP + "Payments.java";
  private static final String KEY = "String idempotencyKey = UUID.randomUUID().toString();";

  private Project shop;

  @BeforeEach
  void copyExample(@TempDir Path root) {
    shop = Project.example(root);
  }

  @Test
  void removingTheKeyFails() {
    shop.replace(PAYMENTS, KEY, "").replace(PAYMENTS, "cents, idempotencyKey)", "cents, null)");
    assertThat(shop.findings()).containsExactly("unresolved-witness", "unresolved-witness");
  }

  @Test
  void movingTheKeyIntoTheLoopFailsAndCannotBeClassifiedAway() {
    shop.replace(PAYMENTS, KEY, "").replace(PAYMENTS, "try {", KEY + " try {");
    assertThat(shop.findings()).containsExactly("invalid-entry");
    assertThat(shop.refuses("classify", "Payments", "--keep")).contains("each attempt has another");
  }

  @Test
  void aKeyThatTheFirstAttemptMakesIsKept() {
    shop.replace(PAYMENTS, KEY, "String idempotencyKey = null;")
        .replace(PAYMENTS, "try {", "if (attempt == 1) " + KEY.substring(7) + " try {");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void theReplaysWitnessesFollowAMoveAndAChange() {
    shop.move(PAYMENTS, SHOP + "pay/Payments.java").succeeds("sync");
    assertThat(shop.findings()).isEmpty();
    shop.replace(SHOP + "pay/Payments.java", "attempt = 1", "attempt = 0");
    shop.succeeds(words("classify Payments --keep"));
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aLoopThatIsNoRetryComesBackWhenItsBodyChanges() {
    shop.succeeds(words("classify Payments --kind not-a-retry --reason Polls."));
    shop.replace(PAYMENTS, "sleep(250)", "sleep(500)");
    assertThat(shop.findings()).containsExactly("behaviour-changed");
    shop.succeeds(words("classify Payments --keep"));
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aLoopThatIsGoneNeedsAWord() {
    shop.delete(PAYMENTS).succeeds("sync");
    assertThat(shop.findings()).containsExactly("stale");
  }
}
