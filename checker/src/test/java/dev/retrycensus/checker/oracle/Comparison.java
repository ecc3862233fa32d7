package dev.retrycensus.checker.oracle;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.facts.Figure;
import java.util.List;
import java.util.stream.IntStream;

/** A site's figures beside the real ones, which are the worst among the callers that use it. */
record Comparison(Program program, Reported reported, List<Figure> real) {
  static Comparison of(Program program, Reported reported, List<Recording> recordings) {
    List<List<Figure>> runs =
        reported.callers().stream().map(caller -> recordings.get(caller).figures()).toList();
    return new Comparison(
        program,
        reported,
        IntStream.range(0, Reported.FIGURES.size())
            .mapToObj(i -> runs.stream().map(run -> run.get(i)).reduce(Figure::worst).orElseThrow())
            .toList());
  }

  long unknownFigures() {
    return reported.figures().stream().filter(Figure::isUnknown).count();
  }

  long wrongFigures() {
    List<Figure> figures = reported.figures();
    return IntStream.range(0, figures.size())
        .filter(i -> !figures.get(i).isUnknown() && !Reported.agree(figures.get(i), real.get(i)))
        .count();
  }

  boolean isWrong() {
    return wrongFigures() > 0;
  }

  @Override
  public String toString() {
    return "%s\n  tool: %s\n  real: %s%s"
        .formatted(
            reported.place(),
            Reported.text(reported.figures()),
            Reported.text(real),
            reported.schedule().lacks().stream().map("\n  lacks: "::concat).collect(joining()));
  }
}
