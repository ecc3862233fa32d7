package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** GitLab Code Quality. GitLab shows one finding for each fingerprint. */
final class GitLabReport {
  private GitLabReport() {}

  static void write(List<Annotation> annotations, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartArray();
      for (Annotation annotation : annotations) {
        write(annotation, json);
      }
      json.writeEndArray();
    }
    out.write('\n');
  }

  private static void write(Annotation annotation, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("description", annotation.headline());
    json.writeStringField("check_name", "retry-census/" + annotation.rule());
    json.writeStringField("fingerprint", annotation.fingerprint());
    json.writeStringField("severity", "major");
    json.writeObjectFieldStart("location");
    json.writeStringField("path", annotation.place().path());
    json.writeObjectFieldStart("lines");
    json.writeNumberField("begin", annotation.place().line());
    json.writeNumberField("end", annotation.place().endLine());
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndObject();
  }
}
