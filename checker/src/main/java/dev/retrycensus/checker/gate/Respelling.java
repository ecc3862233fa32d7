package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Internal: fits entries to code that is spelled otherwise and behaves as it was reviewed. An entry
 * takes its site's new id, and each witness the text of its counterpart.
 *
 * @param registry with the entries fitted
 * @param changes one line for each entry, by its new id
 * @param formerKeys of the sites whose id changed
 */
public record Respelling(
    Registry registry, Map<SiteId, String> changes, Map<Site, String> formerKeys) {

  public static Respelling of(Registry registry, Survey survey) {
    return of(registry, survey, (entry, site) -> Comparison.of(entry, site, survey).passes());
  }

  /** {@code isAsReviewed} says whether a site does what an entry's record holds. */
  public static Respelling of(
      Registry registry, Survey survey, BiPredicate<Entry, Site> isAsReviewed) {

    Drift<Site> drift = survey.drift(registry);
    Registry.Editor editor = registry.edit();
    Map<SiteId, String> changes = new LinkedHashMap<>();
    Map<Site, String> formerKeys = new LinkedHashMap<>();
    List<Drift.Match<Site>> matches = new ArrayList<>(drift.matched());
    for (Drift.Match<Site> match : renamed(drift, survey, isAsReviewed)) {
      editor.move(match.entry().key(), match.site().id());
      editor.put(
          match.site().id(),
          match.entry().entry().orElseThrow().toBuilder()
              .expression(match.site().expression())
              .build());
      changes.put(
          match.site().id(), "the site is spelled otherwise than in " + match.entry().key());
      matches.add(match);
      formerKeys.put(match.site(), match.entry().key());
    }
    survey.witnesses().resolveAll(registry.witnesses());
    for (Drift.Match<Site> match : matches) {
      Entry entry = recordOf(match.entry()).orElse(null);
      Site site = match.site();
      if (entry != null
          && !entry.allWitnesses().stream().allMatch(survey.witnesses()::holds)
          && isAsReviewed.test(entry, site)) {
        new Counterparts(survey, site, entry, match.entry().id().orElseThrow())
            .fitted()
            .ifPresent(
                fitted -> {
                  editor.put(site.id(), fitted.toBuilder().expression(site.expression()).build());
                  changes.putIfAbsent(site.id(), "a witness is spelled otherwise than it is cited");
                });
      }
    }
    return new Respelling(changes.isEmpty() ? registry : editor.build(), changes, formerKeys);
  }

  /** Each stale entry with the one new site of its top-level class that does what was reviewed. */
  private static List<Drift.Match<Site>> renamed(
      Drift<Site> drift, Survey survey, BiPredicate<Entry, Site> isAsReviewed) {
    Map<String, List<Site>> open =
        drift.unclassified().stream().collect(Collectors.groupingBy(site -> homeOf(site.id())));
    Map<List<Site>, List<StoredEntry>> claims = new LinkedHashMap<>();
    for (StoredEntry stale : drift.stale()) {
      Entry entry = recordOf(stale).orElse(null);
      SiteId id = stale.id().orElse(null);
      if (entry != null && id != null) {
        List<Site> fitting =
            open.getOrDefault(homeOf(id), List.of()).stream()
                .filter(site -> isSameSite(entry, id, site, survey, isAsReviewed))
                .toList();
        fitting =
            narrowed(
                narrowed(
                    fitting,
                    site ->
                        new Recorder(survey)
                            .siteForm(site)
                            .equals(Objects.requireNonNull(entry.reviewed()).site())),
                site -> site.symbol().equals(id.symbol()));
        fitting = narrowed(fitting, site -> Lineage.mayDescribe(id, entry, site));
        claims.computeIfAbsent(fitting, key -> new ArrayList<>()).add(stale);
      }
    }
    List<Drift.Match<Site>> matches = new ArrayList<>();
    Set<Site> taken = new HashSet<>();
    claims.forEach(
        (sites, entries) -> {
          // Twins are told apart by their order alone.
          boolean areTwins =
              sites.stream().map(site -> Moves.withoutTwin(site.id())).distinct().count() == 1;
          if (sites.size() == entries.size()
              && areTwins
              && sites.stream().noneMatch(taken::contains)) {
            taken.addAll(sites);
            IntStream.range(0, sites.size())
                .forEach(i -> matches.add(new Drift.Match<>(sites.get(i), entries.get(i))));
          }
        });
    return matches;
  }

  private static boolean isSameSite(
      Entry entry, SiteId id, Site site, Survey survey, BiPredicate<Entry, Site> isAsReviewed) {
    Reviewed before = Objects.requireNonNull(entry.reviewed());
    Recorder now = new Recorder(survey);
    if (!entry.kind().fits(site.family())) {
      return false;
    }
    if (entry.kind() != Kind.BACKLOG && entry.kind() != Kind.NOT_A_RETRY) {
      return isAsReviewed.test(entry, site);
    }
    // One expression says little, so in another member it may as well be a stranger's.
    boolean isAtHome =
        site.symbol().equals(id.symbol())
            || survey
                .workspace()
                .tree()
                .find(id.path())
                .filter(
                    file ->
                        file.language() == Language.JAVA
                            && survey.workspace().java(file).members().stream()
                                .noneMatch(member -> member.symbol().equals(id.symbol())))
                .isPresent();
    boolean hasSameSlice = before.form() != null && before.form().equals(now.form(site));
    boolean hasSameCode =
        now.siteForm(site).equals(before.site())
            && (site.symbol().equals(id.symbol()) || before.form() == null);
    // The backlog passes whatever is no worse, and a site's own values are a part of its id.
    boolean isSameRetry =
        entry.kind() == Kind.BACKLOG
            && before.form() != null
            && !before.figures().isEmpty()
            && site.symbol().equals(id.symbol())
            && Lineage.mayDescribe(id, entry, site);
    return (hasSameSlice || (isAtHome && hasSameCode) || isSameRetry)
        && isAsReviewed.test(entry, site);
  }

  private static List<Site> narrowed(List<Site> sites, Predicate<Site> test) {
    List<Site> passing = sites.size() > 1 ? sites.stream().filter(test).toList() : sites;
    return passing.isEmpty() ? sites : passing;
  }

  private static Optional<Entry> recordOf(StoredEntry stored) {
    return stored.entry().filter(entry -> entry.reviewed() != null && stored.problems().isEmpty());
  }

  private static String homeOf(SiteId id) {
    return id.path().endsWith(".java")
        ? id.path() + "#" + id.symbol().replaceFirst("\\..*", "")
        : id.path();
  }
}
