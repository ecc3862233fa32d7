package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.eval.Forecaster;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Declarations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains the sites of one tree. Not for several threads at once. */
public final class Explainer {
  private static final int LINES_AROUND = 5;
  private static final int MAX_LINES = 30;
  private static final int MAX_FACTS_PER_TOPIC = 6;

  private final Workspace workspace;
  private final WitnessResolver resolver;
  private final Registry registry;
  private final List<Site> sites;
  private final Declarations declarations;
  private final Callers callers;
  private final Forecaster forecaster;
  private final Searches searches;

  /**
   * Reads nothing yet.
   *
   * @param registryFile where the registry is or would be
   * @param registry {@link Registry#empty()} if there is none yet
   * @param sites every site of the tree
   */
  public Explainer(Workspace workspace, Path registryFile, Registry registry, List<Site> sites) {
    this.workspace = workspace;
    this.resolver = new WitnessResolver(workspace, registryFile);
    this.registry = registry;
    this.sites = List.copyOf(sites);
    this.declarations = new Declarations(workspace);
    this.callers = new Callers(workspace, declarations);
    this.forecaster = new Forecaster(declarations, callers);
    this.searches = new Searches(workspace, this.sites);
  }

  /** The witness for a Java site's own code, without the search for the rest of the evidence. */
  public Optional<Witness> ownCode(Site site) {
    return SiteNodes.find(workspace, site).flatMap(SiteNodes::cite).map(Citation::witness);
  }

  public Explanation explain(Site site) {
    return explain(site, Map.of());
  }

  /**
   * {@code assumptions} give operands of the forecast a value, by name, and change nothing else.
   *
   * @throws NoVerdictException if one is malformed, or the forecast has no use for it
   */
  public Explanation explain(Site site, Map<String, String> assumptions) {
    Inquiry inquiry = new Inquiry(declarations, callers, forecaster);
    Candidates witnesses = new Candidates(inquiry, resolver);
    Form form = Searches.formOf(site);
    Optional<Node> node = SiteNodes.find(workspace, site);
    Optional<Witness> own = node.flatMap(SiteNodes::cite).map(Citation::witness);
    List<Citation> key = List.of();
    Suggestion lifetime = new Suggestion(null, "the member cannot be parsed");
    if (form == Form.CONFIG) {
      ConfigBounds config = new ConfigBounds(site, textOf(site));
      config.offer(inquiry);
      own = config.ownCode();
      lifetime = new Suggestion(null, "it depends on how the library keeps its count");
    } else if (node.isPresent()) {
      lifetime =
          switch (site.family()) {
            case GROWTH -> searches.growth(site, node.get(), inquiry);
            case POLICY -> searches.policy((Expression) node.get(), form, inquiry);
            case RETRY_AFTER -> searches.advice(node.get(), form, inquiry);
            case RETRY_LOOP -> searches.loop(new Loop((Statement) node.get()), inquiry);
          };
      if (site.family() == Family.RETRY_LOOP) {
        key = new IdempotencyKeys(new Loop((Statement) node.get()), inquiry).citations();
      } else {
        offerBoundsOfLoops(site, node.get(), inquiry, witnesses);
      }
    }
    if (!registry.scope().families().contains(site.family())) {
      String family = site.family().label();
      String text =
          family
              + " is outside the registry's scope; before you classify, run init --extend --family "
              + family;
      inquiry.note(new Fact(Topic.CAUTION, text, site.path(), site.line(), ""));
    }
    List<CandidateBound> candidates = witnesses.of(site);
    Optional<Forecast> forecast = forecast(site, assumptions);
    if (forecast.isEmpty() && !assumptions.isEmpty()) {
      throw new NoVerdictException("--assume: this site has no forecast; only arithmetic has one");
    }
    return new Explanation(
        site,
        context(site),
        firstOfEachTopic(inquiry.facts()),
        Optional.ofNullable(lifetime.lifetime()),
        lifetime.reason(),
        candidates,
        own.filter(witness -> witnesses.cite(witness).isPresent()),
        key.stream().filter(witnesses::resolves).toList(),
        forecast,
        MentioningTests.of(site, workspace, witnesses));
  }

  /** The forecast alone, which is much less work. Only a growth site has one. */
  public Optional<Forecast> forecast(Site site, Map<String, String> assumptions) {
    if (site.family() != Family.GROWTH) {
      return Optional.empty();
    }

    return SiteNodes.find(workspace, site)
        .map(
            code ->
                forecaster.forecast(
                    code, Searches.driverOf(code, Searches.formOf(site)), assumptions));
  }

  /** A reviewer has already said what bounds the loop that a site stands in. */
  private void offerBoundsOfLoops(Site site, Node node, Inquiry inquiry, Candidates witnesses) {
    for (Site loop : sites) {
      if (loop.family() == Family.RETRY_LOOP
          && loop.path().equals(site.path())
          && SiteNodes.find(workspace, loop)
              .filter(around -> Syntax.contains(around, node))
              .isPresent()) {
        List<Bound> bounds =
            registry
                .find(loop.id())
                .flatMap(StoredEntry::entry)
                .map(Entry::bounds)
                .orElse(List.of());
        for (Bound bound : bounds) {
          String reason = "the registry has it as a bound of the loop at line " + loop.line();
          List<Citation> cited =
              bound.witnesses().stream()
                  .flatMap(witness -> witnesses.cite(witness).stream())
                  .toList();
          if (cited.size() == bound.witnesses().size()) {
            inquiry.offer(
                new Lead(
                    bound.carrier(),
                    reason,
                    Stream.ofNullable(bound.when()).toList(),
                    cited,
                    List.of(),
                    Route.REVIEWED));
          }
        }
      }
    }
  }

  private static List<Fact> firstOfEachTopic(List<Fact> facts) {
    List<Fact> kept = new ArrayList<>();
    for (Topic topic : Topic.values()) {
      List<Fact> own = facts.stream().filter(fact -> fact.topic() == topic).distinct().toList();
      int shown =
          topic == Topic.EXIT || topic == Topic.RETRIED || own.size() == MAX_FACTS_PER_TOPIC + 1
              ? own.size()
              : Math.min(own.size(), MAX_FACTS_PER_TOPIC);
      kept.addAll(own.subList(0, shown));
      if (shown < own.size()) {
        Fact next = own.get(shown);
        kept.add(
            new Fact(
                topic,
                "and " + (own.size() - shown) + " more, from here on",
                next.path(),
                next.line(),
                ""));
      }
    }
    return kept;
  }

  private SourceText textOf(Site site) {
    return workspace.tree().find(site.path()).orElseThrow().read();
  }

  private List<Explanation.Line> context(Site site) {
    SourceText text = textOf(site);
    int first =
        Math.max(1, Math.max(site.extent().line(), site.line() - MAX_LINES / 2) - LINES_AROUND);
    int end =
        site.family() == Family.RETRY_LOOP
            ? SiteNodes.find(workspace, site).map(loop -> Syntax.end(loop).line).orElse(site.line())
            : site.extent().endLine() + LINES_AROUND;
    int last = Math.min(text.lineCount(), Math.min(end, first + MAX_LINES));
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> new Explanation.Line(number, text.line(number)))
        .toList();
  }
}
