package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.cite.normal.NormalForm;
import dev.retrycensus.checker.java.cite.normal.Places;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the slice of each family of site into normal form. Not for several threads at once. */
public final class SiteForms {
  private static final int MOST_ASKERS = 6;

  private final Workspace workspace;
  private final Configuration configuration;
  private final Scenarios scenarios;
  private final Function<Set<String>, List<Slice>> growthIn;
  private final Answers answers;

  /** {@code growthIn} gives the growth sites of some files. */
  SiteForms(
      Workspace workspace,
      Configuration configuration,
      Scenarios scenarios,
      Function<Set<String>, List<Slice>> growthIn,
      Answers answers) {
    this.answers = answers;
    this.scenarios = scenarios;
    this.workspace = workspace;
    this.configuration = configuration;
    this.growthIn = growthIn;
  }

  public SliceForm ofSlice(Construct site) {
    return answers.to(
        SliceForm.class,
        site,
        () ->
            site.form() == Form.CONFIG
                ? SettingForms.of(site, workspace, configuration)
                : attempt(
                        site,
                        node ->
                            Crowds.sharesAFunctionWithOne(node)
                                ? asWritten(site)
                                : inCode(new Slice(node, site.form())))
                    .orElseGet(() -> asWritten(site)));
  }

  /** The site's own code alone; empty for a setting, and for code that cannot be read. */
  public Optional<String> ofSite(Construct site) {
    return attempt(site, NormalForm::ofSite);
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
      return (site.form() == Form.UNPARSED || site.form() == Form.CONFIG)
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

  private SliceForm inCode(Slice slice) {
    NormalForm form = new NormalForm(slice, configuration, scenarios::configured);
    Family family = slice.form().family();
    if (family != Family.POLICY) {
      form.addRetry(slice, call -> true);
      if (ReentryFacts.testsCount(slice)) {
        form.addEach(ReentryFacts.bookkeeping(slice));
      }
      addOuterRetries(form, List.of());
      return form.done(family.label(), Set.of());
    }
    Expression site = (Expression) slice.site();
    OwnPolicyBounds own = slice.form() == Form.OWN ? new OwnPolicyBounds(slice) : null;
    for (Node step : own == null ? LibraryPolicies.knownSteps(site) : own.steps()) {
      String name =
          step instanceof NodeWithSimpleName<?> named
              ? named.getNameAsString()
              : step instanceof AnnotationExpr annotation
                  ? annotation.getName().getIdentifier()
                  : Calls.calledName(step);
      boolean isSure = PolicyCalls.runs(step, site, true) && PolicyCalls.runs(step, site, false);
      form.addStep(name + (isSure ? "" : "?"), PolicyCalls.arguments(step), step);
    }
    for (Node outer = site;
        Syntax.parent(outer) instanceof Expression around && !around.isLambdaExpr();
        outer = around) {
      // In a reactive chain, a later retry starts the whole policy afresh.
      if (around instanceof MethodCallExpr later
          && Syntax.argumentIndex(later, outer) < 0
          && later.getNameAsString().matches("(retry|repeat)(When)?")) {
        form.addStep(later.getNameAsString(), later.getArguments(), later);
      }
    }
    for (Slice inside :
        own == null
            ? List.<Slice>of()
            : growthIn.apply(Objects.requireNonNull(own).declaringFiles())) {
      JavaFile home = Member.of(inside.site()).file();
      form.addRetry(inside, call -> Code.isSame(Member.of(call).file(), home));
    }
    PolicyUses uses = new PolicyUses(site);
    if (own == null) {
      unreadOptions(site).forEach(option -> addOption(form, option));
    }
    uses.changes().stream()
        .filter(change -> own == null || BoundWords.isSetting(change.getNameAsString()))
        .forEach(change -> addOption(form, change));
    uses.calls().stream().filter(SiteForms::asksForWait).limit(MOST_ASKERS).forEach(form::addAsker);
    List<Node> applied =
        new ArrayList<>(
            uses.calls().stream()
                .filter(call -> BoundWords.appliesPolicy(call.getNameAsString()))
                .toList());
    if (Branches.enclosing(site, AnnotationExpr.class::isInstance).isPresent()
        || site.isAnnotationExpr()) {
      if (Repetitions.memberOf(site) instanceof MethodDeclaration method) {
        method.getBody().ifPresent(applied::add);
        if (method.isPrivate() || method.isStatic() || method.isFinal()) {
          form.addFact("no proxy can wrap the method", List.of(method.getName()));
        }
      }
    }
    addOuterRetries(form, applied);
    return form.done(family.label(), uses.names());
  }

  /**
   * What a policy's own builder or annotation is told beside what the catalogue reads, such as
   * which failures to retry.
   */
  private static List<Node> unreadOptions(Expression site) {
    List<Node> options = new ArrayList<>();
    if (site.isAnnotationExpr() || Syntax.parent(site) instanceof MemberValuePair) {
      for (Node outer = site;
          outer instanceof Expression || outer instanceof MemberValuePair;
          outer = Syntax.parent(outer)) {
        if (outer instanceof NormalAnnotationExpr annotation) {
          annotation.getPairs().stream()
              .filter(pair -> !BoundWords.leavesPolicyAsItIs(pair.getNameAsString()))
              .forEach(options::add);
        }
      }
    } else {
      List<MethodCallExpr> chain =
          Chain.around(site).calls().stream()
              .filter(MethodCallExpr.class::isInstance)
              .map(MethodCallExpr.class::cast)
              .toList();
      // The builder of a whole client has many options that are no matter for its retries.
      boolean isOfPolicy =
          chain.stream()
              .flatMap(call -> call.getScope().stream())
              .anyMatch(
                  scope -> Syntax.isTypeName(scope) && Names.speaksOfRetry(Syntax.nameOf(scope)));
      chain.stream()
          .filter(
              call ->
                  PolicyUses.isOption(call)
                      && (isOfPolicy || Names.speaksOfRetry(call.getNameAsString())))
          .forEach(options::add);
    }
    Set<Node> known = Syntax.identitySet();
    known.addAll(LibraryPolicies.knownSteps(site));
    options.removeIf(
        option ->
            known.contains(option)
                || PolicyCalls.arguments(option).stream().anyMatch(known::contains));
    return options;
  }

  private static void addOption(NormalForm form, Node option) {
    String name =
        option instanceof MemberValuePair pair ? pair.getNameAsString() : Calls.calledName(option);
    form.addOption(name, PolicyCalls.arguments(option), option);
  }

  /** Each one multiplies the attempts. What it does itself is a matter for its own entry. */
  private static void addOuterRetries(NormalForm form, List<Node> applied) {
    Set<Node> outer = Syntax.identitySet();
    Stream.concat(form.loops().stream(), applied.stream())
        .map(NestedRetries::allAround)
        .forEach(outer::addAll);
    form.loops().forEach(outer::remove);
    form.addFact("inside " + outer.size() + " retries", outer);
  }

  /**
   * {@code backoff.nextDelay(attempts)}: the code around it is a retry that the policy only serves.
   */
  private static boolean asksForWait(MethodCallExpr call) {
    String name = call.getNameAsString();
    boolean isChained =
        Syntax.parent(call) instanceof MethodCallExpr next
            && Syntax.argumentIndex(next, call) < 0
            && !PassThroughCalls.unwraps(next.getNameAsString());
    return !isChained
        && (Calls.asksPolicy(call)
            || Words.of(name).first().equals("next")
            || (Names.timing(name) == Timing.DELAY
                && (!Branches.isDiscarded(call) || call.getArguments().isEmpty())));
  }
}
