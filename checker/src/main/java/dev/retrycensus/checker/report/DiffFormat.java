package dev.retrycensus.checker.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.source.Base;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Internal: the ways to print a diff. In JSON, no key is ever taken away. */
public enum DiffFormat implements Labelled {
  TEXT,
  MARKDOWN,
  JSON;

  private static final String NOTHING = "No retry changed.\n";

  /** GitHub takes 65,536 characters in a comment. The rest is for what a bot puts around it. */
  private static final int MOST_BYTES = 60_000;

  /** Leaves {@code out} open. */
  public void write(Base base, List<Change> changes, Sight sight, Writer out) throws IOException {
    String read = Text.printable(ListText.whatWasRead(sight));
    switch (this) {
      case TEXT -> out.write((changes.isEmpty() ? NOTHING : text(changes)) + read + "\n");
      case MARKDOWN ->
          out.write((changes.isEmpty() ? NOTHING : markdown(changes)) + "\n" + code(read) + "\n");
      case JSON -> json(base, changes, out);
    }
    if (this != JSON && base instanceof Base.Commit commit) {
      out.write(
          this == TEXT
              ? comparedWith(commit, Text::printable)
              : "\n" + comparedWith(commit, DiffFormat::code));
    }
    out.flush();
  }

  private static String comparedWith(Base.Commit commit, UnaryOperator<String> quote) {
    String name = quote.apply(commit.name());
    String which =
        commit.isMergeBase()
            ? ", the merge base of " + name + " and HEAD"
            : commit.id().startsWith(commit.name()) ? "" : ", which is " + name;
    return "Compared with " + quote.apply(commit.id().substring(0, 12)) + which + ".\n";
  }

  private static String text(List<Change> changes) {
    StringBuilder text = new StringBuilder();
    for (Change change : changes) {
      Site site = change.latest().site();
      text.append(
              Text.printable(
                  place(site)
                      + ": "
                      + change.type().label()
                      + ": "
                      + site.symbol()
                      + ": "
                      + String.join("; ", facts(change))))
          .append('\n');
    }
    return text + totals(changes) + ".\n";
  }

  private static String markdown(List<Change> changes) {
    StringBuilder text = new StringBuilder("### " + totals(changes) + "\n\n");
    int bytes = 0;
    for (int shown = 0; shown < changes.size(); shown++) {
      Change change = changes.get(shown);
      Site site = change.latest().site();
      String item =
          "- **"
              + change.type().label()
              + "** "
              + code(site.symbol())
              + " in "
              + code(place(site))
              + "\n"
              + facts(change).stream()
                  .map(fact -> "  - " + code(fact) + "\n")
                  .collect(Collectors.joining());
      bytes += item.getBytes(UTF_8).length;
      if (bytes > MOST_BYTES) {
        return text + "\nAnd " + (changes.size() - shown) + " more, which the text format lists.\n";
      }
      text.append(item);
    }
    return text.toString();
  }

  private static void json(Base base, List<Change> changes, Writer out) throws IOException {
    try (JsonGenerator json = JsonOutput.to(out)) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeStringField("baseCommit", base instanceof Base.Commit commit ? commit.id() : null);
      json.writeArrayFieldStart("changes");
      for (Change change : changes) {
        json.writeStartObject();
        json.writeStringField("change", change.type().label());
        side("before", change.before(), json);
        side("after", change.after(), json);
        json.writeStringField("message", String.join("; ", facts(change)));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private static void side(String name, @Nullable Listing row, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    if (row == null) {
      json.writeNull();
    } else {
      ListFormat.write(row, json);
    }
  }

  private static List<String> facts(Change change) {
    Listing row = change.latest();
    List<String> facts =
        new ArrayList<>(
            switch (change.type()) {
              case CHANGED -> change.facts();
              case MOVED ->
                  List.of(
                      "from "
                          + Objects.requireNonNull(change.before()).site().symbol()
                          + " in "
                          + place(change.before().site()));
              case ADDED, REMOVED ->
                  List.of(
                      ScheduleText.summary(row.site(), row.behaviour())
                          .orElse(row.site().expression()));
            });
    if (change.type() == Change.Type.ADDED) {
      row.behaviour()
          .cautions()
          .forEach(
              caution -> facts.add("caution " + caution.kind().label() + ": " + caution.text()));
    }
    if (change.after() != null && !row.overLimits().isEmpty()) {
      facts.add("over the limit: " + String.join(", ", row.overLimits()));
    }
    return facts;
  }

  private static String totals(List<Change> changes) {
    return "Retries: "
        + changes.stream()
            .collect(Collectors.groupingBy(Change::type, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(count -> count.getValue() + " " + count.getKey().label())
            .collect(Collectors.joining(", "));
  }

  private static String place(Site site) {
    return site.path() + ":" + site.line();
  }

  /** In a code span, nothing is markup, a link or a mention. */
  private static String code(String text) {
    String line = Text.printable(text);
    String fence = "`";
    while (line.contains(fence)) {
      fence += "`";
    }
    String padding = fence.length() > 1 ? " " : "";
    return fence + padding + line + padding + fence;
  }
}
