package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibrarySteps;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.source.Memoized;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the calls that give shared retry code its values, among the sites of a tree and in the
 * source of its dependencies. Not for several threads at once.
 */
final class SharedRetries {
  private final Workspace workspace;
  private final List<Construct> sites;
  private final Scenarios scenarios;
  private final Answers answers;
  private final Memoized<Construct, Sharing> known;
  private final Map<String, List<Construct>> policies;

  /** One way from a call into the code that it gives values. */
  record Way(Construct shared, Sharing.Giver giver) {}

  /** For each call that gives a site its values, the steps on its way there. */
  private record Places(boolean isShared, Map<String, List<String>> calls) {}

  /**
   * By places.
   *
   * @param shared the code that each call gives values to
   * @param takers the calls that each object is made for
   */
  private record Index(Map<String, List<Construct>> shared, Map<String, Set<String>> takers) {}

  SharedRetries(Workspace workspace, List<Construct> sites, Scenarios scenarios, Answers answers) {
    this.workspace = workspace;
    this.sites = sites;
    this.scenarios = scenarios;
    this.answers = answers;
    known =
        new Memoized<>(
            site ->
                SiteNodes.find(workspace, site)
                    .map(node -> search(site, node))
                    .orElse(Sharing.NONE));
    policies =
        sites.stream()
            .filter(site -> site.isPolicyInCode())
            .collect(Collectors.groupingBy(Construct::path));
  }

  Sharing of(Construct site) {
    return mayBeShared(site) && placesOf(site).isShared() ? known.of(site) : Sharing.NONE;
  }

  /** It takes much parsing, of which other views and later passes are spared. */
  private Places placesOf(Construct site) {
    return workspace.remember(
        List.of(Places.class, site.place(), site.form()),
        () -> {
          Sharing sharing = known.of(site);
          Map<String, List<String>> calls = new LinkedHashMap<>();
          for (Sharing.Giver giver : sharing.givers()) {
            giver.path().points().stream()
                .map(SharedRetries::placeOf)
                .forEach(calls.computeIfAbsent(placeOf(giver), key -> new ArrayList<>())::add);
          }
          return new Places(!sharing.equals(Sharing.NONE), calls);
        });
  }

  /** None unless the site is such a call. */
  List<Way> waysOf(Construct site) {
    if (site.form() != Form.CALL && site.form() != Form.OWN) {
      return List.of();
    }
    return answers
        .to(Index.class, this::index)
        .shared()
        .getOrDefault(site.place(), List.of())
        .stream()
        .distinct()
        .flatMap(
            shared ->
                of(shared).givers().stream()
                    .filter(giver -> placeOf(giver).equals(site.place()))
                    .map(giver -> new Way(shared, giver)))
        .toList();
  }

  /** As {@link Construct#place} has it. */
  String placeOf(Sharing.Giver giver) {
    return policyAt(giver).map(Construct::place).orElseGet(() -> placeOf(giver.call()));
  }

  /** The calls that are given this object. */
  List<Construct> takersOf(Construct policy) {
    Set<String> places =
        policy.form() == Form.OWN
            ? answers.to(Index.class, this::index).takers().getOrDefault(policy.place(), Set.of())
            : Set.of();
    return places.isEmpty()
        ? List.of()
        : sites.stream().filter(site -> places.contains(site.place())).toList();
  }

  static Node nodeOf(Sharing.Giver giver) {
    return NodeSpan.nodeOf(giver.call().span());
  }

  /** The policy whose own chain the call is a link of. */
  Optional<Construct> policyAt(Sharing.Giver giver) {
    Node call = nodeOf(giver);
    return policies.getOrDefault(giver.call().span().path(), List.of()).stream()
        .filter(policy -> policy.symbol().equals(Member.of(call).symbolAt(call)))
        .filter(
            policy ->
                SiteNodes.find(workspace, policy)
                    .filter(
                        node ->
                            Code.isSame(node, call)
                                || (node instanceof Expression made
                                    && call instanceof Expression link
                                    && Code.isSame(
                                        Chain.around(made).parts().get(0),
                                        Chain.around(link).parts().get(0))))
                    .isPresent())
        .findFirst();
  }

  private Index index() {
    Index index = new Index(new HashMap<>(), new HashMap<>());
    for (Construct site : candidates(workspace, sites)) {
      placesOf(site)
          .calls()
          .forEach(
              (place, steps) -> {
                index.shared().computeIfAbsent(place, key -> new ArrayList<>()).add(site);
                steps.forEach(
                    step ->
                        index.takers().computeIfAbsent(step, key -> new TreeSet<>()).add(place));
              });
    }
    return index;
  }

  static String placeOf(Point call) {
    Position at = Match.anchor(NodeSpan.nodeOf(call.span()));
    return Construct.place(call.span().path(), at.line, at.column);
  }

  /** The sites, and the retries of dependencies, that calls may give their values. */
  static List<Construct> candidates(Workspace workspace, List<Construct> sites) {
    return Stream.concat(sites.stream(), DependencyRetries.in(workspace).stream())
        .filter(SharedRetries::mayBeShared)
        .toList();
  }

  private Sharing search(Construct site, Node node) {
    Predicate<Span> isInTree = code -> !workspace.tree().isDependency(code.path());
    try {
      if (site.form().family() == Family.RETRY_LOOP) {
        return Scenarios.canRun(node) && !Crowds.isInOne(node)
            ? Sharing.ofRepetition(
                scenarios.tree(), Scenarios.repetitionAt(node, site.form()), isInTree)
            : Sharing.NONE;
      }
      LibrarySteps steps = LibrarySteps.of((Expression) node);
      return Sharing.ofPolicy(
          scenarios.tree(),
          steps.all().stream()
              .filter(step -> Member.of(step).equals(Member.of(node)))
              .flatMap(step -> steps.valuesOf(step).stream())
              .flatMap(argument -> JavaProgram.pointOf(argument).stream())
              .toList(),
          isInTree);
    } catch (SourceException refusal) {
      throw refusal;
    } catch (RuntimeException | StackOverflowError odd) {
      // The code stays one retry, which holds all its callers.
      return Sharing.NONE;
    }
  }

  private static boolean mayBeShared(Construct site) {
    return site.path().endsWith(".java")
        && (site.form().family() == Family.RETRY_LOOP
            || site.form() == Form.LIBRARY
            || site.form() == Form.FIXED);
  }
}
