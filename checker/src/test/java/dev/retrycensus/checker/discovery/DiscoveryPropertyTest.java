package dev.retrycensus.checker.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Family;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterProperty;

@Tag("slow")
class DiscoveryPropertyTest {
  private static final List<String> GAPS =
      List.of(
          " ", "\n", "\r\n", "\r", "\t\t", "\f", " /* 1L << n; } */ ", " // \"a {\n", "/** é */");

  private static final List<String> NAMES =
      List.of("v", "w", "x", "i", "n", "delay", "attempt", "timeout", "this.x", "box[0]", "count");

  /** Each {@code E} is an expression, {@code S} a statement, and {@code V} a variable. */
  private static final List<String> EXPRESSIONS =
      List.of(
          """
          V|V|V|2|1000|(E)|E * 2|E * E|E + E|E + 1|E - V|E / V|E << 1|(long) V|2 ^ V|Math.min(E, 99)|\
          Math.exp(E)|V < 3 ? 10 : 900|STEPS[E]|a.get()|a.addAndGet(E)|a.updateAndGet(v -> E)|f(E)|\
          g(E, E)|V++|d.multipliedBy(E).toMillis()|new Slot(E).q()|task.getGap()|now() + E|\
          switch (V) { case 1 -> E; default -> { yield E; } }|Math.multiplyExact(E, 3)|gaps.get(E)"""
              .split("\\|", -1));

  private static final List<String> STATEMENTS =
      List.of(
          """
          V = E;|V = E;|V *= E;|V += E;|V++;|V--;|Thread.sleep(E);|SECONDS.sleep(E);|a.set(E);|f(E);|\
          pool.schedule(() -> { S }, E, SECONDS);|return E;|while (more()) { S S }|task.setGap(E);|\
          for (int i = 0; i < 5; i++) { S S }|if (V > 3) { S } else S|do { S S } while (V < 3);|\
          try { send(); S } catch (IOException e) { S }|if (reply.isOk()) return 0;|log.info("" + E);|\
          for (long w : new long[] {E, E}) S|queue.poll(E, SECONDS);|{ long w = E; S S }|\
          switch (V) { case 1: V = 10; break; default: V = 900; }|if (send() != 503) return 0;|\
          { Call w = E; S }|{ List<Long> w = E; S }|this.x = now() + E;|task.setX(V * 5000);"""
              .split("\\|", -1));

  private final Path root = Files.createTempDirectory("discovery");

  DiscoveryPropertyTest() throws IOException {}

  @AfterProperty
  void removeTree() throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  @Property(seed = "20261", tries = 12)
  void theIndexLosesNoSiteAndThreadsChangeNothing(@ForAll Random random) {
    Sources sources = new Sources(root).families(Family.values());
    for (int i = 0; i < 50; i++) {
      sources.file(i + "/Job.java", program(random));
    }
    List<Site> sites = sources.census(false, 1).sites();

    assertThat(sites).isNotEmpty().containsExactlyElementsOf(sources.census(true, 3).sites());
  }

  @Property(seed = "20262", tries = 40)
  void idsSurviveAnyWhiteSpaceAndComments(@ForAll Random random) {
    Sources sources = new Sources(root).families(Family.values());
    String source = random.nextBoolean() ? IdTest.EVERY_PLACE : program(random);
    List<String> before = sources.file("Job.java", source).ids();
    StringBuilder spaced = new StringBuilder();
    for (String token : Code.tokens(source)) {
      spaced.append(token).append(' ').append(pick(GAPS, random));
    }

    assertThat(sources.file("Job.java", spaced.toString()).ids()).isEqualTo(before);
  }

  private static String program(Random random) {
    String template =
        """
        class Job {
          static final long[] STEPS = {1, 2};
          long x, count;
          final AtomicLong a = new AtomicLong(1);
          record Slot(long q) {}
          long f(long v) { long w = 1; S S }
          private long g(long v, long n) { S S }
          long h(int attempt, long w) { long v = E; S S S }
        }
        """;
    return expand(template, random, 4);
  }

  private static String expand(String template, Random random, int depth) {
    return Pattern.compile("\\b[ESV]\\b")
        .matcher(template)
        .replaceAll(
            hole ->
                switch (hole.group()) {
                  case "V" -> pick(NAMES, random);
                  case "E" ->
                      expand(depth < 1 ? "V" : pick(EXPRESSIONS, random), random, depth - 2);
                  default ->
                      expand(depth < 1 ? "V++;" : pick(STATEMENTS, random), random, depth - 1);
                });
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
