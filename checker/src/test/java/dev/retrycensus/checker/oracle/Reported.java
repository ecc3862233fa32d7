package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What {@code list} says of one site of a program.
 *
 * @param callers the positions, among the program's callers, of those that use the site
 */
record Reported(Site site, List<Integer> callers, Schedule schedule) {
  /** In the order of {@link Schedule#figures}. */
  static final List<String> FIGURES = List.of("first", "longest", "attempts", "total");

  /**
   * Writes the programs into one tree, and lists that. A site that no caller uses has no real
   * figures, and is left out.
   *
   * @return by each program's name, its sites
   */
  static Map<String, List<Reported>> in(List<Program> programs, Path root) {
    programs.forEach(program -> program.writeTo(root));
    Map<String, List<Listing>> rows =
        new RetryCensus(Options.of(root))
            .list(Set.of(Family.values())).stream()
                .collect(groupingBy(row -> row.site().path().replaceFirst("/.*", "")));
    Map<String, List<Reported>> sites = new HashMap<>();
    for (Program program : programs) {
      List<Listing> own = rows.getOrDefault(program.name(), List.of());
      List<Integer> giving =
          own.stream()
              .filter(Reported::isCall)
              .flatMap(row -> of(row, program).callers.stream())
              .toList();
      sites.put(
          program.name(),
          own.stream()
              .map(
                  row ->
                      row.role() == Role.RETRY && row.site().family() == Family.RETRY_LOOP
                          ? of(row, program).without(giving)
                          : of(row, program))
              .filter(reported -> !reported.callers.isEmpty())
              .toList());
    }
    return sites;
  }

  private static boolean isCall(Listing row) {
    return row.role() == Role.RETRY && row.site().family() == Family.POLICY;
  }

  /** A shared loop that is a retry too stands only for the callers that give it no values. */
  private Reported without(List<Integer> others) {
    return new Reported(
        site, callers.stream().filter(caller -> !others.contains(caller)).toList(), schedule);
  }

  private static Reported of(Listing row, Program program) {
    Site site = row.site();
    String className = site.path().replaceAll(".*/|\\.java$", "");
    return new Reported(
        site,
        program.callersOf(className, site.line()).stream().map(program.callers()::indexOf).toList(),
        row.behaviour().schedule().orElseGet(() -> Schedule.unknown("the site has no schedule")));
  }

  /** Sums beyond 2^53 depend on the order of their terms. */
  static boolean agree(Figure one, Figure other) {
    return (one instanceof Figure.Known a && other instanceof Figure.Known b)
        ? Math.abs(a.value() - b.value()) <= b.value() * 1e-12
        : one.equals(other);
  }

  static String text(List<Figure> figures) {
    return IntStream.range(0, FIGURES.size())
        .mapToObj(
            i -> FIGURES.get(i) + "=" + (figures.get(i).isUnknown() ? "?" : figures.get(i).plain()))
        .collect(joining(" "));
  }

  List<Figure> figures() {
    return schedule.figures();
  }

  String place() {
    return "%s:%d %s/%s".formatted(site.path(), site.line(), site.family().label(), site.form());
  }
}
