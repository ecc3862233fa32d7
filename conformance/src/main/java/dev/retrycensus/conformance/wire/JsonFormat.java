package dev.retrycensus.conformance.wire;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.retrycensus.conformance.internal.Labels;

/** The report for programs. Its fields are stored data: add to them, and change none. */
final class JsonFormat {
  private JsonFormat() {}

  static String of(WireReport report) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("version", 1);
    root.put("method", report.settings().method().name());
    root.put("level", report.settings().gate().toString());
    root.put("verdict", report.verdict().toString());
    ArrayNode scenarios = root.putArray("scenarios");
    report.results().forEach(result -> write(result, scenarios.addObject()));
    return root.toPrettyString() + "\n";
  }

  private static void write(ScenarioResult result, ObjectNode json) {
    Recording run = result.recording();
    json.put("name", result.name());
    json.put("verdict", result.verdict().toString());
    json.put("level", result.level().toString());
    json.put("section", result.section().orElse(null));
    json.put("attempts", result.attempts());
    json.put("expected", result.expected());
    json.put("seen", result.seen());
    json.putObject("client")
        .put("ending", Labels.of(run.ending().kind()))
        .put("report", run.ending().report());
    ArrayNode requests = json.putArray("requests");
    for (Attempt attempt : run.attempts()) {
      requests
          .addObject()
          .put("atMillis", run.sinceFirst(attempt.at()).toMillis())
          .put("method", attempt.request().method())
          .put("reusedConnection", attempt.reused())
          .put("bodyBytes", attempt.bodyBytes())
          .put("bodySha256", attempt.request().payload())
          .put("idempotencyKey", attempt.request().key().orElse(null));
    }
  }
}
