package dev.retrycensus.checker.review;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.ChangedLines;
import dev.retrycensus.checker.gate.Comparison;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.RecordedFigures;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.review.SyncResult.Item;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.RetryLimits;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Waiver;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Internal: takes a registry to the running release. What failed a check before fails afterwards.
 */
public final class Upgrade {
  private static final String UNKNOWN_AT_UPGRADE =
      "Written by upgrade: the figure is unknown, which passed before. Nobody has judged it.";

  private static final String NO_BASIS_AT_UPGRADE =
      "Written by upgrade: the review gave no basis for a replay, and needed none. Nobody has judged it.";

  private final Survey survey;
  private final Gate.Rules rules;
  private final Recorder recorder;
  private final List<Item> done = new ArrayList<>();
  private final List<Item> left = new ArrayList<>();

  private Upgrade(Survey survey, Gate.Rules rules) {
    this.survey = survey;
    this.rules = new Gate.Rules(rules.registryPath(), false, rules.today());
    this.recorder = new Recorder(survey);
  }

  public static SyncResult run(Survey survey, RegistryFile file, Gate.Rules rules, boolean dryRun) {
    Upgrade upgrade = new Upgrade(survey, rules);
    if (dryRun) {
      upgrade.of(file.read());
    } else {
      file.update(upgrade::of);
    }
    return new SyncResult(upgrade.done, upgrade.left, dryRun);
  }

  /** Starts afresh on each call, since an update may be repeated. */
  private Registry of(Registry stored) {
    done.clear();
    left.clear();
    Recorder.requireNoNewer(stored);
    // Only another release finds other sites in the same code.
    boolean isOlder = !Recorder.isCurrent(stored);
    if (!isOlder
        && stored.entries().stream()
            .flatMap(one -> one.entry().stream())
            .allMatch(entry -> entry.reviewed() != null)) {
      return stored;
    }
    Registry before = Respelling.of(stored, survey, this::isAsReviewed).registry();
    Registry.Editor editor = before.edit().currentVersion();
    if (stored.version() != Registry.VERSION) {
      done.add(Item.of("version: " + stored.version() + " before, " + Registry.VERSION + " now"));
    }
    survey.prepareRecords();
    before.entries().forEach(entry -> carryOver(entry, editor));
    Drift<Site> drift = survey.drift(before);
    for (Drift.Match<Site> match : drift.matched()) {
      soundEntry(match.entry()).ifPresent(entry -> record(entry, match.site(), editor));
    }
    if (isOlder) {
      followDiscovery(survey.drift(editor.build()), editor);
      for (Drift.Match<Site> match : survey.drift(editor.build()).matched()) {
        soundEntry(match.entry())
            .ifPresent(entry -> waiveWhatPassed(entry, match.site(), before.limits(), editor));
      }
    }
    Registry upgraded = editor.build();
    Gate.judge(survey, upgraded, rules).findings().stream()
        .filter(finding -> finding.type() != Finding.Type.UNCLASSIFIED)
        .forEach(this::keep);
    return upgraded;
  }

  /** A record that is not made anew keeps its digests, by which its entry goes on failing. */
  private static void carryOver(StoredEntry stored, Registry.Editor editor) {
    Entry entry = soundEntry(stored).orElse(null);
    Reviewed old = entry == null ? null : entry.reviewed();
    if (entry != null && old != null && old.analysis() != Recorder.ANALYSIS) {
      stored
          .id()
          .ifPresent(
              id ->
                  editor.put(
                      id, entry.toBuilder().reviewed(old.withAnalysis(Recorder.ANALYSIS)).build()));
    }
  }

