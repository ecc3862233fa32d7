package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.java.detect.Candidate;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.detect.policy.OutsideRetries;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Flows;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the sites of the form {@code call}, which takes the other sites and the whole tree. */
public final class CallSites {
  private final Workspace workspace;
  private final List<Construct> others;
  private @Nullable Set<String> policyTypes;
  private @Nullable Set<Node> applications;

  private CallSites(Workspace workspace, List<Construct> others) {
    this.workspace = workspace;
    this.others = others;
  }

  /** {@code speaking} are the files that {@link OutsideRetries} may find something in. */
  public static List<Candidate> in(
      Workspace workspace, List<Construct> others, List<SourceFile> speaking) {
    return new CallSites(workspace, others).all(speaking);
  }

  private List<Candidate> all(List<SourceFile> speaking) {
    Scenarios scenarios = new Scenarios(Configuration.of(workspace.tree()));
    Set<Node> calls = Syntax.identitySet();
    SharedRetries shared = new SharedRetries(workspace, others, scenarios, new Answers());
    calls.addAll(shared.calls());
    Set<Node> uses = Syntax.identitySet();
    shared
        .givers()
        .flatMap(giver -> giver.uses().stream())
        .forEach(use -> uses.add(NodeSpan.nodeOf(use.span())));
    OutsideRetries detector = new OutsideRetries();
    speaking.stream()
        .flatMap(file -> workspace.java(file).members().stream())
        .filter(
            member ->
                (workspace.exhaustive() || detector.mayMatch(member))
                    && member.syntax().isPresent())
        .flatMap(member -> detector.detect(member).stream())
        .map(Match::construct)
        .filter(node -> LibraryUses.rulesOf(node).isEmpty())
        .filter(
            node ->
                !uses.contains(node)
                    && !isImplemented(node)
                    && !appliesPolicyInSight(node)
                    && !applications(scenarios.tree()).contains(node))
        .forEach(calls::add);
    Set<String> taken = others.stream().map(Construct::place).collect(Collectors.toSet());
    return calls.stream()
        .map(call -> Candidate.of(Match.ofCall(call)))
        .filter(call -> !taken.contains(call.construct().place()))
        .toList();
  }

  /** A body beats a name, also behind an interface. */
  private static boolean isImplemented(Node call) {
    return call instanceof MethodCallExpr
        && JavaProgram.pointOf(call)
            .flatMap(point -> Instruction.callIn(point.instruction()))
            .filter(
                own ->
                    !own.callee().targets().isEmpty()
                        && own.callee()
                            .implementations()
                            .match(all -> !all.isEmpty(), cutoff -> false))
            .isPresent();
  }

  /** Then the policy is the retry, and the call one of its uses. */
  private boolean appliesPolicyInSight(Node node) {
    String path = Member.of(node).file().path();
    Node whole =
        node instanceof MethodCallExpr call
            ? Chain.around(call).parts().stream()
                .filter(part -> Syntax.contains(part, call))
                .findFirst()
                .orElse(call)
            : node.getParentNode().orElse(node);
    boolean holdsPolicy =
        policies()
            .filter(policy -> policy.path().equals(path))
            .flatMap(policy -> SiteNodes.find(workspace, policy).stream())
            .anyMatch(
                policy ->
                    Syntax.contains(whole, policy)
                        && (node instanceof AnnotationExpr
                            ? Branches.memberOf(policy).equals(Branches.memberOf(node))
                                && (policy instanceof AnnotationExpr
                                    || Branches.enclosing(policy, AnnotationExpr.class::isInstance)
                                        .isPresent())
                            : Branches.function(policy).equals(Branches.function(node))));
    return holdsPolicy
        || (node instanceof MethodCallExpr call && typesAt(call).anyMatch(policyTypes()::contains));
  }

  /** The calls that the policies of the tree are followed to. */
  private Set<Node> applications(Tree tree) {
    if (applications == null) {
      Set<Node> found = Syntax.identitySet();
      policies()
          .filter(policy -> policy.form() != Form.CLIENT)
          .flatMap(
              policy -> SiteNodes.find(workspace, policy).flatMap(JavaProgram::pointOf).stream())
          .flatMap(made -> Flows.usesOutside(tree, made).stream())
          .forEach(use -> found.add(NodeSpan.nodeOf(use.span())));
      applications = found;
    }
    return applications;
  }

  /** Those of the variables and results that the call is made on, or is given. */
  private static Stream<String> typesAt(MethodCallExpr call) {
    return Stream.concat(call.getScope().stream(), call.getArguments().stream())
        .filter(operand -> !Syntax.isTypeName(operand))
        .flatMap(
            operand ->
                Stream.concat(
                    Program.typeOf(operand).map(TypeName::simple).stream(),
                    operand instanceof MethodCallExpr inner ? typesAt(inner) : Stream.empty()));
  }

  /** The types that speak of retries in the members that make a library's policy. */
  private Set<String> policyTypes() {
    if (policyTypes == null) {
      policyTypes =
          policies()
              .flatMap(policy -> SiteNodes.members(workspace, policy).stream())
              .flatMap(member -> member.tokens().stream())
              .filter(word -> Names.isTypeLike(word) && Names.speaksOfRetry(word))
              .collect(Collectors.toSet());
    }
    return policyTypes;
  }

  private Stream<Construct> policies() {
    return others.stream().filter(site -> site.isPolicyInCode() && site.form() != Form.OWN);
  }
}
