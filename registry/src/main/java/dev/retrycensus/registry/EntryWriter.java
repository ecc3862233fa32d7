package dev.retrycensus.registry;

import static dev.retrycensus.registry.Json.Place.NOWHERE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns typed values into JSON, leaving out what is absent or empty. */
final class EntryWriter {
  private final Map<String, Json> members = new LinkedHashMap<>();

  private EntryWriter() {}

  static Json.Obj toJson(Entry entry) {
    Replay replay = entry.replay();
    return new EntryWriter()
        .put("kind", entry.kind())
        .put("expression", entry.expression())
        .put("lifetime", entry.lifetime())
        .list("accepts", entry.accepts(), EntryWriter::scalar)
        .list("bounds", entry.bounds(), EntryWriter::toJson)
        .put("replay", replay == null ? null : toJson(replay))
        .put("reason", entry.reason())
        .put("ticket", entry.ticket())
        .put("until", entry.until())
        .list("witnesses", entry.witnesses(), EntryWriter::toJson)
        .put("note", entry.note())
        .put("waivers", entry.waivers().isEmpty() ? null : toJson(entry.waivers()))
        .map("assumes", entry.assumes())
        .put("reviewed", entry.reviewed() == null ? null : toJson(entry.reviewed()))
        .done();
  }

  static Json toJson(Reviewed reviewed) {
    return new EntryWriter()
        .put("analysis", reviewed.analysis())
        .map("figures", reviewed.figures())
        .list("cautions", reviewed.cautions(), EntryWriter::scalar)
        .map("advice", reviewed.advice())
        .list("retried", reviewed.retried(), EntryWriter::scalar)
        .list("holding", reviewed.holding(), EntryWriter::scalar)
        .list("uses", reviewed.uses(), EntryWriter::scalar)
        .list("covers", reviewed.covers(), EntryWriter::scalar)
        .put("site", reviewed.site())
        .put("form", reviewed.form())
        .put("runs", reviewed.runs())
        .map("slice", reviewed.slice())
        .done();
  }

  private static Json toJson(List<Waiver> waivers) {
    EntryWriter all = new EntryWriter();
    for (Waiver waiver : waivers) {
      String figure = waiver.figure();
      all.put(
          waiver.limit(),
          new EntryWriter()
              .put("figure", figure == null ? null : literalOrText(figure))
              .put("reason", waiver.reason())
              .done());
    }
    return all.done();
  }

  /** A value that is spelled as a number or a truth is written as one. */
  static Json literalOrText(String value) {
    return value.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?|true|false")
        ? new Json.Literal(value, NOWHERE)
        : scalar(value);
  }

  private static Json toJson(Bound bound) {
    return new EntryWriter()
        .put("carrier", bound.carrier())
        .put("when", bound.when())
        .list("witnesses", bound.witnesses(), EntryWriter::toJson)
        .done();
  }

  private static Json toJson(Replay replay) {
    return new EntryWriter()
        .put("basis", replay.basis())
        .list("witnesses", replay.witnesses(), EntryWriter::toJson)
        .done();
  }

  static Json toJson(Witness witness) {
    return new EntryWriter()
        .put("ref", witness.ref())
        .put("code", witness.code())
        .put("count", witness.count() == 0 ? null : witness.count())
        .done();
  }

  static Json toJson(Scope scope) {
    return new EntryWriter()
        .list("families", List.copyOf(scope.families()), EntryWriter::scalar)
        .list("policies", scope.policies(), EntryWriter::scalar)
        .list("sources", scope.sources(), EntryWriter::scalar)
        .list("exclude", scope.exclude(), EntryWriter::toJson)
        .done();
  }

  private static Json toJson(Scope.Exclusion exclusion) {
    return new EntryWriter().put("glob", exclusion.glob()).put("reason", exclusion.reason()).done();
  }

  static Json scalar(Object value) {
    if (value instanceof Integer) {
      return new Json.Literal(value.toString(), NOWHERE);
    }
    return new Json.Text(
        value instanceof Labelled constant ? constant.label() : value.toString(), NOWHERE);
  }

  private EntryWriter put(String key, @Nullable Object value) {
    if (value != null) {
      members.put(key, value instanceof Json json ? json : scalar(value));
    }
    return this;
  }

  private <T> EntryWriter list(String key, List<T> items, Function<T, Json> writer) {
    return items.isEmpty()
        ? this
        : put(key, new Json.Array(items.stream().map(writer).toList(), NOWHERE));
  }

  private EntryWriter map(String key, Map<String, String> values) {
    EntryWriter object = new EntryWriter();
    values.forEach((name, value) -> object.put(name, literalOrText(value)));
    return values.isEmpty() ? this : put(key, object.done());
  }

  private Json.Obj done() {
    return new Json.Obj(members, NOWHERE);
  }
}
