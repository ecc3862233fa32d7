package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.Position;
import com.github.javaparser.ast.expr.Expression;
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
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.registry.Family;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which sites are retries, and which only serve some. A site is a part only if the entries of
 * its retries hold all that it decides. Not for several threads at once.
 */
final class Roles {
  private final Workspace workspace;
  private final SharedRetries shared;
  private final Function<Construct, Findings> findings;
  private final Function<Construct, Behaviour> behaviours;
  private final Answers answers;
  private final Map<String, Construct> byPlace = new LinkedHashMap<>();
  private final Map<String, List<Construct>> reentries;

  Roles(
      Workspace workspace,
      List<Construct> sites,
      SharedRetries shared,
      Function<Construct, Findings> findings,
      Function<Construct, Behaviour> behaviours,
      Answers answers) {
    this.workspace = workspace;
    this.shared = shared;
    this.findings = findings;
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
    Stream<Span> applications =
        site.form().isPolicyInCode()
            ? SiteNodes.find(workspace, site).stream()
                .flatMap(policy -> new PolicyUses((Expression) policy).calls().stream())
                .filter(call -> BoundWords.runsPolicy(call.getNameAsString()))
                .map(call -> new NodeSpan(call.getName()))
            : Stream.empty();
    return retry(Stream.concat(sharing.uses().stream().map(Point::span), applications));
  }

  private Involvement ofDelay(Construct site) {
    Findings found = findings.apply(site);
    Served served = found.served().get();
    Set<Construct> retries = new LinkedHashSet<>();
    for (Repetition repetition : served.repetitions()) {
      List<Construct> own =
          sitesOf(repetition).stream().flatMap(repeating -> retriesOf(repeating, site)).toList();
      if (own.isEmpty()) {
        return Involvement.as(Role.BACKOFF);
      }
      retries.addAll(own);
    }
    return retries.isEmpty()
        ? Involvement.as(served.isDelay() ? Role.BACKOFF : Role.ARITHMETIC)
        : new Involvement(Role.PART, List.copyOf(retries), List.of());
  }

  /** Of the calls of a shared loop, a policy object serves those that it is made for. */
  private Stream<Construct> retriesOf(Construct repeating, Construct part) {
    Sharing sharing = shared.of(repeating);
    Predicate<Point> makesPart =
        point ->
            SiteNodes.find(workspace, part)
                .filter(made -> Code.isSame(made, NodeSpan.nodeOf(point.span())))
                .isPresent();
    List<Sharing.Giver> own =
        sharing.givers().stream()
            .filter(giver -> giver.path().points().stream().anyMatch(makesPart))
            .toList();
    boolean isObject = part.form() == Form.OWN && !sharing.givers().isEmpty();
    return Stream.concat(
        (isObject ? own : sharing.givers())
            .stream().map(giver -> byPlace.get(shared.placeOf(giver))).filter(Objects::nonNull),
        of(repeating).role() == Role.RETRY && (!isObject || own.isEmpty())
            ? Stream.of(repeating)
            : Stream.empty());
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
}
