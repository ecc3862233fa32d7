package dev.retrycensus.checker.java.eval;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.java.eval.RetryPrograms.Program;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sets the interpreter's figures beside those of real runs. {@code -Ddifferential.seed} and {@code
 * -Ddifferential.programs} give other programs, and more.
 */
@Tag("slow")
class DifferentialTest {
  private static final List<String> FIGURES = List.of("first", "longest", "attempts", "total");
  private static final List<Program> PROGRAMS =
      RetryPrograms.generate(
          Long.getLong("differential.seed", 1), Integer.getInteger("differential.programs", 150));

  private static Map<String, List<Figure>> real;
  private static Map<String, List<Listing>> sites;

  @BeforeAll
  static void runAndAnalyse(@TempDir Path classes, @TempDir Path root)
      throws IOException, ReflectiveOperationException {
    real = RealRuns.of(PROGRAMS, classes);
    Project project = new Project(root);
    PROGRAMS.forEach(program -> project.write(program.name() + ".java", program.source()));
    sites =
        new RetryCensus(Options.of(root))
            .list(Set.of(Family.values())).stream()
                .collect(groupingBy(row -> row.site().path().replace(".java", "")));
  }

  @Test
  void everyFigureIsTheRealOneOrUnknown() {
    List<String> wrong = new ArrayList<>();
    for (Program program : PROGRAMS) {
      List<String> differences = differences(program);
      if (!differences.isEmpty()) {
        wrong.add(String.join("\n", differences) + "\n" + program.source());
      }
    }

    assertThat(wrong).isEmpty();
  }

  @Test
  void fewFiguresAreUnknown() {
    List<Figure> all =
        sites.values().stream()
            .flatMap(List::stream)
            .flatMap(row -> figures(row).stream())
            .toList();

    assertThat(all.stream().filter(Figure::isUnknown).count()).isLessThan(all.size() / 10);
  }

  @Test
  void everyProgramHasASite() {
    assertThat(PROGRAMS).filteredOn(program -> !sites.containsKey(program.name())).isEmpty();
  }

  private static List<String> differences(Program program) {
    List<String> differences = new ArrayList<>();
    for (Listing row : sites.getOrDefault(program.name(), List.of())) {
      for (int i = 0; i < FIGURES.size(); i++) {
        Figure computed = figures(row).get(i);
        Figure actual = real.get(program.name()).get(i);
        if (!computed.isUnknown() && !agree(computed, actual)) {
          differences.add(
              "%s at %s: %s, and really %s"
                  .formatted(FIGURES.get(i), row.site().id(), computed, actual));
        }
      }
    }
    return differences;
  }

  /** Sums beyond 2^53 depend on the order of their terms. */
  private static boolean agree(Figure computed, Figure actual) {
    return (computed instanceof Figure.Known one && actual instanceof Figure.Known other)
        ? Math.abs(one.value() - other.value()) <= other.value() * 1e-12
        : computed.equals(actual);
  }

  private static List<Figure> figures(Listing row) {
    return row.behaviour().schedule().orElseThrow().figures();
  }
}
