package dev.retrycensus.conformance.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.conformance.trace.TraceVerdict.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "uses sh")
class CommandTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);
  private static final TraceKit KIT = new TraceKit(TraceModel.RETRY_AFTER, 1, 500);

  @TempDir Path directory;

  private TraceVerdict judge(PlainRetryAfter.Fault fault) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return KIT.judge(
        List.of(
            java,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            PlainRetryAfter.class.getName(),
            fault.name()),
        directory,
        AMPLE);
  }

  private TraceVerdict judge(String script, Duration timeout) throws Exception {
    return KIT.judge(List.of("sh", "-c", script), directory, timeout);
  }

  @Test
  void aRightCommandPasses() throws Exception {
    assertThat(judge(PlainRetryAfter.Fault.NONE))
        .isEqualTo(
            new TraceVerdict(
                Kind.PASSED,
                "retry-after: passed 8 reference traces and 500 random traces of seed 1"));
  }

  @Test
  void aWrongCommandGetsAMinimalTrace() throws Exception {
    assertThat(judge(PlainRetryAfter.Fault.IGNORES_AGE).report())
        .contains("[[\"response\",0,1,0,0],[\"date\",1],[\"schedule\"]]");
  }

  @Test
  void silenceIsAHang() throws Exception {
    TraceVerdict verdict = judge("printf '[]'; sleep 600", Duration.ofMillis(200));
    assertThat(verdict.kind()).isEqualTo(Kind.HUNG);
    assertThat(verdict.report()).contains("no answer within 0.2 s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      exit 0                            # CRASHED # exited with code 0 before it answered
      echo '::out of cheese' >&2; exit 3 # CRASHED # | ::out of cheese
      sleep 600 & read line; exit 3     # CRASHED # exited with code 3
      exec >&-; sleep 600               # CRASHED # closed its output
      yes hello                         # GARBLED # printed "hello", which is not valid JSON
      echo '{}'                         # GARBLED # which is no JSON array
      printf '\\033[2J\\n'              # GARBLED # printed "\\u001B[2J"
      cat /dev/zero                     # GARBLED # over 65536 bytes with no newline
      """)
  void aCommandThatBreaksTheProtocolGetsItsOwnVerdict(String script, Kind kind, String words)
      throws Exception {
    TraceVerdict verdict = judge(script, AMPLE);
    assertThat(verdict.report()).contains(words);
    assertThat(verdict.kind()).isEqualTo(kind);
  }

  @Test
  void aMissingProgramIsNoVerdict() {
    assertThatThrownBy(() -> KIT.judge(List.of("./absent"), directory, AMPLE))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("./absent");
  }
}
