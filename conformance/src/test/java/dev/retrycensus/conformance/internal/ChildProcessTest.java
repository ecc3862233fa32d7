package dev.retrycensus.conformance.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(60)
class ChildProcessTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @TempDir Path directory;

  private ChildProcess sh(String script) throws IOException {
    return ChildProcess.start(List.of("sh", "-c", script), directory, Map.of("GREETING", "hello"));
  }

  private static ProcessHandle announcedBy(ChildProcess child) throws IOException {
    String id = new BufferedReader(new InputStreamReader(child.output(), UTF_8)).readLine();
    return ProcessHandle.of(Long.parseLong(id)).orElseThrow();
  }

  /** A process that has ended has no command, even while nobody has collected its exit code. */
  private static void assertEnds(ProcessHandle process) throws InterruptedException {
    for (int tries = 0; tries < 1_000 && process.info().command().isPresent(); tries++) {
      Thread.sleep(10);
    }
    assertThat(process.info().command()).isEmpty();
  }

  @Test
  void closingEndsTheCommandAndItsChildren() throws Exception {
    ChildProcess child = sh("sleep 600 & echo $!; wait");
    ProcessHandle grandchild = announcedBy(child);
    assertThat(child.awaitExit(Duration.ZERO)).isEmpty();
    child.close();
    assertThat(child.awaitExit(AMPLE)).isPresent();
    assertEnds(grandchild);
  }

  @Test
  void closingEndsTheChildrenOfACommandThatHasExited() throws Exception {
    assumeTrue(UnixSession.inNewSession(List.of("sh"), directory).size() > 1, "needs setsid");
    ProcessHandle orphan;
    try (ChildProcess child = sh("sleep 600 & echo $!; exit 3")) {
      orphan = announcedBy(child);
      assertThat(child.awaitExit(AMPLE)).hasValue(3);
      assertThat(orphan.isAlive()).isTrue();
    }
    assertEnds(orphan);
  }

  @Test
  void aFloodOfErrorsNeitherBlocksNorPilesUp() throws Exception {
    try (ChildProcess child = sh("yes | head -c 1000000 >&2; echo $GREETING >&2")) {
      assertThat(child.awaitExit(AMPLE)).hasValue(0);
      assertThat(child.errorTail()).hasSize(2_000).endsWith("hello\n");
    }
  }
}
