package dev.retrycensus.checker.review;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.RecordedFigures;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.review.SyncResult.Item;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Internal: takes a registry to the running release. It leaves alone whatever a check would fail.
 */
public final class Upgrade {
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
    List<Entry> entries = stored.entries().stream().flatMap(one -> one.entry().stream()).toList();
    // Only another release finds other sites in the same code.
    boolean isOlder =
        !stored.recordsBehaviour()
            || entries.stream()
                .anyMatch(
                    entry ->
                        entry.reviewed() != null
                            && entry.reviewed().analysis() != Recorder.ANALYSIS);
    if (!isOlder && entries.stream().allMatch(entry -> entry.reviewed() != null)) {
      return stored;
    }
    Registry before = Respelling.of(stored, survey).registry();
    Registry current = before.edit().currentVersion().build();
    if (current.version() != stored.version()) {
      done.add(Item.of("version: " + stored.version() + " before, " + current.version() + " now"));
    }
    survey.prepareBehaviours(survey.sites());
    Registry.Editor editor = current.edit();
    Drift<Site> drift = survey.drift(before);
    Map<String, Finding> failing = new HashMap<>();
    Gate.judge(survey, before, rules).findings().stream()
        .filter(finding -> finding.type() != Finding.Type.OVER_LIMIT)
        .forEach(finding -> failing.putIfAbsent(finding.id(), finding));
    for (Drift.Match<Site> match : drift.matched()) {
      Finding finding = failing.get(match.entry().key());
      if (finding != null) {
        keep(finding);
      } else {
        record(match.entry().entry().orElseThrow(), match.site(), current, editor);
      }
    }
    drift
        .misspelled()
        .forEach(match -> keep(Objects.requireNonNull(failing.get(match.entry().key()))));
    Lineage lineage = survey.lineage(drift);
    for (StoredEntry entry : drift.stale()) {
      if (isOlder && lineage.fateOf(entry).filter(Fate::isDisposable).isPresent()) {
        editor.remove(entry.key());
        done.add(Item.of("dropped: " + entry.key()));
      } else {
        keep(Objects.requireNonNull(failing.get(entry.key())));
      }
    }
    for (Site site : drift.unclassified()) {
      if (isOlder && lineage.originOf(site).isEmpty()) {
        editor.put(site.id(), recorder.recorded(Entry.backlog(site.expression()), site, current));
        done.add(Item.of("added to the backlog: " + site.id()));
      }
    }
    return editor.build();
  }

  private void record(Entry entry, Site site, Registry registry, Registry.Editor editor) {
    if (entry.reviewed() == null || entry.reviewed().analysis() != Recorder.ANALYSIS) {
      editor.put(site.id(), recorder.recorded(entry, site, registry));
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
