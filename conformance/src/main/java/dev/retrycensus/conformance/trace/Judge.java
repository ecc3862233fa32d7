package dev.retrycensus.conformance.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.conformance.internal.Labels;
import dev.retrycensus.conformance.trace.Subject.NoAnswer;
import dev.retrycensus.conformance.trace.TraceVerdict.Kind;
import java.util.List;
import java.util.Optional;

/** Compares one subject with one model, and words what is wrong. */
final class Judge {
  /** Shrinking ends by itself, but not always soon. */
  private static final int MAX_SHRINKING_QUESTIONS = 5_000;

  private static final int MAX_QUOTED = 300;

  private static final String ONE_EACH =
      "There is one answer for each query, and none for any other event.";
  private static final String NEVER_NEGATIVE =
      "No time is negative: once it is over, the answer is 0.";

  private record Disagreement(
      List<Event> trace, List<Answer> expected, JsonNode given, String rule) {}

  private final TraceModel model;
  private final Subject subject;
  private int questions;

  Judge(TraceModel model, Subject subject) {
    this.model = model;
    this.subject = subject;
  }

  /** Returns the failure on a reference trace, if there is one. */
  Optional<TraceVerdict> check(ReferenceTrace reference) throws InterruptedException {
    return check(reference.events(), "reference trace \"" + reference.name() + "\"");
  }

  /** Returns the first failure among random traces, if there is one. */
  Optional<TraceVerdict> checkRandom(long seed, int count) throws InterruptedException {
    RandomTraces traces = new RandomTraces(seed);
    for (int done = 0; done < count; done++) {
      Optional<TraceVerdict> failure =
          check(traces.next(model), "random trace " + (done + 1) + " of seed " + seed);
      if (failure.isPresent()) {
        return failure;
      }
    }
    return Optional.empty();
  }

  private Optional<TraceVerdict> check(List<Event> trace, String origin)
      throws InterruptedException {
    try {
      Optional<Disagreement> found = compare(trace, model.answers(trace));
      return found.isEmpty() ? Optional.empty() : Optional.of(disagreed(found.get(), origin));
    } catch (NoAnswer e) {
      return Optional.of(
          verdict(
              e.kind, origin, trace, model.answers(trace), "implementation: " + e.getMessage()));
    }
  }

  private Optional<Disagreement> compare(List<Event> trace, List<Answer> expected)
      throws NoAnswer, InterruptedException {
    questions++;
    JsonNode given = answersIn(subject.ask(trace));
    return brokenRule(expected, given).map(rule -> new Disagreement(trace, expected, given, rule));
  }

  private static Optional<String> brokenRule(List<Answer> expected, JsonNode given) {
    if (given.size() != expected.size()) {
      return Optional.of(ONE_EACH);
    }
    for (int i = 0; i < expected.size(); i++) {
      if (!expected.get(i).matches(given.get(i))) {
        boolean negative = expected.get(i).value().equals(0L) && given.get(i).doubleValue() < 0;
        return Optional.of(negative ? NEVER_NEGATIVE : expected.get(i).rule());
      }
    }
    return Optional.empty();
  }

  private static JsonNode answersIn(String line) throws NoAnswer {
    String problem = "no JSON array";
    try {
      JsonNode answers = Json.read(line);
      if (answers.isArray()) {
        return answers;
      }
    } catch (IllegalArgumentException e) {
      problem = String.valueOf(e.getMessage());
    }
    throw new NoAnswer(
        Kind.GARBLED, "printed " + Json.write(shorten(line)) + ", which is " + problem);
  }

  private TraceVerdict disagreed(Disagreement found, String origin) throws InterruptedException {
    Disagreement smallest = found;
    String note = "";
    try {
      int limit = questions + MAX_SHRINKING_QUESTIONS;
      for (var next = simpler(found); next.isPresent(); next = simpler(smallest)) {
        smallest = next.get();
        if (questions > limit) {
          break;
        }
      }
      if (!compare(smallest.trace(), smallest.expected())
          .map(Disagreement::given)
          .equals(Optional.of(smallest.given()))) {
        note =
            "\n  note:           asked again, it answered differently; each trace must start afresh, and get one line";
      }
    } catch (NoAnswer e) {
      note = "\n  note:           while the trace was being shrunk, it " + e.getMessage();
    }
    String shrunk =
        smallest.trace().size() < found.trace().size()
            ? ", shrunk from " + found.trace().size() + " events"
            : "";
    return verdict(
        Kind.DISAGREED,
        origin + shrunk,
        smallest.trace(),
        smallest.expected(),
        "implementation: "
            + shorten(Json.write(smallest.given()))
            + "\n  rule:           "
            + smallest.rule()
            + note);
  }

  private Optional<Disagreement> simpler(Disagreement current)
      throws NoAnswer, InterruptedException {
    for (List<Event> candidate : Shrinker.simpler(current.trace())) {
      List<Answer> expected;
      try {
        expected = model.answers(candidate);
      } catch (IllegalArgumentException malformed) {
        continue;
      }
      Optional<Disagreement> found = compare(candidate, expected);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private TraceVerdict verdict(
      Kind kind, String origin, List<Event> trace, List<Answer> expected, String details) {
    return new TraceVerdict(
        kind,
        model
            + ": "
            + Labels.of(kind)
            + " on "
            + origin
            + "\n  trace:          "
            + Json.writeTrace(trace)
            + "\n  model:          "
            + Answer.writeValues(expected)
            + "\n  "
            + details);
  }

  private static String shorten(String text) {
    return text.length() <= MAX_QUOTED ? text : text.substring(0, MAX_QUOTED) + "...";
  }
}
