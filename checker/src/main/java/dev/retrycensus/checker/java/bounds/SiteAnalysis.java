package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Involvement;
import dev.retrycensus.checker.facts.Nesting;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the facts on the sites of one tree. Not for several threads at once. */
public final class SiteAnalysis {
  private final Workspace workspace;
  private final List<Construct> sites;
  private final Configuration configuration;
  private final Answers answers;
  private final boolean hasLoops;
  private final Map<Workspace, SiteAnalysis> others = new ConcurrentHashMap<>();
  private @Nullable Analysers analysers;
  private boolean isIndexed;

  /** What holds syntax trees, and so lasts only until the workspace forgets those. */
  private final class Analysers {
    final int generation = workspace.generation();
    final Scenarios scenarios = new Scenarios(configuration);
    final LibraryPolicies libraries = new LibraryPolicies(workspace, configuration, scenarios);
    final SharedRetries shared = new SharedRetries(workspace, sites, scenarios, answers);
    final SiteFindings findings = new SiteFindings(workspace, sites, scenarios, libraries, shared);
    final RetryEnds ends = new RetryEnds(workspace, scenarios, shared);
    final Nestings nestings = new Nestings(sites, scenarios, ends, answers);
    final Roles roles =
        new Roles(
            workspace,
            sites,
            shared,
            ends,
            SiteAnalysis.this::plain,
            findings::isWaitedFor,
            SiteAnalysis.this::behaviour,
            answers,
            hasLoops);
    final SiteForms forms =
        new SiteForms(
            workspace,
            configuration,
            scenarios,
            site -> plain(site).footprints().get(),
            shared,
            new UseForms(ends, nestings),
            answers);
    Map.@Nullable Entry<Construct, Findings> latest;
  }

  /**
   * {@code sites} are all those of the tree, and {@code hasLoops} says whether loops were looked
   * for.
   */
  public SiteAnalysis(Workspace workspace, List<Construct> sites, boolean hasLoops) {
    this(workspace, sites, hasLoops, Configuration.of(workspace.tree()), new Answers());
  }

  private SiteAnalysis(
      Workspace workspace,
      List<Construct> sites,
      boolean hasLoops,
      Configuration configuration,
      Answers answers) {
    this.hasLoops = hasLoops;
    this.workspace = workspace;
    this.sites = sites;
    this.configuration = configuration;
    this.answers = answers;
  }

  private Analysers analysers() {
    if (analysers == null || analysers.generation != workspace.generation()) {
      analysers = new Analysers();
    }
    return analysers;
  }

  /**
   * Asks a question of each of these sites, on several cores. Whoever asks it again gets the answer
   * at once.
   */
  public void prepare(List<Construct> wanted, BiConsumer<SiteAnalysis, Construct> question) {
    if (!wanted.isEmpty() && !isIndexed) {
      // The first question about layers would otherwise read all of the tree on one thread.
      askEach(
          sites,
          (own, site) ->
              own.guarded(site, () -> own.analysers().nestings.startsOf(site), found -> found));
      isIndexed = true;
    }
    askEach(wanted, question);
  }

  private void askEach(List<Construct> wanted, BiConsumer<SiteAnalysis, Construct> question) {
    workspace
        .views()
        .each(
            wanted,
            Construct::path,
            view -> {
              SiteAnalysis own =
                  view.equals(workspace)
                      ? this
                      : others.computeIfAbsent(
                          view,
                          key -> new SiteAnalysis(view, sites, hasLoops, configuration, answers));
              return site -> question.accept(own, site);
            });
  }

  /** The witness for a site's own code, without the search for the rest. */
  public Optional<Witness> ownCode(Construct site) {
    if (site.form() == Form.UNREAD) {
      return Optional.of(UnreadSites.ownCode(workspace, site));
    }
    return (site.isSetting()
            ? analysers().libraries.cite(site.path(), site.line())
            : SiteNodes.find(workspace, site)
                .flatMap(site.form() == Form.CALL ? Citations::ofOutline : Citations::of))
        .map(Citation::witness);
  }

