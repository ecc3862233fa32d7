package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.checker.cli.Run;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.discovery.Sources;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large input is ordinary up to a limit, and refused by name past it. */
@Tag("slow")
class LimitsTest {
  private static final String SITE = "long pause(int n) { return 1L << n; }\n";

  @TempDir Path root;

  private List<Site> sitesOf(String members) {
    return new Sources(root).members(members).census(false, 1).sites();
  }

  private static void assertRefused(Runnable scan, String start) {
    assertThatThrownBy(scan::run)
        .isInstanceOf(SourceException.class)
        .hasMessageStartingWith(start)
        .hasMessageContaining("scope.exclude");
  }

  @Test
  void tenMegabytesOfGeneratedCode() {
    StringBuilder members = new StringBuilder();
    for (int i = 0; members.length() < 10_000_000; i++) {
      members.append("int get%d() { return size * values[%d] + offset; }\n".formatted(i, i));
    }

    assertThat(sitesOf(members + SITE)).hasSize(1);
  }

  @Test
  void aConcatenationOfFiveThousandTermsAroundASite() {
    String terms = " + \"x\" + name".repeat(2_500);

    assertThat(sitesOf("String s(int n) { return (1L << n)" + terms + "; }\n")).hasSize(1);
  }

  @Test
  void aLongChainOfCalls() {
    String calls = "builder" + ".add(1)".repeat(3_000) + ";";

    assertThat(sitesOf("void m(int n) { " + calls + "use(1L << n); }\n")).hasSize(1);
  }

  @Test
  void aChainOfElseIfPastTheLimitIsAnUnparsedSite() {
    String twoChains = chain(Limits.ELSE_IFS) + chain(Limits.ELSE_IFS);
    assertThat(sitesOf("void m(int n) { " + twoChains + "use(1L << n); }\n"))
        .extracting(Site::form)
        .containsExactly("shift");

    assertThat(sitesOf("void m(int n) { " + chain(3_000) + "use(1L << n); }\n" + SITE))
        .extracting(Site::form)
        .containsExactly("unparsed", "shift");
    assertThat(Run.in(root, "explain", "Job.m").out()).contains("a chain of over 100 `else if`");
  }

  private static String chain(int links) {
    return "if (n == 0) use(0);" + " else if (n == 1) { if (on) use(1); }".repeat(links);
  }

  @Test
  void sevenHundredThousandMethods() {
    assertRefused(() -> sitesOf("void m();".repeat(700_000)), "Job.java: has over 200000 members");
    assertRefused(
        () -> sitesOf("int m() { return 0; }".repeat(700_000)),
        "Job.java: has over 4000000 tokens");
  }

  @Test
  void nestingUpToTheLimitAndPastIt() {
    assertThat(sitesOf(nested(Limits.NESTING - 2))).hasSize(1);
    assertRefused(() -> sitesOf(nested(100_000)), "Job.java: brackets in Job.m nest over 1000");
  }

  private static String nested(int depth) {
    return "long m(int n) { return " + "f(".repeat(depth) + "1L << n" + ")".repeat(depth) + "; }";
  }

  @Test
  void lambdasNestedTooDeepToParseInTimeAreAnUnparsedSite() {
    String lambdas = "run(x -> {".repeat(40) + "use(1L << x);" + "});".repeat(40);

    assertThat(sitesOf("void m() { " + lambdas + " }\n" + SITE))
        .extracting(Site::form)
        .containsExactly("unparsed", "shift");
  }

  @Test
  void aHundredStepsOfOneDelay() {
    String steps = "delay = delay * 2; sleep(delay);".repeat(100);

    assertThat(sitesOf("void m(long delay) { " + steps + " }\n")).hasSize(100);
  }

  @Test
  void aLongSumThatReachesAWait() {
    assertThat(sitesOf("void m(int n, int x) { sleep(n * 100" + " + x".repeat(1_000) + "); }\n"))
        .hasSize(1);
  }

  @Test
  void typesNestedPastTheLimit() {
    String types = "class A {".repeat(2_000) + "}".repeat(2_000);

    assertRefused(() -> sitesOf(types), "Job.java: types nest over 1000");
  }

  @Test
  void aMemberPastTheLimit() {
    String member = "void m(int n) { use(1L << n);" + "n++;".repeat(200_000) + "}";

    assertRefused(() -> sitesOf(member), "Job.java: Job.m has over 500000 tokens");
  }

  @Test
  void aFilePastTheLimit() throws IOException {
    try (RandomAccessFile huge = new RandomAccessFile(root.resolve("Huge.java").toFile(), "rw")) {
      huge.setLength((Limits.FILE_MEGABYTES + 1L) << 20);
    }

    assertRefused(() -> sitesOf(SITE), "Huge.java: larger than 64 MB");
  }

  @Test
  void yamlThatExpandsWithoutEnd() {
    Sources sources =
        new Sources(root)
            .members("")
            .file("a.yml", "resilience4j.retry.x: &x {enableExponentialBackoff: true, again: *x}");

    assertRefused(() -> sources.census(false, 1), "a.yml: nested over");
  }
}