  /**
   * Drops what vouches for no retry and is no longer found, and puts what is newly found in the
   * backlog.
   */
  private void followDiscovery(Drift<Site> drift, Registry.Editor editor) {
    Lineage lineage = survey.lineage(drift);
    Set<String> dropped = new HashSet<>();
    for (Fate fate : lineage.fates()) {
      if (fate.isDisposable() || fate.type() == Fate.Type.UNSEEN || isNoLongerFound(fate.entry())) {
        editor.remove(fate.entry().key());
        dropped.add(fate.entry().key());
        done.add(Item.of("dropped: " + fate.entry().key()));
      }
    }
    for (Site site : survey.retries().unclassified(drift)) {
      if (lineage.originOf(site).stream()
          .allMatch(origin -> dropped.contains(origin.entry().key()))) {
        editor.put(site.id(), recorder.recorded(Entry.backlog(site.expression()), site));
        done.add(Item.of("added to the backlog: " + site.id()));
      }
    }
  }

  /** Its code stands where it stood, though another site may stand beside it. */
  private boolean isNoLongerFound(StoredEntry stored) {
    String code = stored.entry().map(Entry::expression).orElse(null);
    return code != null
        && (stored.is(Kind.BACKLOG) || stored.is(Kind.NOT_A_RETRY))
        && stored
            .id()
            .filter(
                id ->
                    id.twin() == 0
                        && survey.witnesses().holds(Witness.code(Ref.to(id).toString(), code)))
            .isPresent();
  }

  /** The figures of an earlier analysis say nothing, but its members still show an edit. */
  private boolean isAsReviewed(Entry entry, Site site) {
    Reviewed before = entry.reviewed();
    if (before == null || before.analysis() == Recorder.ANALYSIS) {
      return Comparison.of(entry, site, survey).passes();
    }
    return before.slice().isEmpty()
        || (before.form() != null && recorder.hasSameSlice(before, site))
        || ChangedLines.noneIn(before.slice(), site, survey);
  }

  /**
   * An earlier release let an unknown figure and a missing basis pass, so waivers take the place of
   * that.
   */
  private void waiveWhatPassed(Entry entry, Site site, RetryLimits limits, Registry.Editor editor) {
    Entry waived = entry;
    List<String> facts = new ArrayList<>();
    for (Breach breach : Breach.unwaived(site, entry, limits, survey)) {
      if (breach.isUnknown()) {
        String earlier =
            breach
                .waiverIn(entry)
                .map(old -> " It was waived at " + old.figure() + ": " + old.reason())
                .orElse("");
        waived = waived.with(breach.waived(UNKNOWN_AT_UPGRADE + earlier));
        facts.add(breach.fact());
      }
    }
    if (ReplayBasis.isLacked(entry, site, survey)) {
      String caution = Caution.Kind.UNSAFE_REPLAY.label();
      waived = waived.with(new Waiver(caution, null, NO_BASIS_AT_UPGRADE));
      facts.add("it has the caution " + caution + ", and its entry no \"replay\"");
    }
    if (!facts.isEmpty()) {
      editor.put(site.id(), waived);
      done.add(new Item("waived: " + site.id(), facts));
    }
  }

  private static Optional<Entry> soundEntry(StoredEntry stored) {
    return stored.entry().filter(entry -> stored.problems().isEmpty());
  }

  private void record(Entry entry, Site site, Registry.Editor editor) {
    if (entry.reviewed() == null
        || (entry.reviewed().analysis() != Recorder.ANALYSIS && isAsReviewed(entry, site))) {
      editor.put(site.id(), recorder.recorded(entry, site));
      Reviewed before =
          entry.kind() == Kind.NOT_A_RETRY || entry.kind() == Kind.BACKLOG
              ? null
              : entry.reviewed();
      done.add(
          new Item(
              "recorded: " + site.id(),
              before == null
                  ? List.of()
                  : RecordedFigures.differences(before, survey.behaviour(site))));
      recorder
          .brokenBound(entry, entry.reviewed(), site)
          .ifPresent(
              why ->
                  left.add(
                      Item.of(
                          "look at "
                              + site.id()
                              + ": "
                              + why.replace("no longer holds", "does not hold"),
                          survey.commands().onSite("explain", site))));
    }
  }

  private void keep(Finding finding) {
    left.add(
        new Item(
            "kept: " + finding.id() + ": " + finding.type().label() + ": " + finding.message(),
            finding.advice()));
  }
}
