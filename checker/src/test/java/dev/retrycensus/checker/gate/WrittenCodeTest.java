package dev.retrycensus.checker.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrittenCodeTest {
  private static final String FEED =
      """
        class Feed {
          int failures;
          void onError() { timer.schedule(task, 100L << failures++, TimeUnit.MILLISECONDS); }
          %s
        }
        """;

  private static final String LOG = "log.info(\"heard \" + api.getName());";

  @Test
  void aResetAmongMoreThanAreFollowedIsHeldButForItsLayoutAndMessages(@TempDir Path root) {
    String resets =
        IntStream.range(0, 70)
            .mapToObj(
                i ->
                    "void on"
                        + i
                        + "() { if (api.event() == "
                        + i
                        + ") failures = 0; "
                        + LOG
                        + " }")
            .collect(Collectors.joining("\n"));
    Project project = new Project(root).write("Feed.java", FEED.replace("%s", resets));
    project.succeeds("init");
    project.succeeds(
        "classify",
        "Feed.java:3:26",
        "Feed.java:3:46",
        "--kind=accepted-risk",
        "--reason=Generated.");

    project.replace("Feed.java", "== 69", "==\n69");
    project.replace("Feed.java", "heard ", "told of ");
    assertThat(project.findings()).isEmpty();
    project.replace("Feed.java", "api.getName()", "failures--");
    assertThat(project.findings()).containsOnly("behaviour-changed");
    project.replace("Feed.java", "failures--", "api.getName()");
    project.replace("Feed.java", "==\n69", "!= 69");
    assertThat(project.findings()).containsOnly("behaviour-changed");
  }
}
