package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Nesting;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.java.bounds.SiteAnalysis;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.model.TimeLimits;
import dev.retrycensus.registry.Family;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: multiplies the retries that run inside each other, and adds their timeouts up. */
public final class Layers {
  private final List<Site> sites;
  private final SiteAnalysis analysis;
  private final Retries retries;
  private final Map<Site, Layering> known = new HashMap<>();
  private @Nullable Map<Site, List<Link>> inside;

  /** Whether one retry's giving up makes another try again. */
  private enum Reach {
    NO,
    PERHAPS,
    YES
  }

  private record Link(Site outer, Site inner, Reach reach) {}

  Layers(List<Site> sites, SiteAnalysis analysis, Retries retries) {
    this.sites = sites;
    this.analysis = analysis;
    this.retries = retries;
  }

  /** A part has the layers of the worst of its retries. */
  synchronized Behaviour addedTo(Behaviour own, Site site) {
    Site retry =
        retries.partOf(site).stream()
            .max(Comparator.comparing(one -> of(one).calls()))
            .orElse(site);
    if (own.schedule().isEmpty()) {
      return own;
    }
    Layering layering = of(retry);
    if (nesting(retry).equals(Nesting.UNSEEN)) {
      return own.layered(layering, own.cautions());
    }
    return own.layered(
        layering,
        Stream.of(
                own.cautions().stream().filter(caution -> caution.kind() != Caution.Kind.NESTED),
                nested(retry).stream(),
                overrun(retry, layering).stream(),
                nesting(retry).cautions().stream().filter(caution -> !has(own, caution.kind())))
            .flatMap(some -> some)
            .filter(caution -> !isOfSomeCallers(caution, site))
            .toList());
  }

  /** What only some of a helper's retries do is their caution, and not the helper's. */
  private boolean isOfSomeCallers(Caution caution, Site part) {
    return caution.kind() != Caution.Kind.NESTED
        && retries.partOf(part).stream()
                .map(
                    retry ->
                        has(analysis.behaviour(Constructs.of(retry)), caution.kind())
                            || nesting(retry).cautions().stream()
                                .anyMatch(other -> other.kind() == caution.kind()))
                .distinct()
                .count()
            > 1;
  }

  private static boolean has(Behaviour behaviour, Caution.Kind kind) {
    return behaviour.cautions().stream().anyMatch(caution -> caution.kind() == kind);
  }

  private Layering of(Site retry) {
    // Retries that call each other in a circle have no innermost layer.
    Layering layering = known.putIfAbsent(retry, Layering.UNKNOWN);
    if (layering == null) {
      layering = work(retry, scheduleOf(retry));
      known.put(retry, layering);
    }
    return layering;
  }

  /** A retry that runs inside itself is counted twice, though it may go deeper. */
  private Layering within(Site outer, Site inner) {
    if (!inner.equals(outer)) {
      return of(inner);
    }
    Figure attempts = scheduleOf(inner).attempts();
    return new Layering(
        Figure.UNKNOWN,
        List.of(layerOf(inner)),
        Timeouts.UNKNOWN,
        Figure.UNKNOWN,
        attempts instanceof Figure.Known some ? Map.of(Layering.CALLS, some.value()) : Map.of(),
        Map.of());
  }

  private Layering.Layer layerOf(Site retry) {
    return new Layering.Layer(
        retry.id().toString(), retry.path(), retry.line(), scheduleOf(retry).attempts());
  }

  /** The same for a schedule that rests on assumed values. The retries inside keep their own. */
  synchronized Behaviour addedToAssumed(Behaviour own, Site site) {
    Behaviour layered = addedTo(own, site);
    return own.schedule().isEmpty() || retries.isPart(site)
        ? layered
        : layered.layered(work(site, own.schedule().get()), layered.cautions());
  }

