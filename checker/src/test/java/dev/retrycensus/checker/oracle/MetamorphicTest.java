package dev.retrycensus.checker.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A change that leaves a program's real runs as they are leaves its known figures as they are: they
 * neither take another value nor turn unknown. A site may vanish, since discovery goes by names.
 */
@Tag("slow")
class MetamorphicTest {
  private static final Sample SAMPLE = Sample.quick(200);

  private static List<Program> programs;
  private static Map<String, List<Recording>> runs;
  private static Map<String, List<Reported>> sites;

  @TempDir Path root;

  @BeforeAll
  static void runAndAnalyse(@TempDir Path original) {
    programs = SAMPLE.programs();
    runs = RealRuns.of(programs);
    sites = Reported.in(programs, original);
  }

  @Test
  void renamingEveryIdentifierChangesNoFigure() {
    assertSameFigures(programs.stream().map(Renaming::ofEverything).toList());
  }

  @Test
  void movingHelpersToOtherClassesChangesNoFigure() {
    assertSameFigures(Programs.withHelpersMoved(SAMPLE.seed(), SAMPLE.count()));
  }

  @Test
  void addingUnrelatedFilesChangesNoFigure() {
    assertSameFigures(programs.stream().map(one -> Decoys.addTo(one, "Stranger", 6)).toList());
  }

  private void assertSameFigures(List<Program> changed) {
    assertThat(changed.equals(programs)).as("no program was changed").isFalse();
    assertThat(RealRuns.of(changed).equals(runs)).as("the real runs are the same").isTrue();
    Map<String, List<Reported>> now = Reported.in(changed, root);

    List<String> faults = new ArrayList<>();
    int compared = 0;
    for (Program program : changed) {
      StringBuilder differences = new StringBuilder();
      for (Reported after : now.get(program.name())) {
        List<Reported> before = counterparts(after, sites.get(program.name()));
        compared += before.isEmpty() ? 0 : 1;
        if (!before.isEmpty() && before.stream().noneMatch(one -> keepsKnownFigures(one, after))) {
          differences.append(
              "%s\n  before: %s\n  after:  %s %s\n"
                  .formatted(
                      after.place(),
                      Reported.text(before.get(0).figures()),
                      Reported.text(after.figures()),
                      after.schedule().lacks()));
        }
      }
      if (!differences.isEmpty()) {
        faults.add(differences.toString() + program);
      }
    }
    SAMPLE.assertNone("have a figure that changed", faults);
    assertThat(compared).as("sites that were compared").isGreaterThan(programs.size() / 2);
  }

  /** Ids and places do not survive these changes, but a site's form and its callers do. */
  private static List<Reported> counterparts(Reported site, List<Reported> candidates) {
    return candidates.stream()
        .filter(one -> one.site().form().equals(site.site().form()))
        .filter(one -> one.callers().equals(site.callers()))
        .toList();
  }

  private static boolean keepsKnownFigures(Reported before, Reported after) {
    return IntStream.range(0, Reported.FIGURES.size())
        .filter(i -> !before.figures().get(i).isUnknown())
        .allMatch(i -> Reported.agree(before.figures().get(i), after.figures().get(i)));
  }
}
