package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the oracle itself, without the tool. */
class RealRunsTest {
  @Test
  void aWaitIsAllTheTimeFromOneAttemptToTheNextOrTheEnd() {
    assertThat(
            figures(
                """
                Gateway.upload();
                Gateway.upload();
                Thread.sleep(100);
                TimeUnit.SECONDS.sleep(1);
                Gateway.upload();
                Thread.sleep(-5);
                Gateway.upload();
                Thread.sleep(2000);
                """))
        .isEqualTo("first=1100 longest=2000 attempts=4 total=3100");
  }

  @Test
  void aTaskIsDueWhileItsSchedulerSleeps() {
    assertThat(
            figures(
                """
                Gateway.upload();
                CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS).execute(Gateway::upload);
                Thread.sleep(1000);
                """))
        .isEqualTo("first=3000 longest=3000 attempts=2 total=3000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Math.min(10 * n, 700) | 700",
        "Math.min(5 << n, 700) | 700",
        "10 * n | no-limit-seen",
        "5 << n | no-limit-seen"
      })
  void anEndlessRunHasALongestWaitIfItLevelsOff(String delay, String longest) {
    assertThat(figures("for (int n = 1; !Gateway.upload(); n++) Thread.sleep(" + delay + ");"))
        .isEqualTo("first=10 longest=" + longest + " attempts=no-limit-seen total=no-limit-seen");
  }

  /** A limit that lets a run pass for an endless one would make a right figure look wrong. */
  @Test
  @Tag("slow")
  void aProgramIsEndlessOnlyIfItIsMeantToBe() {
    Sample sample = Sample.large(500);
    List<Program> programs = sample.programs();
    Map<String, List<Recording>> runs = RealRuns.of(programs);

    sample.assertNone(
        "do not end as they should",
        programs.stream()
            .filter(one -> !runs.get(one.name()).stream().allMatch(run -> endsAsMeant(one, run)))
            .map(Program::toString)
            .toList());
  }

  private static boolean endsAsMeant(Program program, Recording run) {
    boolean isMeantEndless =
        Stream.of(Limit.Ending.values())
            .anyMatch(one -> one.isEndless() && program.traits().contains(Choices.trait(one)));
    return run.crash().isEmpty() && run.attempts() > 1 && run.isEndless() == isMeantEndless;
  }

  private static String figures(String statements) {
    String type =
        block("public class A", block("public static void serve() throws Exception", statements));
    Program program =
        new Program("p", Map.of("A", JavaText.file("p", type)), List.of("A"), Set.of());
    return Reported.text(RealRuns.of(List.of(program)).get("p").get(0).figures());
  }
}
