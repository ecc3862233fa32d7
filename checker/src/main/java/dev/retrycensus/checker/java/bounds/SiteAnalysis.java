package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.eval.Forecaster;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the facts on one site. Not for several threads at once. */
public final class SiteAnalysis {
  private final Workspace workspace;
  private final List<Construct> sites;

  /** What the searches of one family found, and the lifetime that it suggests. */
  private record Found(Evidence evidence, Suggestion lifetime) {}

  /** {@code sites} are all those of the tree. */
  public SiteAnalysis(Workspace workspace, List<Construct> sites) {
    this.workspace = workspace;
    this.sites = sites;
  }

  /** The witness for a Java site's own code, without the search for the rest. */
  public static Optional<Witness> ownCode(Construct site, Workspace workspace) {
    return SiteNodes.find(workspace, site).flatMap(Citations::of).map(Citation::witness);
  }

  public RetryFacts of(Construct site, Map<String, String> assumptions) {
    Node node = SiteNodes.find(workspace, site).orElse(null);
    Optional<Witness> own = ownCode(site, workspace);
    List<Citation> keptKey = List.of();
    Found found = new Found(Evidence.NONE, new Suggestion(null, "the member cannot be parsed"));
    Optional<Forecast> forecast = Optional.empty();
    if (site.form() == Form.CONFIG) {
      ConfigBounds config =
          new ConfigBounds(site, workspace.tree().find(site.path()).orElseThrow().read());
      found =
          new Found(
              config.find(), new Suggestion(null, "it depends on how the library keeps its count"));
      own = config.ownCode();
    } else if (node != null) {
      Slice slice = new Slice(node, site.form());
      found =
          switch (site.form().family()) {
            case GROWTH -> growth(slice, site.likelyRetry());
            case POLICY -> policy(slice);
            case RETRY_AFTER -> advice(slice);
            case RETRY_LOOP -> loop(slice);
          };
      if (Syntax.isLoop(node)) {
        IdempotencyKeys keys = new IdempotencyKeys(new Loop((Statement) node));
        keptKey = keys.citations();
        found = new Found(found.evidence().plus(keys.evidence()), found.lifetime());
      }
      if (site.form().family() == Family.GROWTH) {
        forecast = Optional.of(new Forecaster().forecast(node, slice.counter(), assumptions));
      }
    }
    if (forecast.isEmpty() && !assumptions.isEmpty()) {
      throw new NoVerdictException("--assume: this site has no forecast; only arithmetic has one");
    }
    Candidates candidates = new Candidates(site, found.evidence());
    return new RetryFacts(
        candidates.facts(), found.lifetime(), candidates.all(), own, keptKey, forecast);
  }

  private static Found growth(Slice slice, boolean likelyRetry) {
    Counter counter = slice.counter().orElse(null);
    GuardBounds guards = new GuardBounds(slice);
    // The loops of a look-alike's callers would only be noise.
    boolean mayRetry = likelyRetry || !slice.waits().isEmpty();
    slice.parts(mayRetry && (counter == null || !counter.isLocal())).forEach(guards::judge);
    Evidence evidence = DelayBounds.of(slice);
    if (counter == null) {
      return new Found(
          evidence.plus(guards.evidence()), new Suggestion(null, "no counter was found"));
    }
    if (!counter.feedsBack()) {
      evidence = evidence.plus(CounterClamps.of(slice.site(), counter));
      SiblingLimits.judge(slice.site(), counter, guards);
    }
    CounterStory story = new CounterStory(counter);
    return new Found(evidence.plus(guards.evidence()).plus(story.evidence()), story.suggestion());
  }

  private Found policy(Slice slice) {
    PolicyBounds bounds = new PolicyBounds(slice);
    if (slice.form() == Form.LIBRARY) {
      bounds.offerByCatalogue();
    } else {
      bounds.offerByNames();
      bounds.declaringFile().ifPresent(file -> bounds.offerBuiltIn(boundsIn(file), file));
    }
    bounds.offerAroundUses();
    return new Found(bounds.evidence(), bounds.suggestion());
  }

  private List<Lead> boundsIn(JavaFile policy) {
    return sites.stream()
        .filter(site -> site.form().family() == Family.GROWTH && site.path().equals(policy.path()))
        .flatMap(
            site ->
                SiteNodes.find(workspace, site).stream()
                    .map(node -> growth(new Slice(node, site.form()), site.likelyRetry())))
        .flatMap(found -> found.evidence().leads().stream())
        .toList();
  }

  private static Found advice(Slice slice) {
    if (slice.form() == Form.WRITE) {
      return new Found(Evidence.NONE, new Suggestion(null, "a write needs none"));
    }
    GuardBounds guards = new GuardBounds(slice);
    slice.parts(true).forEach(guards::judge);
    return new Found(
        DelayBounds.of(slice).plus(guards.evidence()),
        slice.waits().isEmpty()
            ? new Suggestion(null, "no wait for the advice was found")
            : new Suggestion(
                Lifetime.IN_CYCLE, "the advice is waited for, and a new response brings its own"));
  }

  private static Found loop(Slice slice) {
    Loop loop = new Loop((Statement) slice.site());
    GuardBounds guards = new GuardBounds(slice);
    slice.parts(false).forEach(guards::judge);
    Evidence evidence = LoopFacts.of(loop).plus(guards.evidence());
    evidence = evidence.plus(LoopDeadline.of(loop, evidence.leads()));
    CounterStory story =
        guards.counters().stream()
            .filter(counter -> Member.of(counter).equals(Member.of(loop.statement())))
            .findFirst()
            .map(counter -> new CounterStory(new Counter(counter, false)))
            .orElse(null);
    return story == null
        ? new Found(
            evidence, new Suggestion(Lifetime.IN_CYCLE, "the loop starts afresh with each call"))
        : new Found(evidence.plus(story.evidence()), story.suggestion());
  }
}
