package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal: what the likeliest proposal claims, in sentences that a reviewer can say yes to. */
public final class Grounds {
  private static final int LONGEST_CODE = 70;

  private final Explanation explanation;
  private final Proposal proposal;
  private final Schedule schedule;

  private Grounds(Explanation explanation) {
    this.explanation = explanation;
    proposal = Proposals.likeliest(explanation);
    schedule = explanation.code().behaviour().schedule().orElse(Schedule.unknown(""));
  }

  public static List<String> of(Explanation explanation) {
    return new Grounds(explanation.forReview()).sentences();
  }

  private List<String> sentences() {
    Entry entry = proposal.entry();
    if (entry.kind() == Kind.NOT_A_RETRY) {
      return List.of("It seems to be no retry: nothing in sight waits for its value.");
    }
    if (!explanation.needsBounds()) {
      return List.of(
          "It only writes Retry-After or asks whether it is there, so it needs no limit.");
    }
    List<String> lines = new ArrayList<>();
    proposal.candidates().stream()
        .flatMap(number -> explanation.candidate(number).stream())
        .sorted(Comparator.comparing(bound -> bound.carrier() == Carrier.MAX_DELAY))
        .forEach(
            bound ->
                lines.add(
                    effect(bound)
                        + cause(bound)
                        + (bound.when() == null
                            ? "."
                            : "; only when " + brief(bound.when()) + ".")));
    if (lines.isEmpty()) {
      lines.add(
          explanation.candidates().isEmpty()
              ? schedule.attempts() instanceof Figure.Known
                  ? "Its runs end, but the code that ends them was not found."
                  : "No code was found that limits it."
              : "Only a name suggests what limits it.");
    } else if (entry.lifetime() != null) {
      lines.add("The count " + Terms.of(entry.lifetime()) + ".");
    }
    if (!entry.accepts().isEmpty()) {
      lines.add(
          "It understands a Retry-After in "
              + entry.accepts().stream()
                  .map(format -> format == HeaderFormat.DATE ? "the form of a date" : "seconds")
                  .collect(Collectors.joining(" and in "))
              + ".");
    }
    if (entry.replay() != null) {
      lines.add("On a repeat: " + Terms.of(entry.replay().basis()) + ".");
    }
    Risk risk = Risk.of(explanation.site(), explanation.code().behaviour());
    // A caution stands above, with its own repair.
    risk.repair()
        .filter(any -> risk.level() != Risk.Level.CAUTION)
        .ifPresent(repair -> lines.add(risk.why() + " The usual repair: " + repair));
    return lines;
  }

  /** A figure is put down to a bound only where no other bound can have given it. */
  private String effect(CandidateBound bound) {
    boolean endsAlone =
        proposal.entry().bounds().stream()
            .noneMatch(other -> other.carrier() == Carrier.MAX_WINDOW);
    if (bound.carrier() == Carrier.MAX_ATTEMPTS
        && bound.when() == null
        && endsAlone
        && schedule.attempts() instanceof Figure.Known attempts) {
      return (schedule.cases().isEmpty() ? "" : "Up to ")
          + attempts.plain()
          + (attempts.value() == 1 ? " attempt" : " attempts");
    }
    if (bound.carrier() == Carrier.MAX_DELAY
        && bound.when() == null
        && !(schedule.attempts() instanceof Figure.Known)
        && schedule.longestWaitMs() instanceof Figure.Known longest) {
      return "No wait over " + Units.formatMillis(longest.value());
    }
    return "It has " + Terms.of(bound.carrier());
  }

  private String cause(CandidateBound bound) {
    Citation code = bound.citations().get(0);
    String at = " at " + place(code.path(), code.line());
    if (bound.limits().isEmpty()) {
      return at + ": " + bound.reason();
    }
    String limit = bound.limits().get(0);
    String value = value(bound, limit).orElse("");
    return value.startsWith(limit + " = ")
        ? ", because of " + limit + at + ", which is " + value.substring((limit + " = ").length())
        : ", because of `"
            + brief(Objects.requireNonNullElse(code.witness().code(), limit))
            + "`"
            + at
            + (value.isEmpty() ? "" : ", where " + value);
  }

  /** As {@code MAX_TRIES = 5 (Outbox.java:9)}. */
  private Optional<String> value(CandidateBound bound, String limit) {
    List<String> names = Code.tokens(limit);
    return Stream.concat(
            schedule.restsOn().stream()
                .filter(input -> names.contains(input.text().replaceFirst(" = .*", "")))
                .filter(any -> schedule.cases().isEmpty())
                .map(Schedule.Input::withPlace),
            bound.constants().stream()
                .sorted(Comparator.comparing(constant -> !names.contains(constant.name())))
                .map(
                    constant ->
                        constant.name()
                            + " = "
                            + brief(constant.value())
                            + " ("
                            + place(constant.declaration().path(), constant.declaration().line())
                            + ")"))
        .findFirst();
  }

  private static String place(String path, int line) {
    return path.substring(path.lastIndexOf('/') + 1) + ":" + line;
  }

  private static String brief(String code) {
    return code.codePointCount(0, code.length()) <= LONGEST_CODE
        ? code
        : code.substring(0, code.offsetByCodePoints(0, LONGEST_CODE)) + "...";
  }
}
