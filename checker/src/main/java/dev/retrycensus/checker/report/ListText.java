package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inventory for people: one line for each retry, with no line for its parts. */
final class ListText {
  private ListText() {}

  static void write(List<Listing> all, List<Sight> sights, Writer out) throws IOException {
    List<Listing> rows = all.stream().filter(row -> row.role() != Role.PART).toList();
    List<Listing> defaults = rows.stream().filter(ListText::isClientAtItsDefaults).toList();
    List<String> lines = new ArrayList<>();
    rows.stream()
        .filter(row -> !isClientAtItsDefaults(row))
        .map(ListText::line)
        .forEach(lines::add);
    if (!defaults.isEmpty()) {
      lines.add("Clients that retry by default:");
      defaults.stream().map(ListText::line).forEach(lines::add);
    }
    lines.add(totals(rows));
    if (rows.stream()
        .flatMap(row -> row.behaviour().schedule().stream())
        .anyMatch(Schedule::lacksSource)) {
      lines.add(
          "Some call a helper whose source is not in the tree. --sources, or scope.sources, gives their figures.");
    }
    sights.forEach(sight -> lines.add(whatWasRead(sight, sights.size() > 1)));
    for (String line : lines) {
      out.write(Text.printable(line) + "\n");
    }
  }

  /** So that an empty list is not taken for an all-clear. */
  static String whatWasRead(Sight sight, boolean namesRoot) {
    String root = namesRoot ? sight.root() + ": " : "";
    String off =
        Stream.of(Family.values())
            .filter(family -> !sight.families().contains(family))
            .map(Family::label)
            .collect(Collectors.joining(", "));
    return root
        + Text.coverage(sight.coverage())
        + (off.isEmpty() ? "" : " Not looked for: " + off + ".");
  }

  private static String line(Listing row) {
    Site site = row.site();
    List<String> facts = new ArrayList<>();
    facts.add(ScheduleText.summary(site, row.behaviour()).orElse(site.form()));
    ScheduleText.repeats(row.behaviour().operation()).ifPresent(facts::add);
    ScheduleText.layers(row.behaviour().layering()).ifPresent(facts::add);
    if (!row.uses().isEmpty()) {
      facts.add(Text.count(row.uses().size(), "use"));
    }
    if (!row.behaviour().cautions().isEmpty()) {
      facts.add("take care: " + ListFormat.cautions(row));
    }
    if (!row.overLimits().isEmpty()) {
      facts.add("over the limit: " + String.join(", ", row.overLimits()));
    }
    return "%s%s:%s: %s (%s): %s"
        .formatted(
            row.root().equals(".") ? "" : row.root() + "/",
            site.path(),
            site.line(),
            row.role().label(),
            row.standing().label(),
            String.join("; ", facts));
  }

  private static String totals(List<Listing> rows) {
    Map<Role, Long> counts =
        rows.stream().collect(Collectors.groupingBy(Listing::role, Collectors.counting()));
    long retries = counts.getOrDefault(Role.RETRY, 0L);
    List<String> parts = new ArrayList<>(List.of(retries + (retries == 1 ? " retry" : " retries")));
    count(counts, Role.BACKOFF, "backoff", " with no repetition in sight").ifPresent(parts::add);
    count(counts, Role.HEADER, "use", " of Retry-After").ifPresent(parts::add);
    count(counts, Role.ARITHMETIC, "piece", " of arithmetic with no wait").ifPresent(parts::add);
    long warned = rows.stream().filter(row -> !row.behaviour().cautions().isEmpty()).count();
    return String.join(", ", parts) + "; " + warned + " with a caution.";
  }

  private static Optional<String> count(
      Map<Role, Long> counts, Role role, String noun, String rest) {
    return Optional.ofNullable(counts.get(role))
        .map(count -> Text.count(count.intValue(), noun) + rest);
  }

  private static boolean isClientAtItsDefaults(Listing row) {
    return row.site().form().equals(Form.CLIENT.label()) && !row.site().likelyRetry();
  }
}
