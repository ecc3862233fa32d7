package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the build packaged, in real processes, from folders with a space in their names. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class DistributionIT {
  private static final Path TARGET = Run.PROJECT_ROOT.resolve("checker/target");
  private static final String VERSION = System.getProperty("project.version");
  private static final String NAME = "retry-census-" + VERSION;
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final String MAILER = "class Mailer { void pause() { delayMs *= 2; } }";

  private static Path home;

  private final Map<String, String> environment = new HashMap<>();
  private Project shop;

  @BeforeAll
  static void unpack(@TempDir Path folder) throws Exception {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    String archive = TARGET.resolve(NAME + ".tar.gz").toString();
    assertThat(run(tools, Map.of(), List.of("tar", "-xzf", archive)).exit()).isZero();
    home = tools.resolve(NAME);
  }

  @BeforeEach
  void copyExample(@TempDir Path folder) {
    shop = Project.example(folder.resolve("my shop"));
    environment.put("JAVA_HOME", JAVA_HOME);
    // No folder can be made there, so no run spends time on a class archive.
    environment.put("RETRY_CENSUS_CACHE", "/dev/null/cache");
  }

  private static Run run(Path folder, Map<String, String> environment, List<String> command)
      throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("RETRY_CENSUS_JAR");
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output, "");
  }

  private String output(int exit, List<String> program, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    Run run = run(shop.root(), environment, command);
    assertThat(run.exit()).as(run.out()).isEqualTo(exit);
    return run.out();
  }

  private void adoptsAndGates(List<String> program) throws Exception {
    Files.delete(shop.registry().path());
    assertThat(output(0, program, "--version")).contains("retry-census " + VERSION + "\n");
    output(0, program, "init");
    shop.write("Mailer.java", MAILER);
    assertThat(output(1, program, "check")).contains("delayMs *= 2", "Failed: 1 unclassified.");
  }

  @Test
  void theArchiveRuns() throws Exception {
    adoptsAndGates(List.of(home.resolve("bin/retry-census").toString()));
  }

  @Test
  void theClassArchiveNeverShowsEvenWhenItIsBroken(@TempDir Path cache) throws Exception {
    environment.put("RETRY_CENSUS_CACHE", cache.toString());
    List<String> script = List.of(home.resolve("bin/retry-census").toString());
    String plain = output(0, script, "check");

    assertThat(output(0, script, "check")).isEqualTo(plain);
    File archive = cache.toFile().listFiles((folder, name) -> name.endsWith(".jsa"))[0];
    assertThat(archive).isNotEmpty();
    Files.delete(archive.toPath());
    Files.writeString(archive.toPath(), "from another JDK");
    assertThat(output(0, script, "check")).isEqualTo(plain);
  }

  @Test
  void aJvmThatCannotStartIsNoVerdict() throws Exception {
    environment.put("JAVA_OPTS", "-Xmx1x");

    assertThat(output(2, List.of(home.resolve("bin/retry-census").toString()), "check"))
        .contains("Java does not start with JAVA_OPTS");

    environment.remove("JAVA_OPTS");
    environment.put("JAVA_TOOL_OPTIONS", "-XX:NoSuchOption");
    assertThat(output(2, List.of(home.resolve("bin/retry-census").toString()), "check"))
        .contains("NoSuchOption", "Java does not start;");
  }

  @Test
  void theJarRunsAlone() throws Exception {
    Files.copy(TARGET.resolve("retry-census.jar"), shop.root().resolve("../the tool.jar"));
    adoptsAndGates(
        List.of(JAVA_HOME + "/bin/java", "-XX:TieredStopAtLevel=1", "-jar", "../the tool.jar"));
  }

  @Test
  void theZipHoldsWhatTheTarDoesAndNoTimeOfBuilding() throws IOException {
    try (ZipFile zip = new ZipFile(TARGET.resolve(NAME + ".zip").toFile())) {
      List<? extends ZipEntry> files = zip.stream().filter(entry -> !entry.isDirectory()).toList();
      assertThat(files)
          .extracting(entry -> entry.getName().substring(NAME.length() + 1))
          .containsExactlyInAnyOrder(
              "bin/retry-census",
              "bin/retry-census.cmd",
              "THIRD-PARTY.txt",
              "lib/retry-census.jar",
              "completion/retry-census.bash",
              "schema/retry-census.schema.json");
      for (ZipEntry entry : files) {
        assertThat(home.resolveSibling(entry.getName()))
            .hasBinaryContent(zip.getInputStream(entry).readAllBytes());
      }
      assertThat(zip.stream().map(ZipEntry::getTimeLocal).distinct()).hasSize(1);
    }
  }

  @Test
  void theJarHoldsNoTestLibrary() throws IOException {
    try (ZipFile jar = new ZipFile(TARGET.resolve("retry-census.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("picocli/CommandLine.class")
          .noneMatch(name -> name.startsWith("org/junit/"));
    }
  }

  @Test
  void bashCompletesCommandsAndValues() throws Exception {
    String script =
        """
        source "$0"
        COMP_WORDS=(retry-census "$@") COMP_CWORD=$# COMP_LINE="retry-census $*"
        _complete_retry-census 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    List<String> bash =
        List.of("bash", "-c", script, home.resolve("completion/retry-census.bash").toString());

    assertThat(output(0, bash, "che")).isEqualTo("check\n");
    assertThat(output(0, bash, "check", "--format", "sa")).isEqualTo("sarif\n");
  }

  @Test
  void sarifNamesTheVersion() throws Exception {
    assertThat(
            output(
                0, List.of(home.resolve("bin/retry-census").toString()), "check", "--format=sarif"))
        .contains("\"semanticVersion\": \"" + VERSION + "\"");
  }

  @Test
  void theNoticesStandUnderTheirOwners() throws Exception {
    String notices = Files.readString(home.resolve("THIRD-PARTY.txt"));
    assertThat(notices)
        .contains("==== jmustache-", "Michael Bayne", "==== jackson-core-", "Apache License");
    try (ZipFile jar = new ZipFile(home.resolve("lib/retry-census.jar").toFile())) {
      assertThat(jar.getEntry("META-INF/LICENSE")).isNull();
      assertThat(jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")))
          .hasBinaryContent(Files.readAllBytes(home.resolve("THIRD-PARTY.txt")));
    }
  }
}
