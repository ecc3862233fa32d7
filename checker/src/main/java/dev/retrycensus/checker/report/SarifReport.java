package dev.retrycensus.checker.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Annotation.Place;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * SARIF 2.1.0. Only findings are results: GitHub ignores suppressions, and would show a classified
 * site as an alert.
 */
final class SarifReport {
  private static final List<Finding.Type> RULES = List.of(Finding.Type.values());

  /** GitHub refuses a run with more. A verdict has its least likely retries last. */
  private static final int MOST_RESULTS = 25_000;

  private final JsonGenerator json;

  private final String level;
  private final Path repository;
  private final Map<String, List<String>> lineHashes = new HashMap<>();

  private SarifReport(JsonGenerator json, String level, Path repository) {
    this.json = json;
    this.level = level;
    this.repository = repository;
  }

  static void write(Verdict verdict, Path root, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartObject();
      json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json.writeStringField("version", "2.1.0");
      json.writeArrayFieldStart("runs");
      new SarifReport(json, verdict.warnsOnly() ? "warning" : "error", Annotations.top(root))
          .run(Annotations.of(verdict, root));
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private void run(List<Annotation> annotations) throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart("tool");
    driver();
    json.writeEndObject();
    json.writeStringField("columnKind", "utf16CodeUnits");
    int shown = Math.min(annotations.size(), MOST_RESULTS);
    if (shown < annotations.size()) {
      leftOut(annotations.subList(shown, annotations.size()));
    }
    json.writeArrayFieldStart("results");
    for (Annotation annotation : annotations.subList(0, shown)) {
      result(annotation);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void leftOut(List<Annotation> rest) throws IOException {
    Map<String, Integer> counts = new TreeMap<>();
    rest.forEach(annotation -> counts.merge(annotation.rule(), 1, Integer::sum));
    json.writeArrayFieldStart("invocations");
    json.writeStartObject();
    json.writeBooleanField("executionSuccessful", true);
    json.writeArrayFieldStart("toolExecutionNotifications");
    json.writeStartObject();
    json.writeStringField("level", "warning");
    text(
        "message",
        "GitHub takes "
            + MOST_RESULTS
            + " results, so these findings are left out: "
            + counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "))
            + ". The formats text and json have them all.");
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void driver() throws IOException {
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "retry-census");
    String version = SarifReport.class.getPackage().getImplementationVersion();
    if (version != null) {
      json.writeStringField("semanticVersion", version);
    }
    json.writeArrayFieldStart("rules");
    for (Finding.Type type : RULES) {
      rule(type);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void rule(Finding.Type type) throws IOException {
    RuleText rule = RuleText.of(type);
    json.writeStartObject();
    json.writeStringField("id", type.label());
    text("shortDescription", rule.title());
    text("fullDescription", rule.meaning());
    json.writeObjectFieldStart("help");
    json.writeStringField("text", rule.help());
    json.writeStringField("markdown", rule.help());
    json.writeEndObject();
    json.writeObjectFieldStart("defaultConfiguration");
    json.writeStringField("level", "error");
    json.writeEndObject();
    json.writeEndObject();
  }

  private void result(Annotation annotation) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", annotation.rule());
    json.writeNumberField("ruleIndex", RULES.indexOf(annotation.finding().type()));
    json.writeStringField("level", level);
    text("message", annotation.details());
    locations("locations", annotation.place());
    if (annotation.site() != null) {
      locations("relatedLocations", annotation.site());
    }
    json.writeObjectFieldStart("partialFingerprints");
    Place place = annotation.place();
    List<String> hashes = lineHashes.computeIfAbsent(place.path(), this::hashesOf);
    if (place.line() <= hashes.size()) {
      json.writeStringField("primaryLocationLineHash", hashes.get(place.line() - 1));
    }
    json.writeStringField("retryCensusFinding/v1", annotation.fingerprint());
    json.writeEndObject();
    json.writeObjectFieldStart("properties");
    json.writeStringField("siteId", annotation.finding().id());
    json.writeEndObject();
    json.writeEndObject();
  }

  private List<String> hashesOf(String path) {
    try {
      return LineHashes.of(repository.resolve(path));
    } catch (InvalidPathException notInThisLocale) {
      return List.of();
    }
  }

  private void locations(String name, Place place) throws IOException {
    json.writeArrayFieldStart(name);
    json.writeStartObject();
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uri(place.path()));
    json.writeEndObject();
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", place.line());
    json.writeNumberField("startColumn", place.column());
    json.writeNumberField("endLine", place.endLine());
    json.writeNumberField("endColumn", place.endColumn() + 1); // SARIF's is exclusive.
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndArray();
  }

  /** In a SARIF message, {@code {0}} is a placeholder and {@code [text](target)} a link. */
  private void text(String name, String text) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeStringField("text", text.replace("{", "{{").replace("}", "}}").replace("](", "\\]("));
    json.writeEndObject();
  }

  private static String uri(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