  private Layering work(Site retry, Schedule schedule) {
    Nesting nesting = nesting(retry);
    List<Link> links = links().getOrDefault(retry, List.of());
    Site worst =
        links.stream()
            .filter(link -> link.reach() == Reach.YES)
            .map(Link::inner)
            .max(
                Comparator.comparing((Site inner) -> !inner.equals(retry))
                    .thenComparing(inner -> sure(within(retry, inner))))
            .orElse(null);
    Layering inner = worst == null ? null : within(retry, worst);
    Set<Construct> linked =
        links.stream().map(link -> Constructs.of(link.inner())).collect(Collectors.toSet());
    boolean isWhole =
        nesting.reaches() != null
            && nesting.reaches().stream()
                .allMatch(
                    other ->
                        linked.contains(other)
                            || other.equals(Constructs.of(retry))
                            || isBelow(other, links))
            && links.stream()
                .allMatch(
                    link ->
                        link.reach() == Reach.NO
                            || (link.reach() == Reach.YES
                                && !within(link.outer(), link.inner()).calls().isUnknown()));
    boolean isAroundItself =
        !retry.equals(worst) && links.contains(new Link(retry, retry, Reach.YES));
    Figure sure =
        schedule
            .attempts()
            .times(inner == null ? Figure.of(1) : sure(inner))
            .times(isAroundItself ? schedule.attempts() : Figure.of(1));
    Figure calls = isWhole || sure.equals(Figure.NO_LIMIT_SEEN) ? sure : Figure.UNKNOWN;

    Figure attempt = attemptTimeout(nesting, links);
    Figure cut = nesting.limits().ofAll().stream().reduce(Figure.NO_LIMIT_SEEN, Figure::least);
    Figure deadline = cut.least(nesting.limits().windowMs());
    Figure all = schedule.attempts().times(attempt).plus(schedule.totalWaitMs());
    // A window ends no attempt that hangs, and leaves open how many slow ones fit into it.
    boolean fits =
        attempt.equals(Figure.NO_LIMIT_SEEN)
            || (!nesting.limits().windowMs().isUnknown()
                && all.compareTo(nesting.limits().windowMs()) <= 0);
    Figure elapsed = fits ? all.least(cut) : Figure.UNKNOWN;

    Map<String, Double> atLeast = new LinkedHashMap<>();
    if (calls.isUnknown() && sure instanceof Figure.Known some) {
      atLeast.put(Layering.CALLS, some.value());
    }
    Figure waits =
        schedule
            .totalWaitMs()
            .plus(
                worst == null
                    ? Figure.of(0)
                    : schedule.attempts().times(scheduleOf(worst).totalWaitMs()));
    if (elapsed.isUnknown()
        && nesting.limits().ofAll().isEmpty()
        && waits instanceof Figure.Known some
        && some.value() > 0) {
      atLeast.put(Layering.ELAPSED, some.value());
    }
    Map<String, String> held = new LinkedHashMap<>();
    Stream.ofNullable(inner)
        .flatMap(one -> Stream.ofNullable(one.held().get(Layering.ATTEMPT_TIMEOUT)))
        .forEach(time -> held.put(Layering.ATTEMPT_TIMEOUT, time));
    if (inner != null && !sure.isUnknown() && !sure.equals(schedule.attempts())) {
      held.put(Layering.CALLS, sure.plain());
    }
    nesting.limits().ofAttempt().stream()
        .reduce(Figure::plus)
        .ifPresent(sum -> held.put(Layering.ATTEMPT_TIMEOUT, spelled(sum)));
    nesting.limits().ofAll().stream()
        .reduce(Figure::least)
        .ifPresent(least -> held.put(Layering.DEADLINE, spelled(least)));
    Layering.Layer own = layerOf(retry);
    return new Layering(
        calls,
        Stream.concat(Stream.of(own), inner == null ? Stream.empty() : inner.layers().stream())
            .toList(),
        new Timeouts(attempt, deadline, deadline.equals(cut)),
        elapsed,
        atLeast,
        held);
  }

