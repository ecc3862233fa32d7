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
import dev.retrycensus.checker.java.index.Views;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Flows;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the sites of the form {@code call}, which takes the other sites and the whole tree. */
public final class CallSites {
  private final Workspace workspace;
  private final List<Construct> others;
  private final Configuration configuration;

  /** By where they stand. */
  private final Map<String, Candidate> calls = new ConcurrentSkipListMap<>();

  /** Where the calls stand that use a retry which is a site already. */
  private final Set<String> uses = ConcurrentHashMap.newKeySet();

  private final Set<String> policyTypes = ConcurrentHashMap.newKeySet();

  private CallSites(Workspace workspace, List<Construct> others) {
    this.workspace = workspace;
    this.others = others;
    configuration = Configuration.of(workspace.tree());
  }

  /** {@code speaking} are the files that {@link OutsideRetries} may find something in. */
  public static List<Candidate> in(
      Workspace workspace, List<Construct> others, List<SourceFile> speaking) {
    return new CallSites(workspace, others).all(speaking);
  }

  private List<Candidate> all(List<SourceFile> speaking) {
    Views views = workspace.views();
    views.each(SharedRetries.candidates(workspace, others), Construct::path, this::findGivers);
    if (!speaking.isEmpty()) {
      views.each(policies().toList(), Construct::path, this::findApplications);
      views.each(speaking, SourceFile::path, view -> file -> findOutside(view, file));
    }
    Set<String> taken = others.stream().map(Construct::place).collect(Collectors.toSet());
    return calls.values().stream()
        .filter(call -> !taken.contains(call.construct().place()))
        .toList();
  }

  private Consumer<Construct> findGivers(Workspace view) {
    SharedRetries shared =
        new SharedRetries(view, others, new Scenarios(configuration), new Answers());
    return site -> {
      for (Sharing.Giver giver : shared.of(site).givers()) {
        giver.uses().forEach(use -> uses.add(Syntax.extentOf(NodeSpan.nodeOf(use.span()))));
        if (shared.policyAt(giver).isEmpty()) {
          add(SharedRetries.nodeOf(giver));
        }
      }
    };
  }

  /**
   * Notes the calls that a policy is followed to, and the types around it that speak of retries.
   */
  private Consumer<Construct> findApplications(Workspace view) {
    Tree tree = new Scenarios(configuration).tree();
    return policy -> {
      SiteNodes.members(view, policy).stream()
          .flatMap(member -> member.tokens().stream())
          .filter(word -> Names.isTypeLike(word) && Names.speaksOfRetry(word))
          .forEach(policyTypes::add);
      SiteNodes.find(view, policy)
          .filter(any -> policy.form() != Form.CLIENT)
          .flatMap(JavaProgram::pointOf)
          .stream()
          .flatMap(made -> Flows.usesOutside(tree, made, false).stream())
          .forEach(use -> uses.add(Syntax.extentOf(NodeSpan.nodeOf(use.span()))));
    };
  }

  private void findOutside(Workspace view, SourceFile file) {
    OutsideRetries detector = new OutsideRetries();
    view.java(file).members().stream()
        .filter(
            member ->
                (view.exhaustive() || detector.mayMatch(member)) && member.syntax().isPresent())
        .flatMap(member -> detector.detect(member).stream())
        .map(Match::construct)
        .filter(
            node ->
                LibraryUses.rulesOf(node).isEmpty()
                    && !uses.contains(Syntax.extentOf(node))
                    && !isImplemented(node)
                    && !appliesPolicyInSight(view, node))
        .forEach(this::add);
  }

  private void add(Node call) {
    calls.put(Syntax.extentOf(call), Candidate.of(Match.ofCall(call)));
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
  private boolean appliesPolicyInSight(Workspace view, Node node) {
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
            .flatMap(policy -> SiteNodes.find(view, policy).stream())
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
        || (node instanceof MethodCallExpr call && typesAt(call).anyMatch(policyTypes::contains));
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

  private Stream<Construct> policies() {
    return others.stream().filter(site -> site.isPolicyInCode() && site.form() != Form.OWN);
  }
}
