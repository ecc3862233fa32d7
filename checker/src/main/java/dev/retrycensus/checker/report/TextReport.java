package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.LimitTally;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Summary;
import dev.retrycensus.checker.gate.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Internal: for people. Each finding as place, type, fact and what to do next, then the totals. */
public final class TextReport {
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String CYAN = "1;36";

  private final Writer out;
  private final boolean coloured;

  private TextReport(Writer out, boolean coloured) {
    this.out = out;
    this.coloured = coloured;
  }

  static void write(Verdict verdict, Writer out) throws IOException {
    new TextReport(out, false).verdict(verdict);
  }

  /** The same words, for a terminal that shows colour. */
  public static void writeInColour(Verdict verdict, Writer out) throws IOException {
    new TextReport(out, true).verdict(verdict);
  }

  private void verdict(Verdict verdict) throws IOException {
    Map<Object, List<Finding>> byCause =
        verdict.findings().stream()
            .collect(
                Collectors.groupingBy(
                    TextReport::causeOf, LinkedHashMap::new, Collectors.toList()));
    for (List<Finding> together : byCause.values()) {
      findings(together);
    }
    for (Note note : verdict.notes()) {
      heading(note.path() + ":" + note.line(), CYAN, "note", note.message());
      line("");
    }
    line(Text.coverage(verdict.summary().coverage()));
    line(sites(verdict.summary()));
    LimitTally limits = verdict.summary().limits();
    if (limits.hasLimits()) {
      line(
          "Limits: %s exceeded, %s waived, %s with an unknown figure; %s over one%s."
              .formatted(
                  limits.over(),
                  limits.waived(),
                  limits.unknown(),
                  Text.count(limits.backlogOver(), "backlog site"),
                  limits.unclassifiedOver() == 0
                      ? ""
                      : ", and " + limits.unclassifiedOver() + " with no entry"));
    }
    out.write(verdict.passed() ? paint(GREEN, "Passed.") : paint(RED, failure(verdict)));
    out.write('\n');
  }

  /**
   * One edit to shared code changes each retry that goes through it, and one retry may be over
   * several limits.
   */
  private static Object causeOf(Finding finding) {
    return switch (finding.type()) {
      case BEHAVIOUR_CHANGED -> List.of(finding.path(), finding.line());
      case OVER_LIMIT -> finding.id();
      default -> finding;
    };
  }

  private void findings(List<Finding> together) throws IOException {
    Finding finding = together.get(0);
    boolean areOfOneSite = finding.type() == Finding.Type.OVER_LIMIT;
    String column = finding.column() == 0 ? "" : ":" + finding.column();
    String place = finding.path() + ":" + finding.line() + column;
    for (Finding one : areOfOneSite ? together : List.of(finding)) {
      heading(place, RED, one.type().label(), one.message());
    }
    Site site = finding.site();
    if (site != null && finding.type() != Finding.Type.UNCLASSIFIED) {
      line(
          "  Site: "
              + site.id().path()
              + ":"
              + site.line()
              + ": "
              + Text.shortened(site.expression()));
    }
    for (String advice : finding.advice()) {
      line("  " + advice);
    }
    for (Finding other : areOfOneSite ? List.<Finding>of() : together.subList(1, together.size())) {
      line(
          "  The same change reaches "
              + other.id()
              + (other.message().equals(finding.message()) ? "" : ": " + other.message()));
      for (String advice : lastStep(other.advice())) {
        line("    " + advice);
      }
    }
    line("");
  }

  /** A command is an indented line below the words that lead to it. */
  private static List<String> lastStep(List<String> advice) {
    boolean endsInCommand = !advice.isEmpty() && advice.get(advice.size() - 1).startsWith(" ");
    return advice.subList(Math.max(0, advice.size() - (endsInCommand ? 2 : 1)), advice.size());
  }

  /** How far the reviews have got, in one line. */
  public static String sites(Summary summary) {
    return Text.count(summary.sites(), "site")
        + ": "
        + summary.classified()
        + " classified, "
        + Text.count(summary.acceptedRisks(), "accepted risk")
        + ", "
        + summary.backlog()
        + " in the backlog"
        + (summary.unclassified() == 0 ? "." : ", " + summary.unclassified() + " with no entry.");
  }

  /** The last line of a check that failed. */
  public static String failure(Verdict verdict) {
    Map<Finding.Type, Integer> counts = new EnumMap<>(Finding.Type.class);
    for (Finding finding : verdict.findings()) {
      counts.merge(finding.type(), 1, Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    counts.forEach((type, count) -> parts.add(count + " " + type.label()));
    return (verdict.warnsOnly() ? "Would fail, but only warns: " : "Failed: ")
        + String.join(", ", parts)
        + ".";
  }

  private void heading(String place, String colour, String type, String message)
      throws IOException {
    out.write(paint(BOLD, place + ":") + " " + paint(colour, type + ":") + " ");
    line(message);
  }

  private String paint(String style, String text) {
    String safe = Text.printable(text);
    return coloured ? "\033[" + style + "m" + safe + "\033[0m" : safe;
  }

  private void line(String text) throws IOException {
    out.write(Text.printable(text));
    out.write('\n');
  }
}
