package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.normal.NormalForm;
import dev.retrycensus.checker.normal.OwnCode;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the slice of each family of site into normal form. Not for several threads at once. */
public final class SiteForms {

  private final Workspace workspace;
  private final Configuration configuration;
  private final Scenarios scenarios;

  private final Function<Construct, List<Footprint>> footprints;
  private final SharedRetries shared;
  private final UseForms useForms;
  private final Answers answers;

  /** {@code footprints} gives what the runs of a site went through. */
  SiteForms(
      Workspace workspace,
      Configuration configuration,
      Scenarios scenarios,
      Function<Construct, List<Footprint>> footprints,
      SharedRetries shared,
      UseForms useForms,
      Answers answers) {
    this.useForms = useForms;
    this.shared = shared;
    this.answers = answers;
    this.scenarios = scenarios;
    this.workspace = workspace;
    this.configuration = configuration;
    this.footprints = footprints;
  }

  public SliceForm ofSlice(Construct site) {
    return answers.to(
        SliceForm.class,
        site,
        () ->
            site.isSetting()
                ? SettingForms.of(site, workspace, configuration)
                : attempt(
                        site,
                        node ->
                            Crowds.sharesAFunctionWithOne(node)
                                ? asWritten(site)
                                : inCode(site, node))
                    .orElseGet(() -> asWritten(site)));
  }

  /** The site's own code alone; empty for a setting, and for code that cannot be read. */
  public Optional<String> ofSite(Construct site) {
    return attempt(
            site,
            node ->
                JavaProgram.pointOf(node)
                    .map(
                        point -> {
                          List<? extends Node> parts =
                              node instanceof Statement loop && Syntax.isLoop(loop)
                                  ? new Loop(loop).headerParts()
                                  : List.of(
                                      node instanceof Expression part
                                          ? Syntax.largestAround(part)
                                          : node);
                          return OwnCode.digest(
                              scenarios.tree(),
                              point.procedure(),
                              parts.stream().<Span>map(NodeSpan::new).toList());
                        }))
        .flatMap(digest -> digest);
  }

  /** Whether a call in sight waits for the site's value. */
  public boolean reachesWait(Construct site) {
    return answers.to(
        Boolean.class,
        site,
        () -> attempt(site, node -> !new Slice(node, site.form()).waits().isEmpty()).orElse(false));
  }

  private <T> Optional<T> attempt(Construct site, Function<Node, T> work) {
    try {
      return (site.form() == Form.UNPARSED || site.isSetting())
          ? Optional.empty()
          : SiteNodes.find(workspace, site).map(work);
    } catch (SourceException refusal) {
      throw refusal;
    } catch (RuntimeException | StackOverflowError odd) {
      return Optional.empty();
    }
  }

  /**
   * Code that has no normal form is held to its tokens: any edit in its file counts as a change.
   */
  private SliceForm asWritten(Construct site) {
    if (site.form() == Form.UNREAD) {
      return UnreadSites.form(workspace, site);
    }
    JavaFile file = workspace.java(workspace.tree().find(site.path()).orElseThrow());
    Tokens tokens = file.tokens();
    String digest =
        file.remember(
            SiteForms.class,
            () ->
                Digest.of(
                    IntStream.range(0, tokens.size())
                        .mapToObj(tokens::text)
                        .collect(Collectors.joining(" "))));
    Places places = new Places();
    places.add(site.path(), site.line(), digest);
    return new SliceForm(digest, digest, places.parts(), Set.of());
  }

  private SliceForm inCode(Construct site, Node node) {
    List<SharedRetries.Way> ways = shared.waysOf(site);
    Sharing own = shared.of(site);
    NormalForm form =
        new NormalForm(
            scenarios.tree(), ways.isEmpty() ? own.ownOrAny() : ways.get(0).giver().path());
    Places places = new Places();
    places.add(
        node instanceof MethodCallExpr call && site.form() == Form.CALL ? call.getName() : node);
    CallForms call = new CallForms(new PolicySteps(form, places, configuration));
    Set<String> uses = new TreeSet<>();
    List<Node> inner = new ArrayList<>();
    if (!ways.isEmpty()) {
      for (SharedRetries.Way way : ways) {
        addCode(
            new Slice(SiteNodes.find(workspace, way.shared()).orElseThrow(), way.shared().form()),
            site,
            form,
            places,
            new ArrayList<>());
        call.addGiven(way.giver());
      }
      inner.add(node);
    } else if (site.form() == Form.CALL) {
      call.addOutside(node);
      inner.add(node);
    } else {
      uses.addAll(addCode(new Slice(node, site.form()), site, form, places, inner));
    }
    uses.addAll(useForms.of(site, form, footprints.apply(site)));
    // Each one multiplies the attempts. What it does itself is a matter for its own entry.
    Set<Node> outer = Syntax.identitySet();
    inner.stream().map(NestedRetries::allAround).forEach(outer::addAll);
    inner.forEach(outer::remove);
    outer.remove(node);
    form.addFact("inside " + outer.size() + " retries");
    outer.forEach(places::add);
    form.trail().code().stream()
        .filter(code -> !workspace.tree().isDependency(code.path()))
        .forEach(code -> places.add(NodeSpan.nodeOf(code)));
    form.trail().settings().stream()
        .filter(one -> !one.path().endsWith(".java"))
        .forEach(one -> places.add(one.path(), one.line(), one.value().toString()));
    return new SliceForm(
        form.digest(site.form().family().label()), form.digestOfInputs(), places.parts(), uses);
  }

  /**
   * Returns a policy's uses, and adds to {@code inner} the code that a retry around it would
   * repeat.
   */
  private Set<String> addCode(
      Slice slice, Construct site, NormalForm form, Places places, List<Node> inner) {
    List<Footprint> runs = footprints.apply(site);
    boolean isPolicy = slice.form().family() == Family.POLICY;
    List<Footprint> all = !runs.isEmpty() || isPolicy ? runs : scenarios.withoutRuns(slice);
    all.forEach(one -> form.addRetry(one, ReentryFacts.testsCount(slice)));
    all.stream()
        .map(one -> one.repetition().loop())
        .filter(Objects::nonNull)
        .forEach(loop -> inner.add(NodeSpan.nodeOf(loop.span())));
    if (!isPolicy) {
      return Set.of();
    }
    PolicyForms policy = new PolicyForms(slice, form, places, configuration);
    policy.add(all.stream().anyMatch(one -> one.repetition().kind() != Repetition.Kind.UNSEEN));
    inner.addAll(policy.applications());
    return policy.uses();
  }
}
