package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: its streams, its locale and its surroundings. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ProcessTest {
  private static final String SITE = "class A { long m(int n) { return 1L << n; } }";

  @TempDir Path root;

  /** Runs a shell script in which {@code census} is the command line. */
  private Run shell(String script) throws IOException, InterruptedException {
    String census =
        "census() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC $HEAP %s \"$@\"; }\n";
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", census.formatted(Main.class.getName()) + script);
    shell.environment().keySet().removeIf(name -> name.endsWith("_OPTIONS"));
    shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    shell.environment().put("SITE", SITE);
    Process process = shell.directory(root.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }

  @Test
  void aFullDiskIsNoVerdict() throws Exception {
    Run run = shell("echo \"$SITE\" >A.java; census scan >/dev/full");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).startsWith("retry-census: cannot write to standard output: ");
  }

  @Test
  void aClosedPipeEndsQuietlyAndKeepsTheVerdict() throws Exception {
    Run run =
        shell(
            """
            echo "$SITE" >A.java; echo '{"version": 3, "sites": {}}' >retry-census.json
            { census check; echo "exit $?" >&2; } | true
            """);

    assertThat(run.err()).isEqualTo("exit 1\n");
  }

  @Test
  void nonAsciiPathsSurviveTheCLocaleAndAMissingGit() throws Exception {
    Run run =
        shell(
            """
            name=$(printf 'gr\\303\\266\\303\\237e'); mkdir .git "$name"; echo "$SITE" >"$name/A.java"
            export LC_ALL=C PATH=/nonexistent; census scan
            /bin/rm -r "$name"
            """);

    assertThat(run.err()).isEmpty();
    assertThat(run.out()).contains("größe/A.java:1:37: growth");
  }

  @Test
  void aHeapThatIsTooSmallIsNoVerdict() throws Exception {
    new Project(root).write("A.java", "class A {" + "int a;".repeat(1_500_000) + "}");

    Run run = shell("HEAP=-Xmx24m; census scan");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("A.java: out of memory").hasLineCount(1);
  }

  /** Root reads anything, so it gives up that power for the run. */
  @ParameterizedTest
  @ValueSource(strings = {"shop", "shop/B.java"})
  void whatCannotBeReadIsNoVerdict(String path) throws Exception {
    new Project(root).write("A.java", SITE).write("shop/B.java", SITE);
    String asUser =
        """
        if [ "$(id -u)" = 0 ]; then
          drop='setpriv --bounding-set=-dac_override,-dac_read_search'
          $drop true || exit 77
          census() { $drop "$JAVA" %s "$@"; }
        fi
        """;

    Run run = shell(asUser.formatted(Main.class.getName()) + "chmod 0 " + path + "; census scan");

    assumeTrue(run.exit() != 77, "this root cannot drop its capabilities");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(path).contains("permission denied").hasLineCount(1);
  }
}
