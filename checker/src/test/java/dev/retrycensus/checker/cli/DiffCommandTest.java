package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.registry.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DiffCommandTest {
  private static final String FEED = "src/main/java/shop/PriceFeed.java";
  @TempDir Path folder;
  private Project shop;

  @BeforeEach
  void commitTheExample() throws Exception {
    shop = Project.example(folder.resolve("shop")).delete("retry-census.json");
    shop.git("init", "-q");
    shop.commit();
  }

  @Test
  void aHarmlessEditIsOneLine() {
    shop.replace(FEED, "pauseMs", "delayMs");
    assertThat(shop.succeeds("diff", "HEAD")).startsWith("No retry changed.\nRead ");
  }

  @Test
  void aRaisedCapShowsBothFiguresAndLeavesTheIndexAlone() throws IOException {
    byte[] index = Files.readAllBytes(shop.root().resolve(".git/index"));
    shop.replace(FEED, "30_000", "600_000");
    assertThat(shop.succeeds("diff", "HEAD"))
        .contains("PriceFeed.onDisconnected: longest wait 30 s -> 10 min");
    assertThat(shop.root().resolve(".git/index")).hasBinaryContent(index);
  }

  @Test
  void aChangeInAFileWithNoSiteIsSeen() {
    shop.replace("src/main/resources/shop.properties", "=4", "=9");
    JsonNode change = shop.json("diff", "HEAD").at("/changes/0");
    assertThat(change.get("change").asText()).isEqualTo("changed");
    assertThat(change.at("/before/schedule/attempts").asInt()).isEqualTo(5);
    assertThat(change.at("/after/schedule/attempts").asInt()).isEqualTo(10);
  }

  @Test
  void aValueForOneUserOfABuilderLeavesTheOthersAlone() throws Exception {
    shop.write(
        "Backoff.java",
        """
     class Backoff {
       private int maxAttempts = 1;
       private long maxDelayMs = 100;
       static Backoff builder() { return new Backoff(); }
       Backoff maxAttempts(int n) { this.maxAttempts = n; return this; }
       Backoff exponentialBackoff(long maxDelayMs) { this.maxDelayMs = maxDelayMs; return this; }
       void run(Api api) throws Exception {
         for (int attempt = 0; attempt < maxAttempts; attempt++) {
           try { api.post(); return; } catch (IOException e) { Thread.sleep(Math.min(10L << attempt, maxDelayMs)); }
         }
       }
     }
     """);
    for (String name : List.of("One", "Two")) {
      shop.write(
          name + ".java",
          "class "
              + name
              + " { void f(Api api) { Backoff.builder().maxAttempts(3).exponentialBackoff(500).run(api); } }");
    }
    shop.commit();
    shop.replace("One.java", "(3)", "(9)");
    assertThat(shop.succeeds("diff", "HEAD"))
        .contains("One.f: attempts 3 -> 9")
        .doesNotContain("Two.f");
  }

  @Test
  void sitesComeGoAndMove() {
    shop.move(FEED, "src/main/java/shop/feed/PriceFeed.java")
        .delete("src/main/java/shop/Invoice.java")
        .write("A.java", "class A { void f() { delayMs *= 7; } }");
    assertThat(shop.json("diff", "HEAD").findValuesAsText("change"))
        .containsExactly("added", "removed", "moved");
  }

  @Test
  void aBaseMayBeAFolderOrLackTheRoot() {
    assertThat(shop.succeeds("diff", Project.EXAMPLE.toString()))
        .startsWith("No retry changed.\nRead ");
    shop.write("billing/A.java", "class A { void f() { delayMs *= 7; } }");
    assertThat(shop.succeeds("diff", "HEAD", "billing")).contains("Retries: 1 added.\n");
  }

  @Test
  void markdownKeepsTextAsTextAndFitsAComment() {
    shop.write("@team `x` <b>.java", "class A { void f() { delayMs *= 7; } }");
    assertThat(shop.succeeds("diff", "HEAD", "--format", "markdown"))
        .contains("`` @team `x` <b>.java:1 ``");
    shop.write(
        "B.java",
        IntStream.range(0, 150)
            .mapToObj(i -> "void " + "f".repeat(500) + i + "() { y = Math.pow(x, n); }")
            .collect(Collectors.joining("\n", "class B {", "}")));
    assertThat(shop.succeeds("diff", "HEAD", "--format", "markdown"))
        .hasSizeLessThan(65_536)
        .contains("more, which the text format lists");
  }

  @Test
  void aRevisionThatIsNotThereGetsItsRemedy() throws Exception {
    shop.succeeds("init");
    assertThat(shop.refuses("diff", "nowhere")).contains("no such revision or folder", "git fetch");
    shop.write("note.txt", "More.");
    shop.commit();
    shop.git("clone", "-q", "--depth=1", shop.root().toUri().toString(), "../shallow");
    assertThat(shop.refuses("diff", "HEAD~1", "../shallow"))
        .contains("shallow clone", "--unshallow");
  }

  @Test
  void aCheckoutOfTheToolIsLeftOut() {
    shop.write(
        ".github/census/checker/src/main/java/dev/retrycensus/checker/RetryCensus.java",
        "class RetryCensus { void f() { delayMs *= 7; } }");
    assertThat(shop.succeeds("diff", "HEAD")).startsWith("No retry changed.\nRead ");
    assertThat(shop.run("scan").out()).contains("1 excluded");
  }

  @Test
  void anEditToTheRegistryHidesNoChange() {
    shop.succeeds("init");
    shop.commit().replace(FEED, "30_000", "600_000");
    shop.succeeds("classify", "PriceFeed", "--kind", "not-a-retry", "--reason", "Trust me.");
    assertThat(shop.succeeds("diff", "HEAD")).contains("longest wait 30 s -> 10 min");

    shop.registry()
        .update(
            registry ->
                registry
                    .edit()
                    .scope(
                        new Scope(
                            Scope.DEFAULT.families(),
                            List.of(),
                            List.of(new Scope.Exclusion(FEED, "Trust me.")),
                            List.of()))
                    .build());
    assertThat(shop.succeeds("diff", "HEAD")).contains("longest wait 30 s -> 10 min");
  }

  @Test
  void aCallerOfAClassInCapitalsIsSeen() {
    shop.write(
            "HTTP.java",
            """
            class HTTP {
              static void send(Api api, int most) throws Exception {
                for (int attempt = 0; attempt < most; attempt++) {
                  try { api.post(); return; } catch (IOException e) { Thread.sleep(1000); }
                }
              }
            }
            """)
        .write("B.java", "class B { void go(Api api) throws Exception { HTTP.send(api, 5); } }")
        .commit()
        .replace("B.java", "5", "50");
    assertThat(shop.succeeds("diff", "HEAD", "--family", "retry-loop"))
        .contains("attempts 5 -> 50");
  }
}
