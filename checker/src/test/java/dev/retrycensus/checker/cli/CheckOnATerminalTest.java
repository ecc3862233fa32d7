package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.report.Format;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckOnATerminalTest {
  private static final Map<String, String> XTERM = Map.of("TERM", "xterm");
  private static final String COLOUR = "\033\\[[0-9;]+m";

  private Project shop;

  @BeforeEach
  void addASiteThatWouldSteerATerminal(@TempDir Path root) {
    shop =
        Project.example(root)
            .write(
                SHOP + "\033[2JMailer.java",
                "class Mailer { void pause() { delayMs *= f(\"\033]0;x\007\2332J\u202e\"); } }");
  }

  private String output(boolean interactive, Map<String, String> environment, String... arguments) {
    StringWriter out = new StringWriter();
    PrintWriter both = new PrintWriter(out);
    Main.run(
        arguments,
        new Terminal(
            InputStream.nullInputStream(),
            both,
            both,
            shop.root(),
            environment,
            Clock.systemUTC(),
            interactive));
    return out.toString();
  }

  @Test
  void colourChangesNoWord() {
    String coloured = output(true, XTERM, "check");

    assertThat(coloured).contains("\033[1;31munclassified:\033[0m");
    assertThat(coloured.replaceAll(COLOUR, "")).isEqualTo(output(false, XTERM, "check"));
  }

  @Test
  void onlyATerminalThatWantsColourGetsIt() {
    assertThat(output(false, XTERM, "check")).doesNotContain("\033");
    assertThat(output(true, Map.of("TERM", "xterm", "NO_COLOR", "1"), "check"))
        .doesNotContain("\033");
    assertThat(output(true, Map.of("TERM", "dumb"), "check")).doesNotContain("\033");
  }

  @Test
  void aFileIsNeverColoured() {
    assertThat(output(true, XTERM, "check", "--output=report.txt")).containsPattern(COLOUR);
    assertThat(shop.read("report.txt")).contains("Failed").doesNotContain("\033");
  }

  @ParameterizedTest
  @EnumSource
  void noControlCharacterOfTheSourceGetsThrough(Format format) {
    assertThat(output(false, XTERM, "check", "--format=" + format))
        .contains("Mailer.java", "delayMs")
        .doesNotContain("\033", "\007", "\233", "\u202e");
  }

  @Test
  void likelyRetriesComeFirst() {
    shop.write(
        SHOP + "\0011.java", "class Curve { double at(double t) { return Math.pow(t, 3); } }");

    assertThat(output(false, XTERM, "check")).containsSubsequence("delayMs *=", "Math.pow(t, 3)");
  }
}
