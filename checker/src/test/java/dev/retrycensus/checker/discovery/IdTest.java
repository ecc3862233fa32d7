package dev.retrycensus.checker.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ids are stored in users' registries. A value that has to change here needs a migration. */
class IdTest {
  static final String EVERY_PLACE =
      """
      package shop;
      import dev.failsafe.RetryPolicy;
      class Drain {
        long first = 1, limit = 1L << width();
        static { use(Math.pow(2, seed())); }
        Drain(int n) { use(1L << n); }
        long delayFor(int attempt) { return Math.min(baseMs * (1L << attempt), CAP); }
        long delayFor(long n) { return twice(1L << n) + 1; }
        void twins(int n) { use(1L << n); use(1L << n); }
        Runnable later(int n) { return () -> new Thread() { public void run() { use(2L << n); } }; }
        Object policy() {
          return RetryPolicy.builder().withBackoff(1, 30, SECONDS).handleIf(e -> e.isBad())
              .onRetry(e -> log(e)).build();
        }
        void advice() { use(parse(headers.get("Retry-After"))); }
        void loop() {
          for (int attempt = 0; attempt < 3; attempt++) {
            try { send(); return; } catch (IOException e) { log(e); }
          }
        }
        enum Mode { FAST { long of(int n) { return 3L << n; } } }
        record Step(int n) { Step { use(4L << n); } }
      }
      """;

  @TempDir Path root;

  private List<String> ids(String source) {
    return new Sources(root).families(Family.values()).file("shop/Drain.java", source).ids();
  }

  private List<String> lostBy(String text, String replacement) {
    assertThat(EVERY_PLACE).contains(text);
    List<String> lost = new ArrayList<>(ids(EVERY_PLACE));
    lost.removeAll(ids(EVERY_PLACE.replace(text, replacement)));
    return lost.stream().map(id -> id.replaceAll(".*#|:.*", "")).toList();
  }

  /** Lines such as {@code pow Growth.java#Growth.pow:5cd2b53d}. */
  private static List<String> goldenFormsAndIds() throws IOException {
    return Files.readAllLines(Project.RELEASED.resolve("ids.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  @Test
  void everyFormHasAGoldenId() throws IOException {
    assertThat(goldenFormsAndIds())
        .map(line -> line.substring(0, line.indexOf(' ')))
        .as("a new form needs a site in released/forms and its line in released/ids.txt")
        .hasSameElementsAs(Stream.of(Form.values()).map(Form::label).toList());
  }

  @Test
  void everyFormKeepsItsIds() throws IOException {
    Project.copyOf(Project.RELEASED.resolve("forms"), root);

    assertThat(new Sources(root).families(Family.values()).census().sites())
        .map(site -> site.form() + " " + site.id())
        .containsExactlyInAnyOrderElementsOf(goldenFormsAndIds());
  }

  @Test
  void goldenIds() {
    assertThat(String.join("\n", ids(EVERY_PLACE)))
        .isEqualTo(
            """
            shop/Drain.java#Drain.limit:418db5f1
            shop/Drain.java#Drain.<init>:60837ad1
            shop/Drain.java#Drain.Drain:1d4f1db0
            shop/Drain.java#Drain.delayFor:cf47fc35
            shop/Drain.java#Drain.delayFor:922c52d7
            shop/Drain.java#Drain.twins:1d4f1db0~1
            shop/Drain.java#Drain.twins:1d4f1db0~2
            shop/Drain.java#Drain.later:a335c1b6
            shop/Drain.java#Drain.policy:8ad06189
            shop/Drain.java#Drain.advice:938640c5
            shop/Drain.java#Drain.loop:9b4a021c
            shop/Drain.java#Drain.Mode.FAST:4d4a186f
            shop/Drain.java#Drain.Step.Step:2a95cce9\
            """);
  }

  @Test
  void goldenIdsOfWhatHasNoSyntaxTree() {
    Sources sources =
        new Sources(root)
            .members("void half(int n) { use(1L << n }\n")
            .file("app.yml", "resilience4j.retry.instances.a:\n  enableExponentialBackoff: true");

    assertThat(sources.ids())
        .containsExactly(
            "Job.java#Job.half:b8a98d4e", "app.yml#resilience4j.retry.instances.a:df20db4b");
  }

  @Test
  void changingTheArithmeticOrItsClampChangesTheId() {
    assertThat(lostBy("baseMs * (1L", "baseMs * (2L")).containsExactly("Drain.delayFor");
    assertThat(lostBy("Math.min(baseMs * (1L << attempt), CAP)", "baseMs * (1L << attempt)"))
        .containsExactly("Drain.delayFor");
    assertThat(lostBy("withBackoff(1, 30", "withBackoff(1, 300")).containsExactly("Drain.policy");
    assertThat(lostBy("attempt < 3", "attempt < 30")).containsExactly("Drain.loop");
  }

  @Test
  void lambdaBodiesListenersAndALoopsBodyAreNoPartOfIt() {
    assertThat(lostBy("e.isBad()", "e.isWorse()")).isEmpty();
    assertThat(lostBy(".onRetry(e -> log(e))", "")).isEmpty();
    assertThat(lostBy("send();", "send(twice);")).isEmpty();
  }

  @Test
  void aNewTwinSendsTheFirstToReviewToo() {
    assertThat(lostBy("Drain(int n) { use(1L << n);", "Drain(int n) { use(1L << n); use(1L << n);"))
        .containsExactly("Drain.Drain");
  }
}