  /** The schedule and the cautions alone, which is less work. */
  public Behaviour behaviour(Construct site) {
    return answers.to(
        Behaviour.class,
        site,
        () -> guarded(site, () -> plain(site).behaviour(), Findings::behaviour));
  }

  /**
   * The types and the tests that decide which failures are retried. It takes the same runs as
   * {@link #behaviour}, and keeps that too.
   */
  public List<String> retried(Construct site) {
    record Retried(List<String> failures) {}
    return answers
        .to(
            Retried.class,
            site,
            () ->
                guarded(
                    site,
                    () -> {
                      Findings found = plain(site);
                      answers.to(Behaviour.class, site, found::behaviour);
                      return new Retried(found.retried().get());
                    },
                    found -> new Retried(List.of())))
        .failures();
  }

  /** A site whose code cannot be followed needs an entry of its own. */
  public Involvement involvement(Construct site) {
    return guarded(
        site,
        () -> analysers().roles.of(site),
        found -> Involvement.as(site.form().family() == Family.GROWTH ? Role.BACKOFF : Role.RETRY));
  }

  /** {@link Nesting#UNSEEN} for a site whose repetition is out of sight, and for a part. */
  public Nesting nesting(Construct site) {
    return answers.to(
        Nesting.class,
        site,
        () ->
            guarded(
                site,
                () ->
                    analysers().nestings.isLayer(site)
                        ? analysers().nestings.of(site, plain(site))
                        : Nesting.UNSEEN,
                found -> Nesting.UNSEEN));
  }

  public SiteForms forms() {
    return analysers().forms;
  }

  /** All that the site's runs do, as one text; empty unless they are complete. */
  public Optional<String> runs(Construct site) {
    return guarded(site, () -> plain(site).runs().get(), found -> Optional.empty());
  }

  /**
   * {@code assumed} gives settings a value, by name.
   *
   * @throws NoVerdictException if one is malformed, or the site has no use for it
   */
  public RetryFacts of(Construct site, Map<String, String> assumed) {
    return assumed.isEmpty()
        ? answers.to(RetryFacts.class, site, () -> factsWith(site, assumed))
        : factsWith(site, assumed);
  }

  private RetryFacts factsWith(Construct site, Map<String, String> assumed) {
    Assumptions assumptions = new Assumptions(assumed);
    RetryFacts facts =
        guarded(
            site,
            () -> facts(site, analysers().findings.of(site, assumptions, true)),
            found -> facts(site, found));
    assumptions.requireUsed(
        facts.behaviour().schedule(),
        others ->
            guarded(site, () -> analysers().findings.of(site, others, true), found -> found)
                .behaviour()
                .schedule());
    return facts;
  }

  /** The questions about one site follow each other, and share its runs. */
  private Findings plain(Construct site) {
    Analysers own = analysers();
    if (own.latest == null || !own.latest.getKey().equals(site)) {
      own.latest = Map.entry(site, own.findings.of(site, Assumptions.none(), false));
    }
    return own.latest.getValue();
  }

  /** Code that nobody foresaw costs its own site's figures, and never the run. */
  private <T> T guarded(Construct site, Supplier<T> work, Function<Findings, T> otherwise) {
    try {
      return work.get();
    } catch (NoVerdictException | SourceException refusal) {
      throw refusal;
    } catch (RuntimeException | StackOverflowError odd) {
      String why = "its code could not be followed (" + odd.getClass().getSimpleName() + ")";
      return otherwise.apply(Findings.unknown(site.form(), why));
    }
  }

  private RetryFacts facts(Construct site, Findings found) {
    Story story = found.story().get();
    Candidates candidates = new Candidates(site, found.evidence());
    List<Fact> facts = Stream.concat(candidates.facts().stream(), story.facts().stream()).toList();
    return new RetryFacts(
        facts,
        story.lifetime(),
        candidates.all(),
        ownCode(site),
        story.keptKey(),
        story.attempt(),
        story.reachesNoWait(),
        story.forecast(),
        found.behaviour());
  }

  /** Whether the tree has a file for a type of this name. */
  public boolean declares(String type) {
    return workspace.declares(type);
  }
}
