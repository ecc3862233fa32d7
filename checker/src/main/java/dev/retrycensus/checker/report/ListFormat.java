package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Use;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.SiteId;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal: the ways to print the inventory. In JSON and CSV, none is ever taken away. */
public enum ListFormat implements Labelled {
  TEXT,
  JSON,
  CSV;

  private static final List<String> COLUMNS =
      List.of(
          "root",
          "path",
          "line",
          "id",
          "family",
          "form",
          "standing",
          "firstWaitMs",
          "longestWaitMs",
          "attempts",
          "totalWaitMs",
          "jitter",
          "cautions",
          "expression",
          "advice",
          "role",
          "partOf",
          "uses",
          "operation",
          "retriesOn",
          Layering.CALLS,
          Layering.ATTEMPT_TIMEOUT,
          Layering.DEADLINE,
          Layering.ELAPSED);

  /** A spreadsheet runs a cell that starts with one of these as a formula. */
  private static final String FORMULA_STARTS = "=+-@";

  /** Leaves {@code out} open. */
  public void write(List<Listing> rows, List<Sight> sights, Writer out) throws IOException {
    switch (this) {
      case TEXT -> ListText.write(rows, sights, out);
      case JSON -> json(rows, out);
      case CSV -> csv(rows, out);
    }
    out.flush();
  }

  private static void json(List<Listing> rows, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeArrayFieldStart("sites");
      for (Listing row : rows) {
        write(row, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  static void write(Listing row, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("root", row.root());
    ScanJson.fields(row.site(), json);
    involvement(row.role(), row.partOf(), row.uses(), json);
    json.writeStringField("standing", row.standing().label());
    BehaviourJson.write(row.behaviour(), json);
    json.writeArrayFieldStart("overLimits");
    for (String limit : row.overLimits()) {
      json.writeString(limit);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void csv(List<Listing> rows, Writer out) throws IOException {
    record(COLUMNS, out);
    for (Listing row : rows) {
      Site site = row.site();
      Schedule schedule = row.behaviour().schedule().orElse(Schedule.unknown(""));
      List<String> cells =
          new ArrayList<>(
              List.of(
                  row.root(),
                  site.path(),
                  String.valueOf(site.line()),
                  site.id().toString(),
                  site.family().label(),
                  site.form(),
                  row.standing().label()));
      schedule.figures().forEach(figure -> cells.add(figure.plain()));
      cells.addAll(
          List.of(
              Objects.toString(schedule.jitter(), ""),
              cautions(row),
              site.expression(),
              row.behaviour().schedule().isPresent()
                  ? ""
                  : ScheduleText.summary(row.behaviour()).orElse(""),
              row.role().label(),
              row.partOf().stream().map(SiteId::toString).collect(Collectors.joining(" ")),
              row.uses().stream()
                  .map(use -> use.path() + ":" + use.line())
                  .collect(Collectors.joining(" ")),
              Objects.toString(row.behaviour().operation().name(), ""),
              String.join(
                  " ",
                  Objects.requireNonNullElse(row.behaviour().operation().retriesOn(), List.of()))));
      Layering layering = row.behaviour().layering();
      Stream.of(
              layering.calls(),
              layering.timeouts().attemptMs(),
              layering.timeouts().deadlineMs(),
              layering.elapsedMs())
          .map(Figure::plain)
          .forEach(cells::add);
      record(cells, out);
    }
  }

  private static void record(List<String> cells, Writer out) throws IOException {
    out.write(cells.stream().map(ListFormat::cell).collect(Collectors.joining(",", "", "\r\n")));
  }

  /** Always quoted, since some spreadsheets also split at a semicolon. */
  private static String cell(String value) {
    String text = Text.printable(value);
    boolean looksLikeFormula =
        !text.isBlank() && FORMULA_STARTS.indexOf(text.strip().charAt(0)) >= 0;
    return '"' + (looksLikeFormula ? "'" : "") + text.replace("\"", "\"\"") + '"';
  }

  static String cautions(Listing row) {
    return row.behaviour().cautions().stream()
        .map(caution -> caution.kind().label())
        .distinct()
        .collect(Collectors.joining(", "));
  }

  static void involvement(Role role, List<SiteId> partOf, List<Use> uses, JsonGenerator json)
      throws IOException {
    json.writeStringField("role", role.label());
    BehaviourJson.texts("partOf", partOf.stream().map(SiteId::toString).toList(), json);
    json.writeArrayFieldStart("uses");
    for (Use use : uses) {
      json.writeStartObject();
      json.writeStringField("path", use.path());
      json.writeNumberField("line", use.line());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
