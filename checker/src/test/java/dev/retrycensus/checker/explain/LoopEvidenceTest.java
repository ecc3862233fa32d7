package dev.retrycensus.checker.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopEvidenceTest {
  private static final String PAYMENTS = Project.SHOP + "Payments.java";
  private static final String KEY = "String idempotencyKey = UUID.randomUUID().toString();";

  @TempDir Path root;

  private Explained loop(String before, String condition, String attempt, String handlers) {
    return Explained.members(
        root,
        """
        Object call() throws Exception {
          %s
          for (int attempt = 0; %s; attempt++) { // site
            try {
              %s
            } catch (IOException e) {
              log.warn("retrying", e);
            } %s
          }
          return null;
        }
        """
            .formatted(before, condition, attempt, handlers));
  }

  @Test
  void showsWhatIsRetriedAndEachExit() {
    Explained explained = Explained.site(Project.example(root), "Payments.charge");

    assertThat(explained.facts("retried"))
        .containsExactly(
            "the attempt: provider.charge(card, cents, idempotencyKey)",
            "again after IOException, unless it takes an exit there");
    assertThat(explained.facts("exit"))
        .containsExactly(
            "when the attempt does not throw: return provider.charge(card, cents, idempotencyKey);",
            "on IOException if attempt >= MAX_ATTEMPTS: throw e;");
    assertThat(explained.candidates())
        .containsExactly("max-attempts: if (attempt >= MAX_ATTEMPTS) { throw e; }");
  }

  @Test
  void saysWhereTheKeyIsMade() {
    Project project = Project.example(root);
    Explained outside = Explained.site(project, "Payments.charge");
    project.replace(PAYMENTS, KEY, "").replace(PAYMENTS, "try {", KEY + " try {");
    Explained inside = Explained.site(project, "Payments.charge");

    assertThat(outside.facts("idempotency-key"))
        .singleElement()
        .asString()
        .contains("made outside the loop");
    assertThat(outside.command()).contains("--replay idempotency-key");
    assertThat(inside.facts("idempotency-key"))
        .containsExactly(
            "the key is made inside the loop, so it changes with each attempt: " + KEY);
    assertThat(inside.command()).doesNotContain("--replay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          return post(request.header("Idempotency-Key", UUID.randomUUID().toString())); => made inside
          return post(request.idempotencyKey(id + "-" + attempt)); => made inside
          String k = newKey(); return post(request.header(IDEMPOTENCY_KEY, k)); => made inside
          return post(request.header("Idempotency-Key", id)); => made outside
          if (id == null) id = newKey(); return post(request.idempotencyKey(id)); => made outside
          return post(request.idempotencyKey(order.number())); => worked out in each attempt
          """)
  void followsTheKeyToItsSource(String attempt, String verdict) {
    assertThat(loop("String id = given;", "attempt < 3", attempt, "").facts("idempotency-key"))
        .singleElement()
        .asString()
        .contains(verdict);
  }

  @Test
  void aRandomValueThatIsNoKeyIsNotMentioned() {
    assertThat(
            loop("", "attempt < 3", "return post(trace(UUID.randomUUID()));", "")
                .facts("idempotency-key"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          catch (InterruptedException e) {} => InterruptedException goes round again
          catch (InterruptedException e) { Thread.currentThread().interrupt(); } => InterruptedException goes round again, with the interrupt flag set
          catch (InterruptedException e) { Thread.currentThread().interrupt(); break; } => InterruptedException ends the loop
          catch (CancellationException e) { throw e; } => CancellationException ends the loop
          catch (Exception e) {} => an interrupt or a cancellation, caught as Exception, goes round again
          finally {} => the loop catches neither; one that a call throws ends it
          """)
  void saysWhetherAnInterruptGoesRoundAgain(String handler, String fact) {
    assertThat(loop("", "attempt < 3", "return send();", handler).facts("interrupt"))
        .containsExactly(fact);
  }

  @ParameterizedTest
  @CsvSource({"4, is longer than", "5, is no longer than", "30, is no longer than"})
  void holdsTheDeadlineAgainstOneAttemptsTimeout(int seconds, String verdict) {
    Explained explained =
        loop(
            "long deadline = System.currentTimeMillis() + 5_000;",
            "System.currentTimeMillis() < deadline",
            "return send(request.timeout(Duration.ofSeconds(" + seconds + ")));",
            "");

    assertThat(explained.facts("deadline"))
        .singleElement()
        .asString()
        .startsWith("the deadline of 5 s")
        .contains(verdict + " one attempt's timeout of " + seconds + " s");
  }

  @Test
  void comparesNoDeadlineThatIsNotFixed() {
    Explained explained =
        loop(
            "long deadline = System.currentTimeMillis() + budgetMs;",
            "System.currentTimeMillis() < deadline",
            "return future.get(9, SECONDS);",
            "");

    assertThat(explained.facts("deadline")).isEmpty();
  }

  @Test
  void aThrowThatTheLoopCatchesIsNoBound() {
    Explained explained =
        loop("", "", "if (attempt > maxRetries) throw new IOException(); return send();", "");

    assertThat(explained.candidates()).isEmpty();
    assertThat(explained.facts("caution"))
        .anyMatch(fact -> fact.startsWith("the loop catches this exception itself"));
  }
}
