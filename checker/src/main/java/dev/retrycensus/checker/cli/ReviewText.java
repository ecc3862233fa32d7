package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.EntryText;
import dev.retrycensus.registry.Entry;
import java.io.PrintWriter;
import java.util.List;

/** What {@code classify} and {@code review} both print. */
record ReviewText(PrintWriter out) {
  void line(String text) {
    out.println(Text.printable(text));
  }

  void entry(String heading, Entry entry) {
    List<String> lines = EntryText.lines(entry);
    line(heading + ": " + lines.get(0));
    lines.subList(1, lines.size()).forEach(this::line);
  }

  void saved(Site site, Classifier classifier) {
    entry(
        site.path() + ":" + site.line() + ":" + site.column(),
        classifier.entryOf(site).orElseThrow());
  }

  void remaining(Classifier classifier) {
    int sites = classifier.unreviewed();
    line(sites == 0 ? "Every site has had a review." : Text.count(sites, "site") + " to go.");
    classifier.housekeeping().forEach(this::line);
  }
}
