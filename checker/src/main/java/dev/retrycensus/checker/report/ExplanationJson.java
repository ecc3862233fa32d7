package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Grounds;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** Internal: an explanation for programs. Keys may be added; none is ever taken away. */
public final class ExplanationJson {
  private final JsonGenerator json;

  private interface Part<T> {
    void write(T item) throws IOException;
  }

  private ExplanationJson(JsonGenerator json) {
    this.json = json;
  }

  /** Leaves {@code out} open. */
  public static void write(Explanation explanation, List<ClassifyOffer.Offer> offers, Writer out)
      throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      new ExplanationJson(json).explanation(explanation, offers);
    }
    out.write('\n');
  }

  private void explanation(Explanation explanation, List<ClassifyOffer.Offer> offers)
      throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", 1);
    json.writeFieldName("site");
    ScanJson.write(explanation.site(), json);
    ListFormat.involvement(
        explanation.involved().role(),
        explanation.involved().partOf().stream().map(Site::id).toList(),
        explanation.involved().uses(),
        json);
    objects(
        "context",
        explanation.context(),
        line -> {
          json.writeNumberField("line", line.number());
          json.writeStringField("text", line.text());
        });
    BehaviourJson.write(explanation.code().behaviour(), json);
    strings("proposed", Grounds.of(explanation));
    objects("facts", explanation.facts(), this::fact);
    json.writeObjectFieldStart("lifetime");
    json.writeStringField("suggestion", explanation.lifetime().map(Lifetime::label).orElse(null));
    json.writeStringField("reason", explanation.suggestion().reason());
    json.writeEndObject();
    objects("candidates", explanation.candidates(), candidate -> candidate(candidate, explanation));
    json.writeFieldName("forecast");
    if (explanation.code().forecast().isPresent()) {
      forecast(explanation.code().forecast().get());
    } else {
      json.writeNull();
    }
    objects("tests", explanation.tests(), this::citation);
    objects(
        "commands",
        offers,
        offer -> {
          json.writeStringField("condition", offer.condition());
          json.writeStringField("command", offer.command());
        });
    json.writeEndObject();
  }

  private void fact(Fact fact) throws IOException {
    json.writeStringField("topic", fact.topic().label());
    json.writeStringField("text", fact.text());
    json.writeStringField("path", fact.path());
    json.writeNumberField("line", fact.line());
    json.writeStringField("code", fact.code());
  }

  private void candidate(CandidateBound candidate, Explanation explanation) throws IOException {
    json.writeNumberField("number", explanation.numberOf(candidate));
    json.writeStringField("carrier", candidate.carrier().label());
    json.writeStringField("reason", candidate.reason());
    json.writeStringField("when", candidate.when());
    json.writeBooleanField("byNameAlone", candidate.byNameAlone());
    objects("witnesses", candidate.citations(), this::citation);
    objects(
        "constants",
        candidate.constants(),
        constant -> {
          json.writeStringField("name", constant.name());
          json.writeStringField("value", constant.value());
          citation(constant.declaration());
        });
  }

  private void citation(Citation citation) throws IOException {
    Witness witness = citation.witness();
    json.writeStringField("ref", witness.ref());
    if (witness.code() != null) {
      json.writeStringField("code", witness.code());
    }
    if (witness.count() > 0) {
      json.writeNumberField("count", witness.count());
    }
    json.writeNumberField("line", citation.line());
  }

  private void forecast(Forecast forecast) throws IOException {
    json.writeStartObject();
    json.writeStringField("counter", forecast.counter());
    json.writeStringField(
        "unit", forecast.unit().map(unit -> unit.name().toLowerCase(Locale.ROOT)).orElse(null));
    strings("inputs", forecast.inputs());
    objects(
        "points",
        forecast.points(),
        point -> {
          json.writeNumberField("attempt", point.attempt());
          number("delay", point.delay());
          number("raw", point.raw());
          json.writeStringField("text", forecast.format(point.delay()));
        });
    json.writeFieldName("capReachedAt");
    if (forecast.capReachedAt().isPresent()) {
      json.writeNumber(forecast.capReachedAt().getAsInt());
    } else {
      json.writeNull();
    }
    objects(
        "overflows",
        forecast.overflows(),
        overflow -> {
          json.writeStringField("kind", overflow.kind().label());
          json.writeNumberField("attempt", overflow.attempt());
          json.writeStringField("detail", overflow.detail());
        });
    strings("unevaluated", forecast.unevaluated());
    json.writeEndObject();
  }

  /** Jackson writes an infinite one as a string, so that the output stays JSON. */
  private void number(String name, Number value) throws IOException {
    if (value instanceof Long whole) {
      json.writeNumberField(name, whole);
    } else {
      json.writeNumberField(name, value.doubleValue());
    }
  }

  private void strings(String name, List<String> texts) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  private <T> void objects(String name, List<T> items, Part<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
