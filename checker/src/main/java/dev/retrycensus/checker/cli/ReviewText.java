package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.EntryText;
import dev.retrycensus.registry.Entry;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  /** Saves the entries, and prints each with what it took the place of. */
  void save(Map<Site, Entry> entries, boolean fromDrafts, Classifier classifier) {
    Map<Site, Entry> earlier = new HashMap<>();
    entries.keySet().forEach(site -> classifier.earlier(site).ifPresent(e -> earlier.put(site, e)));
    classifier.save(entries, fromDrafts);
    for (Site site : entries.keySet()) {
      Entry saved = classifier.entryOf(site).orElseThrow();
      entry(site.path() + ":" + site.line() + ":" + site.column(), saved);
      Entry old = earlier.get(site);
      classifier.remarks(site, saved, old).forEach(remark -> line("  " + remark));
      if (old != null) {
        EntryText.lostTerms(old, saved).forEach(this::line);
        if (fromDrafts) {
          EntryText.lostCode(old, saved).forEach(this::line);
        }
      }
    }
  }

  void remaining(Classifier classifier) {
    classifier.remaining().forEach(this::line);
  }
}
