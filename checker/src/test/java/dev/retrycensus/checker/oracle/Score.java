package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** How the tool did on some programs, with one comparison for each site. */
record Score(List<Program> programs, List<Comparison> comparisons) {
  /** Runs the programs, and analyses them in {@code root}. */
  static Score of(List<Program> programs, Path root) {
    Map<String, List<Recording>> real = RealRuns.of(programs);
    Map<String, List<Reported>> sites = Reported.in(programs, root);
    List<Comparison> comparisons = new ArrayList<>();
    for (Program program : programs) {
      List<Recording> recordings = real.get(program.name());
      if (recordings.stream().anyMatch(run -> !run.crash().isEmpty() || run.waits().isEmpty())) {
        throw new AssertionError("a program is broken: " + recordings + "\n" + program);
      }
      sites
          .get(program.name())
          .forEach(site -> comparisons.add(Comparison.of(program, site, recordings)));
    }
    return new Score(programs, comparisons);
  }

  /** The score of the programs that have a trait. */
  Score with(String trait) {
    return new Score(
        programs.stream().filter(program -> program.traits().contains(trait)).toList(),
        comparisons.stream().filter(one -> one.program().traits().contains(trait)).toList());
  }

  List<Program> withoutSite() {
    Set<String> found = comparisons.stream().map(one -> one.program().name()).collect(toSet());
    return programs.stream().filter(program -> !found.contains(program.name())).toList();
  }

  /** For each program with a wrong figure, its wrong sites and its source. */
  List<String> wrongPrograms() {
    return comparisons.stream()
        .filter(Comparison::isWrong)
        .collect(groupingBy(one -> one.program().name(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(
            wrong ->
                wrong.stream().map(one -> one + "\n").collect(joining()) + wrong.get(0).program())
        .toList();
  }

  double shareKnown() {
    return 1 - share(Comparison::unknownFigures);
  }

  double shareWrong() {
    return share(Comparison::wrongFigures);
  }

  private double share(ToLongFunction<Comparison> figures) {
    return comparisons.stream().mapToLong(figures).average().orElse(0) / Reported.FIGURES.size();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d programs, %d wrong, %d with no site; %d sites; figures %.1f%% wrong, %.1f%% known",
        programs.size(),
        comparisons.stream()
            .filter(Comparison::isWrong)
            .map(one -> one.program().name())
            .distinct()
            .count(),
        withoutSite().size(),
        comparisons.size(),
        100 * shareWrong(),
        100 * shareKnown());
  }
}
