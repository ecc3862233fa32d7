package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.Position;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Involvement;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Use;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.registry.Family;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which sites are retries, and which only serve some. A site is a part only if the entries of
 * its retries hold all that it decides. Not for several threads at once.
 */
final class Roles {
  private final Workspace workspace;
  private final SharedRetries shared;
  private final RetryEnds ends;
  private final Function<Construct, Findings> findings;
  private final Function<Construct, Behaviour> behaviours;
  private final Answers answers;
  private final boolean hasLoops;

  /** Whether the retry that comes by a path waits for a delay. */
  private final BiPredicate<Construct, CallPath> isServed;

  private final Map<String, Construct> byPlace = new LinkedHashMap<>();
  private final Map<String, List<Construct>> reentries;

  Roles(
      Workspace workspace,
      List<Construct> sites,
      SharedRetries shared,
      RetryEnds ends,
      Function<Construct, Findings> findings,
      BiPredicate<Construct, CallPath> isServed,
      Function<Construct, Behaviour> behaviours,
      Answers answers,
      boolean hasLoops) {
    this.hasLoops = hasLoops;
    this.workspace = workspace;
    this.shared = shared;
    this.ends = ends;
    this.findings = findings;
    this.isServed = isServed;
    this.behaviours = behaviours;
    this.answers = answers;
    sites.forEach(site -> byPlace.put(site.place(), site));
    reentries =
        sites.stream()
            .filter(site -> site.form().reenters())
            .collect(Collectors.groupingBy(Construct::path));
  }

  Involvement of(Construct site) {
    return answers.to(Involvement.class, site, () -> find(site));
  }

  private Involvement find(Construct site) {
    List<SharedRetries.Way> ways = shared.waysOf(site);
    if (!ways.isEmpty()) {
      return retry(ways.stream().flatMap(way -> way.giver().uses().stream()).map(Point::span));
    }
    return switch (site.form().family()) {
      case RETRY_AFTER -> Involvement.as(Role.HEADER);
      case GROWTH -> site.form() == Form.UNPARSED ? Involvement.as(Role.BACKOFF) : ofDelay(site);
      case RETRY_LOOP -> ofShared(site);
      case POLICY ->
          site.form() == Form.OWN
              ? ofDelay(site)
              : site.path().endsWith(".java") || site.form() == Form.UNREAD
                  ? ofShared(site)
                  : ofConfig(site);
    };
  }

  private Involvement ofShared(Construct site) {
    Sharing sharing = shared.of(site);
    List<Construct> calls =
        sharing.givers().stream()
            .map(giver -> byPlace.get(shared.placeOf(giver)))
            .distinct()
            .toList();
    if (sharing.own() == null
        && calls.stream().allMatch(call -> call != null && !shared.waysOf(call).isEmpty())) {
      return new Involvement(Role.PART, calls, List.of());
    }
    boolean isPolicy = site.isPolicyInCode() && site.form() != Form.CLIENT;
    return retry(
        (isPolicy ? ends.of(site).calls() : sharing.uses())
            .stream().map(Point::span).filter(use -> !isAt(use, site)));
  }

  private Involvement ofDelay(Construct site) {
    List<Construct> takers = shared.takersOf(site);
    if (!takers.isEmpty()) {
      return new Involvement(Role.PART, takers, List.of());
    }
    Served served = findings.apply(site).served().get();
    Set<Construct> retries = new LinkedHashSet<>();
    for (Repetition repetition : served.repetitions()) {
      List<Construct> own =
          sitesOf(repetition).stream().flatMap(repeating -> retriesOf(repeating, site)).toList();
      if (own.isEmpty()) {
        // Its repetition is in sight, and no other site stands for that.
        return Involvement.as(hasLoops ? Role.RETRY : Role.BACKOFF);
      }
      retries.addAll(own);
    }
    return retries.isEmpty()
        ? Involvement.as(served.isDelay() ? Role.BACKOFF : Role.ARITHMETIC)
        : new Involvement(Role.PART, List.copyOf(retries), List.of());
  }

  /**
   * An object that a shared loop is given is a retry of its own, unless a call is seen to take it.
   */
  private Stream<Construct> retriesOf(Construct repeating, Construct part) {
    Sharing sharing = shared.of(repeating);
    if (part.form() == Form.OWN && (sharing.isCutOff() || !sharing.givers().isEmpty())) {
      return Stream.empty();
    }
    return Stream.concat(
        sharing.givers().stream()
            .filter(giver -> isServed.test(part, giver.path()))
            .map(giver -> byPlace.get(shared.placeOf(giver)))
            .filter(Objects::nonNull),
        Stream.of(repeating)
            .filter(
                any ->
                    of(repeating).role() == Role.RETRY
                        && (sharing.givers().isEmpty()
                            || isServed.test(part, sharing.ownOrAny()))));
  }

  private List<Construct> sitesOf(Repetition repetition) {
    Loop loop = repetition.loop();
    if (loop != null) {
      Position at = Syntax.begin(NodeSpan.nodeOf(loop.span()));
      return Stream.ofNullable(byPlace.get(Construct.place(loop.span().path(), at.line, at.column)))
          .filter(site -> site.form().family() == Family.RETRY_LOOP)
          .toList();
    }
    return Stream.concat(
            Stream.of(repetition.root()), repetition.marks().stream().map(Point::procedure))
        .flatMap(
            procedure ->
                reentries.getOrDefault(procedure.span().path(), List.of()).stream()
                    .filter(
                        site ->
                            SiteNodes.find(workspace, site)
                                .filter(node -> procedure.span().contains(new NodeSpan(node)))
                                .isPresent()))
        .distinct()
        .toList();
  }

  /** A library reads its config by itself, unless the figures of a retry in the code rest on it. */
  private Involvement ofConfig(Construct site) {
    List<Construct> readers =
        byPlace.values().stream()
            .filter(
                other ->
                    other.path().endsWith(".java")
                        && other.form().family() != Family.GROWTH
                        && other.form().family() != Family.RETRY_AFTER)
            .filter(
                other ->
                    behaviours.apply(other).schedule().stream()
                        .flatMap(schedule -> schedule.restsOn().stream())
                        .anyMatch(
                            input ->
                                input.path().equals(site.path()) && input.line() == site.line()))
            .filter(other -> of(other).role() == Role.RETRY)
            .toList();
    return readers.isEmpty()
        ? Involvement.as(Role.RETRY)
        : new Involvement(Role.PART, readers, List.of());
  }

  private static Involvement retry(Stream<Span> uses) {
    return new Involvement(
        Role.RETRY,
        List.of(),
        uses.map(use -> new Use(use.path(), use.line()))
            .distinct()
            .sorted(Comparator.comparing(Use::path).thenComparingInt(Use::line))
            .toList());
  }

  /** A policy that is run in the statement that makes it has no use elsewhere. */
  private boolean isAt(Span use, Construct site) {
    return SiteNodes.find(workspace, site)
        .filter(node -> use.contains(new NodeSpan(node)))
        .isPresent();
  }
}
