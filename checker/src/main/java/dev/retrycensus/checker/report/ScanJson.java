package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.SetAside;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.LeftOut;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.Writer;

/** Internal: a census for programs. Keys may be added; none is ever taken away. */
public final class ScanJson {
  private ScanJson() {}

  public static void write(Census census, boolean withSetAside, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeArrayFieldStart("sites");
      for (Site site : census.sites()) {
        write(site, json);
      }
      json.writeEndArray();
      if (withSetAside) {
        json.writeArrayFieldStart("setAside");
        for (SetAside aside : census.setAside()) {
          write(aside, json);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("leftOut");
        for (LeftOut left : census.coverage().leftOut()) {
          json.writeStartObject();
          json.writeStringField("folder", left.folder());
          json.writeStringField("reason", left.reason().label());
          json.writeNumberField("files", left.files());
          json.writeEndObject();
        }
        json.writeEndArray();
      }
      json.writeObjectFieldStart("summary");
      json.writeNumberField("sites", census.sites().size());
      JsonOutput.coverage(census.coverage(), json);
      json.writeEndObject();
      json.writeEndObject();
    }
    out.write('\n');
  }

  static void write(Site site, JsonGenerator json) throws IOException {
    json.writeStartObject();
    fields(site, json);
    json.writeEndObject();
  }

  static void fields(Site site, JsonGenerator json) throws IOException {
    json.writeStringField("id", site.id().toString());
    place(site.path(), site.line(), site.column(), site.symbol(), json);
    construct(site.family(), site.form(), site.expression(), json);
  }

  private static void write(SetAside aside, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", aside.rule());
    place(aside.path(), aside.line(), aside.column(), aside.symbol(), json);
    construct(aside.family(), aside.form(), aside.expression(), json);
    json.writeEndObject();
  }

  private static void place(String path, int line, int column, String symbol, JsonGenerator json)
      throws IOException {
    json.writeStringField("path", path);
    json.writeNumberField("line", line);
    json.writeNumberField("column", column);
    json.writeStringField("symbol", symbol);
  }

  private static void construct(Family family, String form, String expression, JsonGenerator json)
      throws IOException {
    json.writeStringField("family", family.label());
    json.writeStringField("form", form);
    json.writeStringField("expression", expression);
  }
}
