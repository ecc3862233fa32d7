package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Flows;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Repeated;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.registry.Family;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where each retry meets the code around it. Not for several threads at once. */
final class RetryEnds {
  private final Workspace workspace;
  private final Scenarios scenarios;
  private final SharedRetries shared;
  private final Map<Construct, Ends> ends = new HashMap<>();

  RetryEnds(Workspace workspace, Scenarios scenarios, SharedRetries shared) {
    this.workspace = workspace;
    this.scenarios = scenarios;
    this.shared = shared;
  }

  /**
   * Where a retry meets the code around it, and the code that it repeats.
   *
   * @param calls those that run it
   * @param repetition null unless it is a loop or a recursion with an operation of its own
   * @param method null unless it is an annotation
   */
  record Ends(
      List<Point> calls,
      @Nullable Repetition repetition,
      @Nullable Procedure method,
      CallPath path) {
    Repeated repeated() {
      return repetition != null
          ? Repeated.in(repetition)
          : method != null ? Repeated.in(method) : Repeated.handedTo(calls);
    }
  }

  Ends of(Construct site) {
    return ends.computeIfAbsent(
        site,
        key -> {
          boolean mayRepeat =
              site.path().endsWith(".java")
                  && (site.form().family() == Family.RETRY_LOOP
                      || site.form().family() == Family.POLICY);
          return (mayRepeat ? SiteNodes.find(workspace, site) : Optional.<Node>empty())
              .map(node -> find(site, node))
              .orElse(byCalls(List.of(), CallPath.ANY));
        });
  }

  private Ends find(Construct site, Node node) {
    List<SharedRetries.Way> ways = shared.waysOf(site);
    if (!ways.isEmpty()) {
      Sharing.Giver giver = ways.get(0).giver();
      List<Point> calls =
          !giver.uses().isEmpty()
              ? giver.uses()
              : giver.operation() == null && ways.get(0).shared().isPolicyInCode()
                  ? applications(giver.call(), false)
                  : List.of(giver.call());
      return byCalls(calls, giver.path());
    }
    Sharing sharing = shared.of(site);
    if (!sharing.equals(Sharing.NONE) && (sharing.own() == null || !sharing.uses().isEmpty())) {
      return byCalls(sharing.uses(), sharing.ownOrAny());
    }
    Optional<Node> annotation =
        node instanceof AnnotationExpr
            ? Optional.of(node)
            : Branches.enclosing(node, AnnotationExpr.class::isInstance);
    if (annotation.isPresent()) {
      return new Ends(
          List.of(),
          null,
          Branches.memberOf(node) instanceof MethodDeclaration method
              ? JavaProgram.procedureOf(method).orElse(null)
              : null,
          CallPath.ANY);
    }
    Point point = JavaProgram.pointOf(node).orElse(null);
    if (point == null || site.form() == Form.OWN) {
      return byCalls(List.of(), CallPath.ANY);
    }
    if (site.form().family() == Family.RETRY_LOOP) {
      return new Ends(
          List.of(),
          Crowds.isInOne(node)
              ? null
              : Footprint.withoutRuns(scenarios.tree(), Scenarios.repetitionAt(node, site.form()))
                  .stream()
                  .map(Footprint::repetition)
                  .filter(one -> one.kind() != Repetition.Kind.UNSEEN)
                  .findFirst()
                  .orElse(null),
          null,
          CallPath.ANY);
    }
    boolean isOperator =
        node instanceof MethodCallExpr call
            && call.getNameAsString().matches("retry(When)?")
            && call.getScope().filter(scope -> !Syntax.isTypeName(scope)).isPresent();
    return byCalls(
        site.form() == Form.CALL || isOperator
            ? List.of(point)
            : applications(point, site.form() == Form.CLIENT),
        CallPath.ANY);
  }

  /** The calls that run an operation under a policy or, for a client, all that are made on it. */
  List<Point> applications(Point made, boolean isClient) {
    return Flows.usesOutside(scenarios.tree(), made, isClient).stream()
        .filter(
            use ->
                use.instruction() instanceof Instruction.Call call
                    && scenarios.tree().effects().roleOf(call).canFail()
                    && (isClient || Vocabulary.runsPolicy(call) || !call.arguments().isEmpty()))
        .toList();
  }

  private static Ends byCalls(List<Point> calls, CallPath path) {
    return new Ends(
        calls.stream().filter(call -> call.instruction() instanceof Instruction.Call).toList(),
        null,
        null,
        path);
  }
}
