package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.java.bounds.SiteAnalysis;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.witness.Pins;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Scope;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Internal: one look at a tree, to be held against any state of its registry.
 *
 * @param sites those of the scope, in source order
 */
public record Survey(
    List<Site> sites,
    Scope scope,
    Workspace workspace,
    WitnessResolver witnesses,
    Invocation commands,
    SiteAnalysis analysis,
    Retries retries,
    Layers layers) {

  private Survey(
      List<Site> sites,
      Scope scope,
      Workspace workspace,
      WitnessResolver witnesses,
      Invocation commands,
      SiteAnalysis analysis) {
    this(sites, scope, workspace, witnesses, commands, analysis, new Retries(sites, analysis));
  }

  private Survey(
      List<Site> sites,
      Scope scope,
      Workspace workspace,
      WitnessResolver witnesses,
      Invocation commands,
      SiteAnalysis analysis,
      Retries retries) {
    this(
        sites,
        scope,
        workspace,
        witnesses,
        commands,
        analysis,
        retries,
        new Layers(sites, analysis, retries));
  }

  public Survey(
      List<Site> sites,
      Scope scope,
      Workspace workspace,
      WitnessResolver witnesses,
      Invocation commands) {
    this(
        sites,
        scope,
        workspace,
        witnesses,
        commands,
        new SiteAnalysis(
            workspace,
            sites.stream().map(Constructs::of).toList(),
            scope.families().contains(Family.RETRY_LOOP)));
  }

  public Drift<Site> drift(Registry registry) {
    return Drift.between(sites, Site::id, registry);
  }

  public Pins pins() {
    return new Pins(workspace, witnesses);
  }

  public Lineage lineage(Drift<Site> drift) {
    return new Lineage(drift, scope.families(), workspace, witnesses);
  }

  public Relocation relocation(Registry registry, Lineage lineage) {
    return new Relocation(registry, lineage, workspace, witnesses);
  }

  /** All that the code shows of a site. {@code assumptions} give settings a value, by name. */
  public RetryFacts facts(Site site, Map<String, String> assumptions) {
    RetryFacts own = analysis.of(Constructs.of(site), assumptions);
    return own.with(
        assumptions.isEmpty()
            ? layers.addedTo(own.behaviour(), site)
            : layers.addedToAssumed(own.behaviour(), site));
  }

  /**
   * The cap on a delay stands with its arithmetic, and is the retry's too unless its runs meet
   * none.
   */
  public List<CandidateBound> candidates(Site site) {
    List<CandidateBound> all = new ArrayList<>(facts(site, Map.of()).candidates());
    boolean mayBeCapped =
        behaviour(site)
            .schedule()
            .filter(schedule -> !schedule.longestWaitMs().equals(Figure.NO_LIMIT_SEEN))
            .isPresent();
    for (Site part : mayBeCapped ? retries.partsOf(site) : List.<Site>of()) {
      for (CandidateBound cap : facts(part, Map.of()).candidates()) {
        if (cap.carrier() == Carrier.MAX_DELAY && all.stream().noneMatch(cap::citesTheSameAs)) {
          all.add(cap);
        }
      }
    }
    return all;
  }

  /** The witness for a site's own code, without the search for the rest. */
  public Optional<Witness> ownCode(Site site) {
    return analysis.ownCode(Constructs.of(site));
  }

  /** Works out on several cores what these sites do, for those who go on to ask of each. */
  public void prepareBehaviours(List<Site> wanted) {
    analysis.prepare(
        wanted.stream().map(Constructs::of).toList(),
        (own, site) -> {
          own.behaviour(site);
          prepareRole(own, site);
        });
  }

  /** The same for all that a record holds of each site. */
  public void prepareRecords() {
    analysis.prepare(
        sites.stream().map(Constructs::of).toList(),
        (own, site) -> {
          prepareRole(own, site);
          own.retried(site);
          if (site.likelyRetry()) {
            own.forms().ofSlice(site);
          }
        });
  }

  /** The same for what a check compares with their records. */
  void prepareChecks(Drift<Site> drift) {
    List<Drift.Match<Site>> matches = drift.matched();
    Map<Construct, Entry> entries = new LinkedHashMap<>();
    matches.forEach(
        match ->
            match
                .entry()
                .entry()
                .filter(entry -> entry.reviewed() != null)
                .ifPresent(entry -> entries.put(Constructs.of(match.site()), entry)));
    analysis.prepare(
        Stream.concat(entries.keySet().stream(), drift.unclassified().stream().map(Constructs::of))
            .toList(),
        (own, site) -> {
          Entry entry = entries.get(site);
          if (entry == null) {
            prepareRole(own, site);
          } else if (entry.kind() == Kind.NOT_A_RETRY) {
            own.forms().reachesWait(site);
          } else if (Objects.requireNonNull(entry.reviewed()).form() != null) {
            own.retried(site);
            own.forms().ofSlice(site);
            prepareRole(own, site);
            own.nesting(site);
          }
        });
  }

  /** The schedule and the cautions alone, which is less work. */
  public Behaviour behaviour(Site site) {
    return layers.addedTo(analysis.behaviour(Constructs.of(site)), site);
  }

  List<String> retried(Site site) {
    return analysis.retried(Constructs.of(site));
  }

  /** That of a config block takes the figures of all other sites, so it waits for those. */
  private static void prepareRole(SiteAnalysis analysis, Construct site) {
    if (site.path().endsWith(".java")) {
      analysis.involvement(site);
      analysis.nesting(site);
    }
  }
}
