package dev.retrycensus.checker;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Retries;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.gate.Standings;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.TreeComparison;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Makes the rows of {@code list} and {@code diff} for one look at a tree. */
record Inventory(
    String root, Survey survey, Registry registry, Function<Site, Standing> standings) {
  static Inventory of(String root, Survey survey, Registry stored, Gate.Rules rules) {
    Registry registry = Respelling.of(stored, survey).registry();
    List<Finding> findings =
        registry.entries().isEmpty() ? List.of() : Gate.judge(survey, registry, rules).findings();
    return new Inventory(root, survey, registry, Standings.in(survey, registry, findings));
  }

  /** Those that do something else come first. */
  static List<Change> changes(
      List<TreeComparison.Difference> differences, Inventory before, Inventory after) {
    List<Change> changes = new ArrayList<>();
    for (TreeComparison.Difference one : differences) {
      Site old = one.before();
      Site site = one.after();
      Change.Type type =
          old == null
              ? Change.Type.ADDED
              : site == null
                  ? Change.Type.REMOVED
                  : one.facts().isEmpty() ? Change.Type.MOVED : Change.Type.CHANGED;
      changes.add(
          new Change(
              type,
              old == null ? null : before.row(old),
              site == null ? null : after.row(site),
              one.facts()));
    }
    changes.sort(
        Comparator.comparing(Change::type)
            .thenComparing(change -> change.latest().site(), Site.IN_SOURCE_ORDER));
    return changes;
  }

  Listing row(Site site) {
    Behaviour behaviour = survey.behaviour(site);
    Entry entry = registry.find(site.id()).flatMap(StoredEntry::entry).orElse(null);
    Retries retries = survey.retries();
    return new Listing(
        root,
        site,
        retries.roleOf(site),
        retries.partOf(site).stream().map(Site::id).toList(),
        retries.usesOf(site),
        standings.apply(site),
        behaviour,
        Breach.unwaived(site, entry, registry.limits(), survey).stream()
            .map(Breach::limit)
            .toList());
  }
}
