package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.words.Units;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A site's schedule, cautions and advice, as keys of the object that is being written. */
final class BehaviourJson {
  private BehaviourJson() {}

  static void write(Behaviour behaviour, JsonGenerator json) throws IOException {
    if (behaviour.schedule().isPresent()) {
      json.writeObjectFieldStart("schedule");
      json.writeStringField("operation", behaviour.operation().name());
      texts("retriesOn", behaviour.operation().retriesOn(), json);
      Layering layering = behaviour.layering();
      fields(behaviour.schedule().get(), layering.atLeast(), json);
      figure(Layering.CALLS, layering.calls(), json);
      texts("layers", layering.layers().stream().map(Layering.Layer::id).toList(), json);
      figure(Layering.ATTEMPT_TIMEOUT, layering.timeouts().attemptMs(), json);
      figure(Layering.DEADLINE, layering.timeouts().deadlineMs(), json);
      figure(Layering.ELAPSED, layering.elapsedMs(), json);
      json.writeEndObject();
    } else {
      json.writeNullField("schedule");
    }
    json.writeArrayFieldStart("cautions");
    for (Caution caution : behaviour.cautions()) {
      json.writeStartObject();
      json.writeStringField("kind", caution.kind().label());
      placed(caution.text(), caution.path(), caution.line(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    advice(behaviour.advice().orElse(null), json);
    if (behaviour.written().isPresent()) {
      json.writeObjectFieldStart("written");
      json.writeObjectField("valid", behaviour.written().get().valid());
      json.writeStringField("text", behaviour.written().get().text());
      json.writeEndObject();
    }
  }

  private static void advice(@Nullable Advice advice, JsonGenerator json) throws IOException {
    if (advice == null) {
      json.writeNullField("advice");
      return;
    }
    json.writeArrayFieldStart("advice");
    for (Advice.Row row : advice.rows()) {
      json.writeStartObject();
      json.writeStringField("probe", row.probe().label());
      json.writeStringField("outcome", row.outcome().label());
      figure("waitMs", row.waitMs() == null ? Figure.UNKNOWN : Figure.of(row.waitMs()), json);
      figure(
          "modelMs",
          row.probe().modelWait().map(wait -> Figure.of(Units.millis(wait))).orElse(Figure.UNKNOWN),
          json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void fields(Schedule schedule, Map<String, Double> ofLayers, JsonGenerator json)
      throws IOException {
    figure("firstWaitMs", schedule.firstWaitMs(), json);
    figure("longestWaitMs", schedule.longestWaitMs(), json);
    figure("attempts", schedule.attempts(), json);
    figure("totalWaitMs", schedule.totalWaitMs(), json);
    json.writeObjectField("jitter", schedule.jitter());
    json.writeObjectFieldStart("atLeast");
    for (Map.Entry<Schedule.Key, Double> reached : schedule.atLeast().entrySet()) {
      figure(reached.getKey().label(), Figure.of(reached.getValue()), json);
    }
    for (Map.Entry<String, Double> sure : ofLayers.entrySet()) {
      figure(sure.getKey(), Figure.of(sure.getValue()), json);
    }
    json.writeEndObject();
    json.writeObjectFieldStart("formula");
    for (Map.Entry<Schedule.Key, String> formula : schedule.formula().entrySet()) {
      json.writeStringField(formula.getKey().label(), formula.getValue());
    }
    json.writeEndObject();
    json.writeArrayFieldStart("restsOn");
    for (Schedule.Input input : schedule.restsOn()) {
      json.writeStartObject();
      placed(input.text(), input.path(), input.line(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    texts("lacks", schedule.lacks(), json);
    json.writeArrayFieldStart("cases");
    for (Schedule.Case one : schedule.cases()) {
      json.writeStartObject();
      json.writeStringField("name", one.name());
      fields(one.schedule(), Map.of(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void figure(String name, Figure figure, JsonGenerator json) throws IOException {
    json.writeFieldName(name);
    if (figure instanceof Figure.Known) {
      json.writeNumber(figure.plain());
    } else {
      json.writeString(figure.isUnknown() ? null : figure.plain());
    }
  }

  private static void placed(String text, String path, int line, JsonGenerator json)
      throws IOException {
    json.writeStringField("text", text);
    json.writeStringField("path", path);
    json.writeNumberField("line", line);
  }

  static void texts(String name, @Nullable List<String> texts, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    if (texts == null) {
      json.writeNull();
    } else {
      json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
  }
}
