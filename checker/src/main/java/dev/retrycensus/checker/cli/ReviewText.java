package dev.retrycensus.checker.cli;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.report.ScheduleText;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.AsProposed;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.EntryText;
import dev.retrycensus.registry.Entry;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
      entry(place(site), saved);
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

  /** Saves what the reviewer has just read and confirmed, and prints only what is still open. */
  void saveConfirmed(Site site, Entry entry, boolean fromDraft, Classifier classifier) {
    classifier.save(Map.of(site, entry), fromDraft);
    line(
        classifier.breaches(site, entry).isEmpty()
            ? "Saved."
            : "Saved. The check fails on it while it is over a limit.");
  }

  /** Saves those that were taken, and prints a line for each site. */
  void saveProposals(List<AsProposed> outcomes, Classifier classifier) {
    Map<Site, Entry> entries = new LinkedHashMap<>();
    outcomes.forEach(
        one -> Optional.ofNullable(one.entry()).ifPresent(entry -> entries.put(one.site(), entry)));
    if (!entries.isEmpty()) {
      classifier.save(entries, false);
    }
    List<AsProposed> skipped = new ArrayList<>();
    for (AsProposed one : outcomes) {
      Entry entry = one.entry();
      if (entry == null) {
        skipped.add(one);
      } else {
        line(
            place(one.site())
                + ": "
                + claims(entry)
                + ScheduleText.summary(one.behaviour()).map(": "::concat).orElse(""));
      }
    }
    for (AsProposed one : skipped) {
      line(place(one.site()) + ": skipped: " + one.objection());
      line("  " + classifier.explainCommand(one.site()));
    }
    line("Classified " + entries.size() + " as proposed, and skipped " + skipped.size() + ".");
  }

  /** {@code in-cycle, max-delay, max-attempts}. */
  static String claims(Entry entry) {
    return entry.lifetime() == null
        ? entry.kind().label()
        : Stream.concat(
                Stream.of(entry.lifetime().label()),
                entry.bounds().stream()
                    .map(
                        bound ->
                            bound.carrier().label()
                                + (bound.when() == null ? "" : " when " + bound.when())))
            .collect(joining(", "));
  }

  static String place(Site site) {
    return site.path() + ":" + site.line() + ":" + site.column();
  }

  void remaining(Classifier classifier) {
    classifier.remaining().forEach(this::line);
  }
}
