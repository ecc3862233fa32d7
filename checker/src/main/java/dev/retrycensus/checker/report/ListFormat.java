package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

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
          "advice");

  /** A spreadsheet runs a cell that starts with one of these as a formula. */
  private static final String FORMULA_STARTS = "=+-@";

  /** Leaves {@code out} open. */
  public void write(List<Listing> rows, Writer out) throws IOException {
    switch (this) {
      case TEXT -> text(rows, out);
      case JSON -> json(rows, out);
      case CSV -> csv(rows, out);
    }
    out.flush();
  }

  private static void text(List<Listing> rows, Writer out) throws IOException {
    for (Listing row : rows) {
      Site site = row.site();
      String folder = row.root().equals(".") ? "" : row.root() + "/";
      String does = ScheduleText.summary(site, row.behaviour()).orElse(site.form());
      String cautions = cautions(row).isEmpty() ? "" : "; take care: " + cautions(row);
      out.write(
          Text.printable(
                  "%s%s:%s: %s (%s): %s%s"
                      .formatted(
                          folder,
                          site.path(),
                          site.line(),
                          site.family().label(),
                          row.standing().label(),
                          does,
                          cautions
                              + (row.overLimits().isEmpty()
                                  ? ""
                                  : "; over the limit: " + String.join(", ", row.overLimits()))))
              + "\n");
    }
    long warned = rows.stream().filter(row -> !row.behaviour().cautions().isEmpty()).count();
    out.write(Text.count(rows.size(), "site") + ", " + warned + " with a caution.\n");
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
                  : ScheduleText.summary(row.behaviour()).orElse("")));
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

  private static String cautions(Listing row) {
    return row.behaviour().cautions().stream()
        .map(caution -> caution.kind().label())
        .distinct()
        .collect(Collectors.joining(", "));
  }
}
