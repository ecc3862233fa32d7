package dev.retrycensus.checker.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
@Tag("slow")
class ConformWireCommandTest {
  @TempDir Path directory;

  private Run wire(String options, String... command) {
    return Run.in(
        directory,
        Stream.concat(Stream.of(("conform wire " + options).split(" +")), Stream.of(command))
            .toArray(String[]::new));
  }

  private static void assumeCurl() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(":"))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "curl"))),
        "needs curl");
  }

  @Test
  void listsWhatIsPicked() {
    Run run = wire("--list --scenario asctime+3,huge-2*");
    assertThat(run.out().lines().map(line -> line.split(" ", 2)[0]))
        .containsExactly("imf+3", "asctime+3", "huge-20-digits", "huge-2147483648");
    assertThat(run.exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --scenario post-503                         | 1 | seen:     request 2 is a replay with no key
      --scenario post-503,post-404 --level rfc    | 0 | pass at level rfc: 1 pass, 1 fail
      --scenario postkey-503 --receiver-honours-key --format json | 0 | "bodyBytes" : 50
      --scenario post-close --format junit        | 0 | <testsuite name="retry-census.wire.POST" tests="1" failures="0"
      --scenario post-close-reused                | 2 | the command has no {warmup}
      --scenario control-no-send                  | 2 | no scenario passed
      """)
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void judgesACommand(String options, int exit, String output) {
    assumeCurl();
    Run run =
        wire(
            "--method post --cut-off 60 " + options + " --",
            "curl",
            "-q",
            "--noproxy",
            "*",
            "-sS",
            "--retry",
            "1",
            "-d",
            "{body}",
            "-H",
            "Idempotency-Key: {key}",
            "{url}");
    assertThat(run.out()).contains(output);
    assertThat(run.exit()).isEqualTo(exit);
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aCommandThatSendsNothingIsNoPassAndGetsNoShell() {
    Run run = wire("--scenario zero --", "echo", "$HOME", "u={url}");
    assertThat(run.out()).contains("no request arrived", "exit 0; $HOME u=http://127.0.0.1:");
    assertThat(run.exit()).isEqualTo(2);
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void anUndeclaredExitCodeNamesTheOptionThatDeclaresIt() {
    assumeCurl();
    String[] curl = {"curl", "-q", "--noproxy", "*", "--fail", "{url}"};
    assertThat(wire("--scenario zero --", curl).out()).contains("declare --gave-up-exit 22");
    assertThat(wire("--scenario zero --gave-up-exit 22 --", curl).out()).startsWith("not-retried");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void obsoleteDatesAreReadOutsideUtc() {
    Run run = wire("--scenario asctime+3 --", "sh", "-c", "echo zone $TZ", "{url}");
    assertThat(run.out()).containsSubsequence("asctime+3", "zone Asia/Tokyo");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aSignalEndsTheClientAndPrintsNoVerdict() throws Exception {
    Path out = directory.resolve("out");
    Process kit =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "conform",
                "wire",
                "--scenario",
                "zero",
                "--",
                "sh",
                "-c",
                "sleep 600 & echo $! > new && mv new pid; wait",
                "{url}")
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .start();
    ProcessHandle grandchild;
    try {
      while (!Files.exists(directory.resolve("pid"))) {
        assertThat(kit.waitFor(20, MILLISECONDS)).isFalse();
      }
      grandchild =
          ProcessHandle.of(Long.parseLong(Files.readString(directory.resolve("pid")).strip()))
              .orElseThrow();
    } finally {
      kit.destroy();
    }
    assertThat(kit.waitFor()).isNotZero();
    assertThat(grandchild.info().command()).isEmpty();
    assertThat(out).isEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --method GET                          | the command must hold {url}
      -- ./absent                           | the command must hold {url}
      -- ./absent {url}                     | Cannot run program "./absent"
      --scenario post-404 -- ./absent {url} | no GET scenario matches "post-404"
      --method PUT -- ./absent {url}        | expected one of [GET, POST]
      --deadline soon -- ./absent {url}     | 'soon' is no number of seconds
      --deadline 0 -- ./absent {url}        | the deadline must be above zero
      --cut-off 5 -- ./absent {url}         | the cut-off must be at least 5.50 s
      --max-attempts 0 -- ./absent {url}    | must be at least 1, but is 0
      """)
  void badUsageIsNoVerdict(String arguments, String message) {
    Run run = wire(arguments);
    assertThat(run.err()).contains(message);
    assertThat(run.exit()).isEqualTo(2);
  }
}
