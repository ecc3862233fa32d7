package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The project keeps its own rule, and its README's promise. */
class OwnCensusTest {
  @Test
  @Tag("slow")
  void everySiteOfThisProjectIsClassified() {
    Run run = Run.in(Run.PROJECT_ROOT, "check", "--strict");

    assertThat(run.exit()).as(run.out() + run.err()).isZero();
  }

  @Test
  void theReadmeShowsARealFinding(@TempDir Path root) throws IOException {
    String readme = Files.readString(Run.PROJECT_ROOT.resolve("README.md"));

    Run run =
        Project.example(root)
            .replace(
                Project.SHOP + "Outbox.java",
                "broker.publish(orderId);",
                "attempt = 0; broker.publish(orderId);")
            .run("check");

    assertThat(run.exit()).isEqualTo(1);
    assertThat(readme).contains("put `attempt = 0;` before `broker.publish(orderId);`");
    assertThat(run.out().replaceFirst("; longest wait.*", "; ..."))
        .startsWith(block(readme, "text"));
  }

  private static String block(String page, String language) {
    Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(page);
    assertThat(block.find()).isTrue();
    return block.group(1);
  }
}
