package dev.retrycensus.checker.gate;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.report.Format;
import dev.retrycensus.registry.Reviewed;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the commands make of an entry's record, and that none of them launders a change. */
@Tag("slow")
class ReviewedTest {
  private static final String PUMP =
      """
    class Pump {
      static final int MOST = 6;
      void drain(Api api) throws Exception {
        for (int attempt = 0; attempt < MOST; attempt++) {
          if (api.send()) return;
          System.out.println("again");
          long pause = 100L << attempt;
          long capped = Math.min(pause, 1_000);
          Thread.sleep(capped);
        }
      }
    }
    """;

  private Project project;

  @BeforeEach
  void adopt(@TempDir Path root) {
    project = new Project(root).write("Pump.java", PUMP);
    project.succeeds("init");
  }

  private void review() {
    project.succeeds(
        "classify", "Pump.drain", "--lifetime=in-cycle", "--candidate=1", "--candidate=2");
  }

  private Project edit(String old, String now) {
    return project.replace("Pump.java", old, now);
  }

  @Test
  void theFindingGivesTheLineTheFiguresAndTheNextCommand() {
    review();
    edit("System.out.println(\"again\");", "if (api.isBusy()) attempt = 0;");

    assertThat(project.run("check").out())
        .containsSubsequence(
            "Pump.java:6: behaviour-changed: ",
            "its figures are the same",
            "retry-census classify Pump.java#Pump.drain:",
            "--keep\n");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void everyFormatHasTheFinding(Format format) {
    review();
    edit("MOST = 6", "MOST = Integer.MAX_VALUE");

    assertThat(project.run("check", "--format=" + format.label()).out())
        .contains("behaviour-changed", "attempts: 6 before, no limit seen now");
  }

  @Test
  void keepRecordsTheNewBehaviourAndPrintsBoth() {
    review();
    edit("Thread.sleep(capped)", "Thread.sleep(capped / 2)");

    assertThat(project.succeeds("classify", "Pump.drain", "--keep"))
        .contains("longest wait: 1 s before, 500 ms now");
    assertThat(project.findings()).isEmpty();
  }

  @Test
  void keepRefusesAClampThatIsNoLongerWaitedFor() {
    review();
    edit("sleep(capped)", "sleep(pause)");

    assertThat(project.refuses("classify", "Pump.drain", "--keep"))
        .contains("max-delay bound no longer holds");
  }

  @Test
  void repinRecordsTheNewValueAndPrintsTheFigures() {
    review();
    edit("MOST = 6", "MOST = 7");

    assertThat(project.succeeds("sync", "--repin=MOST")).contains("attempts: 6 before, 7 now");
    assertThat(project.findings()).isEmpty();
  }

  @Test
  void repinAcceptsNoOtherChangeAlongWithTheValue() {
    review();
    edit("MOST = 6", "MOST = 7")
        .replace("Pump.java", "Thread.sleep(capped)", "TimeUnit.SECONDS.sleep(capped)")
        .succeeds("sync", "--repin=MOST");

    assertThat(project.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void repinRefusesAValueThatIsNoLimit() {
    review();
    edit("MOST = 6", "MOST = Integer.MAX_VALUE");

    assertThat(project.refuses("sync", "--repin=MOST"))
        .contains("max-attempts bound no longer holds");
  }

  @Test
  void aBacklogSiteMayGetBetterAndNotWorse() {
    assertThat(edit("MOST = 6", "MOST = 5").findings()).isEmpty();
    assertThat(edit("MOST = 5", "MOST = 9").run("check").out())
        .contains("behaviour-changed: attempts: 6 before, 9 now");
  }

  @Test
  void syncClearsNoBacklogSiteThatMovedAndChanged() {
    project.initWithoutLoops();
    edit("Pump", "Drain")
        .replace("Pump.java", "sleep(capped)", "sleep(capped + 1)")
        .move("Pump.java", "Drain.java")
        .succeeds("sync");

    assertThat(project.findings()).containsExactly("unclassified");
  }

  @Test
  void aReviewFollowsItsSiteToAnotherFile() {
    review();
    edit("Pump", "Drain").move("Pump.java", "Drain.java").succeeds("sync");

    assertThat(project.succeeds("check")).doesNotContain("note");
  }

  @Test
  void aLookAlikeFailsOnceItsValueIsWaitedFor() {
    edit("Thread.sleep(capped)", "buffer.grow(capped)")
        .initWithoutLoops()
        .succeeds("classify", "Pump.drain", "--kind=not-a-retry", "--reason=A size.");
    assertThat(edit("attempt", "round").findings()).isEmpty();

    assertThat(edit("buffer.grow(capped)", "Thread.sleep(capped)").findings())
        .contains("behaviour-changed");
  }

  @Test
  void aWitnessWithNoCounterpartFails() {
    edit("System.out.println(\"again\");", "if (api.isGone()) orders.markDead();");
    project.succeeds(
        "classify",
        "Pump.drain",
        "--lifetime=in-cycle",
        "--bound=terminal-state",
        "--code=orders.markDead()");

    assertThat(edit("markDead", "markSeen").findings()).containsExactly("unresolved-witness");
  }

  @Test
  void aWitnessThatOnlyPrintsGetsANote() {
    String note = "shows no max-attempts of this site";

    assertThat(
            project.succeeds(
                "classify",
                "Pump.drain",
                "--lifetime=in-cycle",
                "--bound=max-attempts",
                "--witness=6"))
        .contains(note);
    assertThat(project.succeeds("check")).contains(note);
  }

  @Test
  void aCallerInAnotherLanguageGetsANote() {
    review();

    assertThat(project.write("Main.kt", "fun main() = Pump().drain(api)").succeeds("check"))
        .contains("note: Main.kt names Pump.drain");
  }

  @Test
  void anUpgradeDoesNotAcceptAChangeSinceTheReview() {
    review();
    asRecordedByAnotherAnalysis("Pump.java#Pump.MOST");
    assertThat(project.refuses("check")).contains("retry-census upgrade");
    edit("sleep(capped)", "sleep(capped * 2)");

    assertThat(project.succeeds("upgrade")).contains("kept: ");

    assertThat(project.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void upgradeRecordsWhatAnotherAnalysisSees() {
    review();
    String current = project.read(REGISTRY);
    asRecordedByAnotherAnalysis("Pump.java#Pump.MOST");

    project.succeeds("upgrade");

    assertThat(project.read(REGISTRY)).isEqualTo(current);
  }

  @Test
  void upgradeOfACurrentRegistryAddsNoSiteToTheBacklog() {
    project.write("Other.java", PUMP.replace("Pump", "Other"));

    assertThat(project.succeeds("upgrade"))
        .isEqualTo("The registry is current." + System.lineSeparator());
    assertThat(project.findings()).containsExactly("unclassified");
  }

  @Test
  void anEntryWithNoRecordIsInvalidUntilAnUpgrade() {
    review();
    project.changeEntry("Pump.drain", entry -> entry.toBuilder().reviewed(null).build());

    assertThat(project.findings()).containsExactly("invalid-entry");
    project.succeeds("upgrade");
    assertThat(project.findings()).isEmpty();
  }

  private void asRecordedByAnotherAnalysis(String unseen) {
    project.changeEntry(
        "Pump.drain",
        entry -> {
          Reviewed old = entry.reviewed();
          Map<String, String> slice = new TreeMap<>(old.slice());
          assertThat(slice.remove(unseen)).isNotNull();
          return entry.toBuilder()
              .reviewed(
                  new Reviewed(
                      old.analysis() - 1,
                      old.figures(),
                      old.cautions(),
                      old.advice(),
                      old.retried(),
                      old.holding(),
                      old.uses(),
                      old.covers(),
                      "other",
                      "other",
                      null,
                      slice))
              .build();
        });
  }
}
