package dev.retrycensus.conformance.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest {
  static String serve(TraceModel model, String line) throws IOException {
    StringWriter out = new StringWriter();
    boolean wellFormed =
        model.serve(new BufferedReader(new StringReader(line + "\n")), new PrintWriter(out));
    assertThat(wellFormed).isEqualTo(out.toString().startsWith("["));
    return out.toString().strip();
  }

  @ParameterizedTest
  @CsvSource({"RETRY_AFTER, 8", "DEADLINE, 11", "REPLAY, 10"})
  void theModelGivesTheAnswersWrittenBesideTheReferenceTraces(TraceModel model, int count)
      throws IOException {
    assertThat(ReferenceTrace.of(model)).hasSize(count);
    for (ReferenceTrace reference : ReferenceTrace.of(model)) {
      assertThat(serve(model, Json.writeTrace(reference.events())))
          .as(reference.name())
          .isEqualTo(reference.answers());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [["date",7],["schedule"]] | [7]
      [["delta",99999999999999999999],["schedule"]] | [9223372036854775807]
      [["date",99999999999999999999],["schedule"]] | [31556889864403199]
      [["date",-99999999999999999999],["schedule"]] | [0]
      [["response",0,0,-9,0],["delta",5],["advance",9223372036854775807],["schedule"]] | [0]
      [["response",0,0,9,0],["delta",5],["advance",-9223372036854775808],["schedule"]] | [5]
      [["advance",50],["response",0,0,1,0],["delta",5],["schedule"]] | [5]
      """)
  void edgesOfRetryAfter(String trace, String answers) throws IOException {
    assertThat(serve(TraceModel.RETRY_AFTER, trace)).isEqualTo(answers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RETRY_AFTER | ''                           | a trace must be a JSON array of events
      RETRY_AFTER | {}                           | a trace must be a JSON array of events
      RETRY_AFTER | [[                           | not valid JSON at column 3
      RETRY_AFTER | [] []                        | not valid JSON at column
      RETRY_AFTER | ["schedule"]                 | event 1 must be an array that starts with a name
      RETRY_AFTER | [["schedule"],["nap"]]       | event 2 (nap): unknown event; this model has advance, date, delta, response, schedule
      RETRY_AFTER | [["delta"]]                  | event 1 (delta): has 0 argument(s), but takes 1
      RETRY_AFTER | [["delta",-1]]               | event 1 (delta): argument 1 must be zero or more, but is -1
      RETRY_AFTER | [["delta",1.5]]              | event 1 (delta): argument 1 must be a whole number, but is 1.5
      RETRY_AFTER | [["response",1,0,0,null]]    | event 1 (response): argument 4 must be a whole number, but is null
      DEADLINE    | [["outcome"]]                | event 1 (outcome): needs an earlier "start"
      DEADLINE    | [["start",1,1,null,"1e999"]] | event 1 (start): argument 4 must be a decimal in a string
      REPLAY      | [["decide","GET","","",null]] | event 1 (decide): needs an earlier "attempt"
      REPLAY      | [["honours-key",1]]          | event 1 (honours-key): argument 1 must be true or false, but is 1
      REPLAY      | [["attempt","GET","","",null,"lost"]] | event 1 (attempt): argument 5 must be one of not-dispatched, not-observed, received, unknown
      """)
  void aMalformedLineIsAnsweredWithItsCause(TraceModel model, String line, String cause)
      throws IOException {
    assertThat(Json.read(serve(model, line)).path("error").asText()).startsWith("line 1: " + cause);
  }

  @Test
  void deepNestingIsMalformedAndNoCrash() throws IOException {
    assertThat(serve(TraceModel.RETRY_AFTER, "[".repeat(100_000))).contains("not valid JSON");
  }
}
