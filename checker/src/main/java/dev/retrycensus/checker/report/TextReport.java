package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Summary;
import dev.retrycensus.checker.gate.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** For people: each finding as place, type, fact and what to do next, then the totals. */
final class TextReport {
  private final Writer out;

  private TextReport(Writer out) {
    this.out = out;
  }

  static void write(Verdict verdict, Writer out) throws IOException {
    TextReport report = new TextReport(out);
    for (Finding finding : verdict.findings()) {
      report.finding(finding);
    }
    for (Note note : verdict.notes()) {
      report.line(note.path() + ":" + note.line() + ": note: " + note.message());
      report.line("");
    }
    report.line(Text.coverage(verdict.summary().coverage()));
    report.line(sites(verdict.summary()));
    report.line(verdict.passed() ? "Passed." : failure(verdict.findings()));
  }

  private void finding(Finding finding) throws IOException {
    String column = finding.column() == 0 ? "" : ":" + finding.column();
    String place = finding.path() + ":" + finding.line() + column;
    line(place + ": " + finding.type().label() + ": " + finding.message());
    Site site = finding.site();
    if (site != null && finding.type() != Finding.Type.UNCLASSIFIED) {
      line("  Site: " + site.id().path() + ":" + site.line() + ": " + site.expression());
    }
    for (String advice : finding.advice()) {
      line("  " + advice);
    }
    line("");
  }

  private static String sites(Summary summary) {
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

  private static String failure(List<Finding> findings) {
    Map<Finding.Type, Integer> counts = new EnumMap<>(Finding.Type.class);
    for (Finding finding : findings) {
      counts.merge(finding.type(), 1, Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    counts.forEach((type, count) -> parts.add(count + " " + type.label()));
    return "Failed: " + String.join(", ", parts) + ".";
  }

  private void line(String text) throws IOException {
    out.write(Text.printable(text));
    out.write('\n');
  }
}
