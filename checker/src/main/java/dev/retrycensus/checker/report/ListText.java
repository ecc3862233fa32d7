package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal: the inventory for people. One line for each retry, and none for its parts. */
public final class ListText {
  private ListText() {}

  static void write(List<Listing> all, List<Sight> sights, Writer out) throws IOException {
    List<Listing> rows = all.stream().filter(row -> row.role() != Role.PART).toList();
    List<String> lines = new ArrayList<>(inventory(rows));
    if (!rows.isEmpty()) {
      lines.add("");
    }
    if (sights.size() > 1) {
      sights.forEach(sight -> lines.add(ofService(sight, rows)));
      lines.add("In all: " + totals(rows));
    } else {
      lines.add(totals(rows));
      sights.forEach(sight -> lines.add(whatWasRead(sight)));
    }
    if (rows.stream()
        .flatMap(row -> row.behaviour().schedule().stream())
        .anyMatch(Schedule::lacksSource)) {
      lines.add(
          "Some call a helper whose source is not in the tree. --sources, or scope.sources, gives their figures.");
    }
    lines.addAll(worst(Worst.among(rows), sights.size() > 1));
    for (String line : lines) {
      out.write(Text.printable(line) + "\n");
    }
  }

  private static List<String> inventory(List<Listing> rows) {
    // Without a registry, the standing would be the same word on every line.
    boolean hasStandings = rows.stream().anyMatch(row -> row.standing() != Standing.UNCLASSIFIED);
    return rows.stream().map(row -> line(row, hasStandings)).toList();
  }

  private static String ofService(Sight sight, List<Listing> rows) {
    List<Listing> own = rows.stream().filter(row -> row.root().equals(sight.root())).toList();
    return sight.root() + ": " + totals(own) + " " + whatWasRead(sight);
  }

  /** So that an empty list is not taken for an all-clear. */
  public static String whatWasRead(Sight sight) {
    String off =
        Stream.of(Family.values())
            .filter(family -> !sight.families().contains(family))
            .map(Family::label)
            .collect(Collectors.joining(", "));
    return Text.coverage(sight.coverage()) + (off.isEmpty() ? "" : " Not looked for: " + off + ".");
  }

  private static String line(Listing row, boolean withStanding) {
    Site site = row.site();
    List<String> facts = new ArrayList<>();
    facts.add(gist(row));
    ScheduleText.repeats(row.behaviour().operation()).ifPresent(facts::add);
    ScheduleText.layers(row.behaviour().layering()).ifPresent(facts::add);
    if (row.role() == Role.BACKOFF) {
      facts.add("what repeats is out of sight");
    }
    if (Risk.isClientAtItsDefaults(site)) {
      facts.add("a client that retries by default");
    }
    if (!row.uses().isEmpty()) {
      facts.add(Text.count(row.uses().size(), "use"));
    }
    if (!row.behaviour().cautions().isEmpty()) {
      facts.add("take care: " + ListFormat.cautions(row));
    }
    if (!row.overLimits().isEmpty()) {
      facts.add("over the limit: " + String.join(", ", row.overLimits()));
    }
    return "%s%s:%s: %s%s"
        .formatted(
            row.root().equals(".") ? "" : row.root() + "/",
            site.path(),
            site.line(),
            String.join("; ", facts),
            withStanding ? " (" + row.standing().label() + ")" : "");
  }

  private static String gist(Listing row) {
    String summary = ScheduleText.summary(row.site(), row.behaviour()).orElse(row.site().form());
    return switch (row.role()) {
      case HEADER -> "Retry-After: " + summary;
      case ARITHMETIC -> "a value that grows, and reaches no wait in sight";
      case RETRY, PART, BACKOFF -> summary;
    };
  }

  private static List<String> worst(Worst worst, boolean namesRoot) {
    List<String> lines = new ArrayList<>();
    for (Worst.Ranked one : worst.first()) {
      if (lines.isEmpty()) {
        lines.addAll(List.of("", "The worst, if every attempt fails:"));
      }
      Site site = one.row().site();
      lines.add(
          "  %s. %s (%s%s, line %s): %s"
              .formatted(
                  one.rank(),
                  site.symbol(),
                  namesRoot ? one.row().root() + ", " : "",
                  site.path().substring(site.path().lastIndexOf('/') + 1),
                  site.line(),
                  one.risk().why()));
      one.risk().repair().ifPresent(repair -> lines.add("     Usual repair: " + repair));
    }
    if (!lines.isEmpty()) {
      worst.caveat().ifPresent(caveat -> lines.add("  " + caveat));
    }
    return lines;
  }

  /** {@code 5 retries, 1 use of Retry-After; 3 with a caution.} Parts are not counted. */
  public static String totals(List<Listing> all) {
    List<Listing> rows = all.stream().filter(row -> row.role() != Role.PART).toList();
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
}