  /** An attempt that is nothing but an inner retry takes as long as that. */
  private Figure attemptTimeout(Nesting nesting, List<Link> links) {
    Nesting.Limits own = nesting.limits();
    if (own.isTimed() == null || (links.size() > 1 && own.ofAttempt().isEmpty())) {
      return Figure.UNKNOWN;
    }
    if (!own.ofAttempt().isEmpty()) {
      return own.isTimed() && own.ofAttempt().size() == 1 ? own.ofAttempt().get(0) : Figure.UNKNOWN;
    }
    if (links.isEmpty()) {
      return Figure.NO_LIMIT_SEEN;
    }
    Site inner = links.get(0).inner();
    Figure elapsed = within(links.get(0).outer(), inner).elapsedMs();
    return own.isTimed()
            || inner.form().equals(Form.CLIENT.label())
            || elapsed.equals(Figure.NO_LIMIT_SEEN)
        ? elapsed
        : Figure.UNKNOWN;
  }

  /** Whether it runs further in, where the layer above it counts it. */
  private boolean isBelow(Construct other, List<Link> links) {
    return links.stream()
        .map(link -> nesting(link.inner()).reaches())
        .anyMatch(further -> further != null && further.contains(other));
  }

  private Optional<Caution> nested(Site retry) {
    Optional<Link> around =
        links().values().stream()
            .flatMap(List::stream)
            .filter(link -> link.inner().equals(retry) && multiplies(link))
            .findFirst();
    Optional<Link> within =
        links().getOrDefault(retry, List.of()).stream()
            .filter(this::multiplies)
            .max(Comparator.comparing(link -> sure(within(link.outer(), link.inner()))));
    return around
        .map(link -> caution("it runs inside the retry in ", link.outer(), link))
        .or(() -> within.map(link -> caution("it runs around the retry in ", link.inner(), link)));
  }

  /**
   * The inner one is known to repeat and may give up, and the outer one is not known to try only
   * once.
   */
  private boolean multiplies(Link link) {
    Figure once = Figure.of(1);
    Figure outer = scheduleOf(link.outer()).attempts();
    return link.reach() == Reach.YES
        && !outer.equals(once)
        && !scheduleOf(link.inner()).attempts().equals(Figure.NO_LIMIT_SEEN)
        && sure(within(link.outer(), link.inner())).compareTo(once) > 0;
  }

  private Caution caution(String relation, Site other, Link link) {
    List<Figure> factors =
        Stream.concat(
                Stream.of(scheduleOf(link.outer()).attempts()),
                within(link.outer(), link.inner()).layers().stream().map(Layering.Layer::attempts))
            .takeWhile(one -> !one.isUnknown())
            .toList();
    Figure product = factors.stream().reduce(Figure.of(1), Figure::times);
    String calls =
        factors.size() < 2
            ? "the attempts multiply"
            : product instanceof Figure.Known
                ? factors.stream().map(Figure::plain).collect(Collectors.joining(" x "))
                    + " = "
                    + product.plain()
                    + " calls"
                : "together they have no limit that was seen";
    return Fault.NESTED.caution(
        relation + other.symbol() + ": " + calls, other.path(), other.line());
  }

  private Optional<Caution> overrun(Site retry, Layering layering) {
    // The defaults of a client are its makers' choice, and no fault of the tree.
    if (retry.form().equals(Form.CLIENT.label()) && !retry.likelyRetry()) {
      return Optional.empty();
    }
    if (!(layering.timeouts().attemptMs() instanceof Figure.Known attempt
            && layering.timeouts().deadlineMs() instanceof Figure.Known deadline)
        || attempt.value() <= 0
        || deadline.value() <= 0
        || scheduleOf(retry).attempts().compareTo(Figure.of(1)) <= 0
        || new TimeLimits(
                Duration.ofMillis((long) deadline.value()),
                Duration.ofMillis((long) attempt.value()))
            .timeoutCanFireFirst()) {
      return Optional.empty();
    }
    return Optional.of(
        Fault.DEADLINE_OVERRUN.caution(
            "one attempt may take "
                + Units.formatMillis(attempt.value())
                + " and all of them "
                + Units.formatMillis(deadline.value()),
            retry.path(),
            retry.line()));
  }

