package dev.retrycensus.conformance.wire;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** The report for people: a line for each scenario, and the evidence where it is needed. */
final class TextFormat {
  private static final int DIGEST_SHOWN = 12;

  private TextFormat() {}

  static String of(WireReport report) {
    StringBuilder text = new StringBuilder();
    for (ScenarioResult result : report.results()) {
      boolean wrong = result.verdict() == Verdict.FAIL || result.verdict() == Verdict.INCONCLUSIVE;
      text.append(wrong ? details(result) : brief(result)).append('\n');
    }
    return text.append('\n').append(summary(report)).append('\n').toString();
  }

  static String details(ScenarioResult result) {
    if (result.expected().isEmpty()) {
      return heading(result, result.seen());
    }
    return heading(result, result.scenario().description())
        + line("expected", result.expected())
        + line("seen", result.seen())
        + evidence(result);
  }

  private static String brief(ScenarioResult result) {
    return heading(result, result.seen()) + (receipts(result).isEmpty() ? "" : evidence(result));
  }

  private static String heading(ScenarioResult result, String text) {
    String level = result.level() + result.section().map(section -> " " + section).orElse("");
    return String.format(
        Locale.ROOT, "%-12s %-20s %-9s %s", result.verdict(), result.name(), level, text);
  }

  private static String evidence(ScenarioResult result) {
    return receipts(result) + line("client", result.recording().ending().toString());
  }

  private static String receipts(ScenarioResult result) {
    Recording run = result.recording();
    return run.attempts().stream()
        .filter(attempt -> !attempt.request().hasIdempotentMethod())
        .map(attempt -> line("receiver", receipt(attempt, run)))
        .collect(joining());
  }

  private static String receipt(Attempt attempt, Recording run) {
    return String.join(
        ", ",
        "at " + Text.seconds(run.sinceFirst(attempt.at())),
        attempt.bodyBytes() + " bytes",
        "sha256 " + attempt.request().payload().substring(0, DIGEST_SHOWN),
        attempt.request().key().map(key -> "key " + Text.quote(key)).orElse("no key"),
        attempt.reused() ? "reused connection" : "new connection");
  }

  private static String line(String label, String text) {
    return String.format(Locale.ROOT, "\n    %-9s %s", label + ":", text);
  }

  private static String summary(WireReport report) {
    String counts =
        Stream.of(Verdict.values())
            .filter(verdict -> report.count(verdict) > 0)
            .map(verdict -> report.count(verdict) + " " + verdict)
            .collect(joining(", "));
    return report.verdict()
        + (report.settings().gate() == Level.RFC ? " at level rfc: " : ": ")
        + counts
        + (report.nonePassed() ? "; no scenario passed, controls aside" : "");
  }
}
