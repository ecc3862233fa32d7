package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Involvement;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Use;
import dev.retrycensus.checker.java.bounds.SiteAnalysis;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.SiteId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal: the role of each site, and which entry stands for it. */
public final class Retries {
  private final Map<String, List<Site>> byPath;
  private final SiteAnalysis analysis;
  private final Map<Construct, Site> byConstruct = new HashMap<>();

  Retries(List<Site> sites, SiteAnalysis analysis) {
    byPath = sites.stream().collect(Collectors.groupingBy(Site::path));
    this.analysis = analysis;
    sites.forEach(site -> byConstruct.put(Constructs.of(site), site));
  }

  public Role roleOf(Site site) {
    return involvement(site).role();
  }

  public boolean isPart(Site site) {
    return roleOf(site) == Role.PART;
  }

  /** The retries that a part serves. */
  public List<Site> partOf(Site site) {
    return involvement(site).partOf().stream()
        .map(retry -> Objects.requireNonNull(byConstruct.get(retry)))
        .sorted(Site.IN_SOURCE_ORDER)
        .toList();
  }

  public List<Use> usesOf(Site site) {
    return involvement(site).uses();
  }

  /** The parts of a retry, which stand in the files that its slice goes through. */
  public List<Site> partsOf(Site retry) {
    Set<String> paths =
        roleOf(retry) != Role.RETRY
            ? Set.of()
            : analysis.forms().ofSlice(Constructs.of(retry)).parts().stream()
                .map(part -> Ref.parse(part.ref()).path())
                .collect(Collectors.toSet());
    return paths.stream()
        .flatMap(path -> byPath.getOrDefault(path, List.of()).stream())
        .filter(site -> partOf(site).contains(retry))
        .sorted(Site.IN_SOURCE_ORDER)
        .toList();
  }

  /** The site whose entry a reviewer means: for a part that has none and serves one retry, that. */
  public Site reviewedAs(Site site, Registry registry) {
    List<Site> retries = registry.find(site.id()).isPresent() ? List.of() : partOf(site);
    return retries.size() == 1 ? retries.get(0) : site;
  }

  /** The ids that a part's entry is to stand for. */
  List<String> coveredBy(Entry entry, Site part) {
    boolean vouches =
        entry.kind() != Kind.NOT_A_RETRY
            && (entry.bounds().isEmpty()
                || entry.bounds().stream().anyMatch(bound -> bound.carrier() != Carrier.CALLER));
    return vouches ? partOf(part).stream().map(retry -> retry.id().toString()).toList() : List.of();
  }

  /** Each retry with no entry that the entry of one of its parts stands for, with that part. */
  public Map<Site, Drift.Match<Site>> covered(Drift<Site> drift) {
    Set<Site> open = Set.copyOf(drift.unclassified());
    Map<Site, Drift.Match<Site>> covered = new LinkedHashMap<>();
    for (Drift.Match<Site> match : drift.matched()) {
      match.entry().entry().stream()
          .flatMap(entry -> stillCovered(entry, match.site()).stream())
          .filter(open::contains)
          .forEach(retry -> covered.putIfAbsent(retry, match));
    }
    return covered;
  }

  /**
   * The part's record holds its loops, so one may be respelled. A call has its values in its id,
   * and may only move.
   */
  List<Site> stillCovered(Entry entry, Site part) {
    List<SiteId> ids =
        Stream.ofNullable(entry.reviewed())
            .flatMap(before -> before.covers().stream())
            .flatMap(id -> SiteId.parse(id).stream())
            .toList();
    List<Site> retries = ids.isEmpty() ? List.of() : partOf(part);
    List<SiteId> lost = new ArrayList<>(ids);
    retries.forEach(retry -> lost.remove(retry.id()));
    List<Site> covered = new ArrayList<>();
    for (Site retry : retries) {
      if (ids.contains(retry.id())
          || lost.stream()
              .filter(
                  id ->
                      id.hash().equals(retry.id().hash())
                          || (retry.family() == Family.RETRY_LOOP
                              && id.path().equals(retry.path())))
              .findFirst()
              .filter(lost::remove)
              .isPresent()) {
        covered.add(retry);
      }
    }
    return covered;
  }

  /** The sites that need an entry and have none. */
  public List<Site> unclassified(Drift<Site> drift) {
    Set<Site> covered = covered(drift).keySet();
    return drift.unclassified().stream()
        .filter(site -> !covered.contains(site) && !isPart(site))
        .toList();
  }

  private Involvement involvement(Site site) {
    return analysis.involvement(Constructs.of(site));
  }
}
