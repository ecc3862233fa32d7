package dev.retrycensus.checker.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the calls and the time of two and three layers against a run on the JVM. */
class LayersTest {
  private static final int PROGRAMS = 40;

  /** It is not in the tree. Each call hangs until its timeout. */
  private static final String REMOTE =
      """
      package remote;
      import java.util.concurrent.*;
      public class Remote {
        public static long calls, millis;
        public static void sleep(long pause) { millis += pause; }
        public static Future<String> start(String request) {
          calls++;
          return new CompletableFuture<>() {
            public String get(long time, TimeUnit unit) throws TimeoutException {
              millis += unit.toMillis(time);
              throw new TimeoutException();
            }
          };
        }
      }
      """;

  private static final String HELPER =
      """
      class Again {
        static String run(Callable<String> work, int attempts, long pauseMs) throws Exception {
          for (int done = 1; ; done++) {
            try { return work.call(); } catch (Exception e) { if (done >= attempts) throw e; }
            Thread.sleep(pauseMs);
          }
        }
      }
      """;

  /** Each takes the operation, the attempts, the pause and what is caught. */
  private static final List<String> LAYERS =
      List.of(
          """
          for (int attempt = 1; ; attempt++) {
            try { return %1$s; } catch (%4$s e) { if (attempt == %2$d) throw e; Thread.sleep(%3$d); }
          }""",
          """
          int left = %2$d;
          while (true) {
            try { return %1$s; } catch (%4$s e) { if (--left == 0) throw e; Thread.sleep(%3$dL * left); }
          }""",
          "return Again.run(() -> %1$s, %2$d, %3$d);");

  /** How a layer gets to the next, which is {@code %s}. */
  private static final List<String> WAYS =
      List.of("%s.go()", "new %s.Facade().pass()", "((%1$s.%1$sPort) new %1$s.Facade()).pass()");

  @Test
  void callsAndTimeAreTheRealOnes(@TempDir Path root) throws ReflectiveOperationException {
    Random random = new Random(Long.getLong("layers.seed", 1));
    Project project = new Project(root);
    Map<String, String> sources = new LinkedHashMap<>();
    for (int number = 0; number < PROGRAMS; number++) {
      sources.putAll(program("p" + number, random));
    }
    sources.forEach((name, source) -> project.write(name.replace('.', '/') + ".java", source));
    sources.replaceAll((name, source) -> source.replace("Thread.sleep", "remote.Remote.sleep"));
    sources.put("remote.Remote", REMOTE);
    Javac compiled = Javac.compile(sources);
    List<Listing> rows = new RetryCensus(Options.of(root)).list();

    List<Figure> figures = new ArrayList<>();
    for (int number = 0; number < PROGRAMS; number++) {
      String outermost = "p" + number + "/Layer0.java";
      Layering told =
          rows.stream()
              .filter(row -> row.site().path().equals(outermost) && row.role() == Role.RETRY)
              .findFirst()
              .orElseThrow()
              .behaviour()
              .layering();
      ClassLoader loader = compiled.newLoader();
      loader.loadClass("p" + number + ".Layer0").getMethod("tryOnce").invoke(null);
      Class<?> remote = loader.loadClass("remote.Remote");
      assertThat(told.calls())
          .as(outermost)
          .isIn(Figure.UNKNOWN, Figure.of((double) remote.getField("calls").getLong(null)));
      assertThat(told.elapsedMs())
          .as(outermost)
          .isIn(Figure.UNKNOWN, Figure.of((double) remote.getField("millis").getLong(null)));
      figures.addAll(List.of(told.calls(), told.elapsedMs()));
    }
    assertThat(figures).filteredOn(Figure::isUnknown).hasSizeLessThan(figures.size() / 10);
  }

  private static Map<String, String> program(String name, Random random) {
    String header =
        "package " + name + ";\nimport java.util.concurrent.*;\nimport remote.Remote;\n";
    Map<String, String> files = new LinkedHashMap<>(Map.of(name + ".Again", header + HELPER));
    int layers = 2 + random.nextInt(2);
    for (int depth = 0; depth < layers; depth++) {
      String operation =
          depth == layers - 1
              ? "Remote.start(\"a\").get(%d, TimeUnit.%s)"
                  .formatted(
                      1 + random.nextInt(90), oneOf(random, List.of("SECONDS", "MILLISECONDS")))
              : oneOf(random, WAYS).formatted("Layer" + (depth + 1));
      String caught = oneOf(random, List.of("Exception", "TimeoutException"));
      String body =
          oneOf(random, LAYERS)
              .formatted(operation, 2 + random.nextInt(5), 10 * (1 + random.nextInt(50)), caught);
      files.put(
          name + ".Layer" + depth,
          header
              + """
              public class Layer%1$d {
                static String go() throws Exception {
                  %2$s
                }
                public static void tryOnce() { try { go(); } catch (Exception gaveUp) { return; } }
                interface Layer%1$dPort { String pass() throws Exception; }
                static class Facade implements Layer%1$dPort { public String pass() throws Exception { return go(); } }
              }
              """
                  .formatted(depth, body));
    }
    return files;
  }

  private static String oneOf(Random random, List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