  private Map<Site, List<Link>> links() {
    if (inside == null) {
      List<Construct> all = sites.stream().filter(Layers::mayBeLayer).map(Constructs::of).toList();
      analysis.prepare(all, SiteAnalysis::nesting);
      Map<Construct, Site> byConstruct =
          sites.stream()
              .collect(Collectors.toMap(Constructs::of, site -> site, (one, other) -> one));
      inside =
          sites.stream()
              .flatMap(
                  inner ->
                      nesting(inner).around().stream()
                          .map(
                              around -> {
                                Site outer =
                                    Objects.requireNonNull(byConstruct.get(around.retry()));
                                return new Link(outer, inner, reach(inner, outer, around.way()));
                              }))
              .distinct()
              .collect(Collectors.groupingBy(Link::outer, LinkedHashMap::new, Collectors.toList()));
    }
    return inside;
  }

  private Reach reach(Site inner, Site outer, Nesting.Way way) {
    boolean isWrapped = way == Nesting.Way.WRAPPED;
    List<String> taken = operationOf(outer).retriesOn();
    List<String> rethrown = operationOf(inner).retriesOn();
    Set<List<String>> endings =
        !nesting(inner).endings().isEmpty()
            ? nesting(inner).endings()
            : Objects.requireNonNullElse(rethrown, List.of(Operation.ANY)).stream()
                .map(List::of)
                .collect(Collectors.toSet());
    if (taken == null || way == Nesting.Way.POSSIBLE) {
      return Reach.PERHAPS;
    }
    if (inner.form().equals(Form.CLIENT.label())) {
      // It gives up with an exception of its library, or with a reply that has a status.
      return taken.stream()
              .anyMatch(one -> !one.equals(Operation.RESULT) && !analysis.declares(one))
          ? Reach.YES
          : isWrapped || taken.contains(Operation.RESULT) ? Reach.PERHAPS : Reach.NO;
    }
    return endings.stream()
        .map(
            ending -> {
              if (ending.isEmpty()) {
                return taken.stream()
                        .anyMatch(
                            one -> one.equals(Operation.RESULT) || Character.isDigit(one.charAt(0)))
                    ? Reach.YES
                    : taken.contains(Operation.ANY) ? Reach.PERHAPS : Reach.NO;
              }
              boolean throwsAny =
                  Set.of(Operation.ANY, "Exception", "Throwable").contains(ending.get(0));
              boolean isAbove =
                  nesting(outer).caught().stream()
                      .anyMatch(
                          type -> taken.contains(type.get(0)) && type.contains(ending.get(0)));
              if (taken.contains(Operation.ANY)
                  || (!isWrapped
                      && !taken.equals(List.of(Operation.RESULT))
                      && (throwsAny || isAbove || !Collections.disjoint(taken, ending)))) {
                return Reach.YES;
              }
              boolean areKnown =
                  ending.contains("Exception")
                      && !nesting(outer).caught().isEmpty()
                      && nesting(outer).caught().stream()
                          .allMatch(type -> type.contains("Exception"));
              return areKnown && !isWrapped ? Reach.NO : Reach.PERHAPS;
            })
        .max(Comparator.naturalOrder())
        .orElse(Reach.PERHAPS);
  }

  private static Figure sure(Layering layering) {
    return layering.calls().isUnknown()
        ? Figure.of(layering.atLeast().getOrDefault(Layering.CALLS, 1.0))
        : layering.calls();
  }

  private static String spelled(Figure limit) {
    return limit.isUnknown() ? "set" : limit.plain();
  }

  static boolean mayBeLayer(Site site) {
    return site.family() == Family.RETRY_LOOP || site.family() == Family.POLICY;
  }

  private Nesting nesting(Site site) {
    return mayBeLayer(site) ? analysis.nesting(Constructs.of(site)) : Nesting.UNSEEN;
  }

  private Schedule scheduleOf(Site site) {
    return analysis.behaviour(Constructs.of(site)).schedule().orElse(Schedule.unknown(""));
  }

  private Operation operationOf(Site site) {
    return analysis.behaviour(Constructs.of(site)).operation();
  }
}
