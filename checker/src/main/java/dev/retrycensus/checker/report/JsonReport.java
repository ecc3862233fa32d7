package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.LimitTally;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Summary;
import dev.retrycensus.checker.gate.Verdict;
import java.io.IOException;
import java.io.Writer;

/** For programs. Keys may be added; none is ever taken away or given another meaning. */
final class JsonReport {
  private JsonReport() {}

  static void write(Verdict verdict, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeArrayFieldStart("findings");
      for (Finding finding : verdict.findings()) {
        write(finding, json);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("notes");
      for (Note note : verdict.notes()) {
        write(note, json);
      }
      json.writeEndArray();
      json.writeObjectFieldStart("summary");
      json.writeNumberField("findings", verdict.findings().size());
      write(verdict.summary(), json);
      json.writeEndObject();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private static void write(Finding finding, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", finding.type().label());
    json.writeStringField("id", finding.id());
    json.writeStringField("path", finding.path());
    json.writeNumberField("line", finding.line());
    if (finding.column() > 0) {
      json.writeNumberField("column", finding.column());
    }
    if (finding.was() != null) {
      json.writeStringField("was", finding.was());
    }
    json.writeStringField("message", finding.message());
    json.writeStringField("advice", String.join("\n", finding.advice()));
    json.writeEndObject();
  }

  private static void write(Note note, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", note.id());
    json.writeStringField("path", note.path());
    json.writeNumberField("line", note.line());
    json.writeStringField("message", note.message());
    json.writeEndObject();
  }

  private static void write(Summary summary, JsonGenerator json) throws IOException {
    json.writeNumberField("sites", summary.sites());
    json.writeNumberField("classified", summary.classified());
    json.writeNumberField("acceptedRisks", summary.acceptedRisks());
    json.writeNumberField("backlog", summary.backlog());
    json.writeNumberField("unclassified", summary.unclassified());
    JsonOutput.coverage(summary.coverage(), json);
    LimitTally limits = summary.limits();
    if (limits.hasLimits()) {
      json.writeObjectFieldStart("limits");
      json.writeNumberField("over", limits.over());
      json.writeNumberField("waived", limits.waived());
      json.writeNumberField("unknown", limits.unknown());
      json.writeNumberField("backlogOver", limits.backlogOver());
      json.writeNumberField("unclassifiedOver", limits.unclassifiedOver());
      json.writeEndObject();
    }
  }
}
