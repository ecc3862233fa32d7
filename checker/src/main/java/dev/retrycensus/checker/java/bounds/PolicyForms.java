package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibrarySteps;
import dev.retrycensus.checker.java.detect.policy.PolicyCalls;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.normal.NormalForm;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the code that sets a policy up, and what its users do to it, to a normal form. */
final class PolicyForms {
  private final Expression site;
  private final @Nullable OwnPolicyBounds own;
  private final boolean isClient;
  private final PolicyUses uses;
  private final NormalForm form;
  private final Places places;
  private final Configuration configuration;

  PolicyForms(Slice slice, NormalForm form, Places places, Configuration configuration) {
    site = (Expression) slice.site();
    own = slice.form() == Form.OWN ? new OwnPolicyBounds(slice) : null;
    isClient = slice.form() == Form.CLIENT;
    uses = new PolicyUses(site);
    this.form = form;
    this.places = places;
    this.configuration = configuration;
  }

  /**
   * {@code hasRuns} if a retry in sight was run with it, so that the values which matter are held
   * already.
   */
  void add(boolean hasRuns) {
    if (own == null) {
      addLibrarySteps();
    } else if (!hasRuns) {
      own.steps().forEach(step -> addStep(step, PolicyCalls.arguments(step), remarkOn(step), true));
    }
    if (isClient) {
      return;
    }
    for (Node outer = site;
        Syntax.parent(outer) instanceof Expression around && !around.isLambdaExpr();
        outer = around) {
      // In a reactive chain, a later retry starts the whole policy afresh.
      if (around instanceof MethodCallExpr later
          && Syntax.argumentIndex(later, outer) < 0
          && later.getNameAsString().matches("(retry|repeat)(When)?")) {
        addStep(later, later.getArguments(), "", true);
      }
    }

    uses.changes().stream()
        .filter(change -> own == null || BoundWords.isSetting(change.getNameAsString()))
        .forEach(this::addOption);
    uses.calls().stream()
        .filter(call -> !hasRuns && asksForWait(call))
        .flatMap(call -> JavaProgram.pointOf(call).stream())
        .forEach(form::addAsker);
    PolicyTargets.annotatedBy(site)
        .filter(method -> method.isPrivate() || method.isStatic() || method.isFinal())
        .ifPresent(
            method -> {
              form.addFact("no proxy can wrap the method");
              places.add(method.getName());
            });
  }

  /** Of a client, and of what takes a policy, only the options for retries and timeouts count. */
  private void addLibrarySteps() {
    LibrarySteps steps = LibrarySteps.of(site);
    for (Node step : steps.all()) {
      boolean isOfRetries =
          Names.speaksOfRetry(nameOf(step))
              || steps.namesFailures(step)
              || (!isClient && Code.isSame(step, site));
      if (isOfRetries || !isClient || !steps.valuesOf(step).isEmpty()) {
        addStep(
            step,
            isOfRetries ? PolicyCalls.arguments(step) : steps.valuesOf(step),
            remarkOn(step),
            !steps.namesFailures(step));
      }
      Stream.concat(
              PolicyTargets.overrides(step).stream(),
              PolicyCalls.arguments(step).stream()
                  .filter(any -> isOfRetries)
                  .flatMap(PolicyTargets::decisionsOf))
          .flatMap(method -> JavaProgram.procedureOf(method).stream())
          .forEach(form::addDecision);
    }
    unreadOptions(site, steps.all()).stream()
        .filter(option -> !isClient || Names.speaksOfRetry(nameOf(option)))
        .forEach(this::addOption);
  }

  private String remarkOn(Node step) {
    return PolicyCalls.runs(step, site, true) && PolicyCalls.runs(step, site, false) ? "" : "?";
  }

  private void addOption(Node option) {
    addStep(option, PolicyCalls.arguments(option), " as an option", false);
  }

  private static String nameOf(Node step) {
    return step instanceof Expression code
            && !code.isAnnotationExpr()
            && !code.isObjectCreationExpr()
        ? Uses.stepName(code)
        : step instanceof NodeWithSimpleName<?> named
            ? named.getNameAsString()
            : step instanceof AnnotationExpr annotation
                ? annotation.getName().getIdentifier()
                : Calls.calledName(step);
  }

  Set<String> uses() {
    return uses.names();
  }

  /** The code that runs under the policy, or that runs an operation with it. */
  List<Node> applications() {
    return Stream.<Node>concat(
            uses.calls().stream().filter(call -> BoundWords.appliesPolicy(call.getNameAsString())),
            PolicyTargets.annotatedBy(site).flatMap(MethodDeclaration::getBody).stream())
        .toList();
  }

  private void addStep(Node step, List<Expression> arguments, String remark, boolean isOrdered) {
    places.add(step instanceof MethodCallExpr call ? call.getName() : step);
    new PolicySteps(form, places, configuration).add(nameOf(step) + remark, arguments, isOrdered);
  }

  /**
   * What a policy's own builder or annotation is told beside what the catalogue reads, such as
   * which failures to retry.
   */
  private static List<Node> unreadOptions(Expression site, List<Node> steps) {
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
    known.addAll(steps);
    options.removeIf(
        option ->
            known.contains(option)
                || PolicyCalls.arguments(option).stream().anyMatch(known::contains));
    return options;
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
