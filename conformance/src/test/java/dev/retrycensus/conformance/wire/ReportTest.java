package dev.retrycensus.conformance.wire;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ReportTest {
  private static final Map<String, ScenarioResult> RESULTS =
      Map.of(
          "pass", post("post-404", "0 gave-up@10"),
          "control", post("control-204", "0 returned@10"),
          "broken-control", post("control-204", "0 crashed@10"),
          "model-fail", post("post-503", "0 5 returned@10"),
          "rfc-fail", post("post-close", "0/k ~250/k returned@260"),
          "silent", post("post-503-ra2", "returned@10"),
          "busy", Take.settle(WireKit.builder(), "zero", "0 lag@8000+7000 cut-off@8000"),
          "paused",
              Take.settle(WireKit.builder(), "zero", "0 3000 returned@3010", "0 5 returned@10"),
          "declined", Take.settle(WireKit.builder(), "zero", "0 gave-up@10"));

  private static ScenarioResult post(String name, String take) {
    return Take.settle(WireKit.builder().method(Method.POST), name, take);
  }

  private static WireReport report(Level gate, String results) {
    return new WireReport(
        Stream.of(results.split(" ")).map(RESULTS::get).toList(),
        WireKit.builder().method(Method.POST).level(gate).build().settings());
  }

  private static Element xml(WireReport report) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(report.junitXml())))
        .getDocumentElement();
  }

  private static String outcome(DynamicTest test) {
    try {
      test.getExecutable().execute();
      return "ok";
    } catch (TestAbortedException e) {
      return "aborted";
    } catch (Throwable e) {
      return "failed";
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      MODEL | pass declined          | PASS         | 0 | 0 | ok aborted ok
      MODEL | pass model-fail silent | FAIL         | 1 | 1 | ok failed failed ok
      MODEL | pass busy              | INCONCLUSIVE | 0 | 1 | ok aborted ok
      MODEL | pass paused            | INCONCLUSIVE | 0 | 1 | ok aborted ok
      MODEL | control declined       | INCONCLUSIVE | 0 | 1 | ok aborted failed
      RFC   | pass model-fail silent | PASS         | 0 | 0 | ok aborted aborted ok
      RFC   | pass rfc-fail          | FAIL         | 1 | 0 | ok failed ok
      RFC   | pass broken-control    | INCONCLUSIVE | 0 | 1 | ok failed ok
      RFC   | model-fail             | INCONCLUSIVE | 0 | 1 | aborted failed
      """)
  void everyFormatFollowsTheGate(
      Level gate, String results, Verdict verdict, String failures, String errors, String tests)
      throws Exception {
    WireReport report = report(gate, results);
    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(xml(report).getAttribute("failures")).isEqualTo(failures);
    assertThat(xml(report).getAttribute("errors")).isEqualTo(errors);
    assertThat(WireTests.of(report).map(ReportTest::outcome).collect(joining(" ")))
        .isEqualTo(tests);
  }

  @Test
  void textShowsTheReceiversRecordBesideTheClientsReport() {
    assertThat(report(Level.MODEL, "pass rfc-fail declined").text())
        .isEqualTo(
            """
            pass         post-404             model     1 request
                receiver: at 0.00 s, 50 bytes, sha256 aaaaaaaaaaaa, no key, new connection
                client:   gave up
            fail         post-close           rfc 9.2.2 the body is recorded, then closed with no answer
                expected: no replay: the model answers "investigate"
                seen:     request 2 is a replay with a key that the receiver is not declared to honour
                receiver: at 0.00 s, 50 bytes, sha256 aaaaaaaaaaaa, key k, new connection
                receiver: at 0.25 s, 50 bytes, sha256 aaaaaaaaaaaa, key k, reused connection
                client:   returned
            not-retried  zero                 model     no second request

            fail: 1 pass, 1 fail, 1 not-retried
            """);
  }

  @Test
  void jsonKeepsItsShape() throws IOException {
    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(report(Level.RFC, "pass").json()))
        .isEqualTo(
            json.readTree(
                """
                {"version": 1, "method": "POST", "level": "rfc", "verdict": "pass", "scenarios": [
                  {"name": "post-404", "verdict": "pass", "level": "model", "section": null, "attempts": 1,
                   "expected": "no replay: the model answers \\"reconcile\\"", "seen": "1 request",
                   "client": {"ending": "gave-up", "report": ""},
                   "requests": [{"atMillis": 0, "method": "POST", "reusedConnection": false, "bodyBytes": 50,
                                 "bodySha256": "%s", "idempotencyKey": null}]}]}
                """
                    .formatted("a".repeat(64))));
  }

  @Test
  void aClientsTextStaysText() throws Exception {
    WireReport report =
        new WireReport(
            List.of(post("post-404", "0/<b>&\u001b[2J\n::error gave-up@10")),
            WireKit.builder().build().settings());
    assertThat(report.text()).contains("key <b>&?[2J ::error,");
    assertThat(xml(report).getTextContent()).contains("key <b>&?[2J ::error,");
  }
}
