package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.detect.policy.LibrarySteps;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Follows a policy to the methods that take it or are called on it. A policy that loses one of them
 * may no longer apply.
 */
final class PolicyUses {
  private static final int MAX_HOPS = 4;

  private final Set<String> names = new TreeSet<>();
  private final List<MethodCallExpr> calls = new ArrayList<>();
  private final List<MethodCallExpr> changes = new ArrayList<>();
  private final Set<Node> seen = Syntax.identitySet();

  /**
   * Whether what is followed is a client that has the policy, and whose calls are no options of
   * that.
   */
  private boolean isInClient;

  PolicyUses(Expression site) {
    if (LibrarySteps.makesPolicy(site)) {
      follow(site, MAX_HOPS);
    }
  }

  Set<String> names() {
    return names;
  }

  /** Those on a variable that holds the policy. */
  List<MethodCallExpr> calls() {
    return calls;
  }

  /** What the callers of a method that returns it do to the policy. */
  List<MethodCallExpr> changes() {
    return changes;
  }

  private void follow(Expression policy, int hops) {
    Node user = Syntax.parent(policy);
    if (user == null || !seen.add(policy) || Operations.isInMessage(policy)) {
      return;
    }
    if (user instanceof MethodCallExpr call && Syntax.argumentIndex(call, policy) < 0) {
      boolean isHeld = Program.variable(policy).isPresent();
      String name = call.getNameAsString();
      if (isHeld
          && !isInClient
          && !BoundWords.onlyLooks(name, call.getArguments().size())
          && Names.getterFor(name).isEmpty()) {
        calls.add(call);
      }
      if (BoundWords.appliesPolicy(name)) {
        names.add(name);
      } else {
        follow(call, hops);
      }
    } else if (user instanceof NodeWithArguments<?> taker) {
      passed(policy, user, Syntax.argumentIndex(taker, policy), hops);
    } else if (Write.variableOf(user).isPresent()) {
      if (!(user instanceof AssignExpr store && Code.isSame(store.getTarget(), policy))) {
        Write.variableOf(user).get().mentions().forEach(mention -> follow(mention, hops));
      }
    } else if (user instanceof ReturnStmt
        && Branches.function(user).orElse(null) instanceof MethodDeclaration method) {
      returned(method, hops);
    } else if (Branches.givesResult(user)
        && Branches.function(user).orElse(null) instanceof LambdaExpr lambda) {
      follow(lambda, hops);
    } else if (user instanceof Expression outer && Syntax.hasValueOf(outer, policy)) {
      follow(outer, hops);
    }
  }

  private void askedAt(Node call) {
    Member user = Member.of(call);
    names.add(SliceForm.ASKED_FOR_IN + user.file().path() + "#" + user.symbol());
    addOptionsOn(call);
    Stream.ofNullable(Syntax.parent(call))
        .flatMap(store -> Write.variableOf(store).stream())
        .flatMap(holder -> holder.mentions().stream())
        .filter(
            mention ->
                Syntax.parent(mention) instanceof MethodCallExpr next
                    && next.getArguments().isNonEmpty())
        .forEach(this::addOptionsOn);
  }

  private void addOptionsOn(Node policy) {
    for (Node link = policy;
        Syntax.parent(link) instanceof MethodCallExpr next
            && Syntax.argumentIndex(next, link) < 0
            && isOption(next);
        link = next) {
      changes.add(next);
    }
  }

  /** A call that may change how the policy retries, and does not just run it or listen to it. */
  static boolean isOption(MethodCallExpr call) {
    String name = call.getNameAsString();
    return !BoundWords.appliesPolicy(name) && !BoundWords.leavesPolicyAsItIs(name);
  }

  private void returned(MethodDeclaration method, int hops) {
    Callers callers = Program.callers(method);
    if (!method.isPrivate()) {
      names.add(SliceForm.RETURNED);
      if (!callers.calls().isEmpty() || !callers.complete()) {
        names.add(SliceForm.ASKED_FOR);
      }
      callers.calls().stream().filter(any -> !isInClient).forEach(call -> askedAt(call.node()));
    } else if (hops > 0) {
      callers.calls().forEach(call -> follow((Expression) call.node(), hops - 1));
    }
  }

  private void passed(Expression policy, Node call, int index, int hops) {
    CallableDeclaration<?> helper =
        Program.callees(call).stream()
            .filter(
                callee ->
                    Code.isSame(Member.of(callee).file(), Member.of(policy).file())
                        && index >= 0
                        && index < callee.getParameters().size())
            .findFirst()
            .orElse(null);
    if (helper != null && hops > 0) {
      Variable.declaredBy(helper.getParameter(index))
          .mentions()
          .forEach(mention -> follow(mention, hops - 1));
      return;
    }
    names.add(Calls.calledName(call).isEmpty() ? "super" : Calls.calledName(call));
    // What takes a policy is often the builder of a larger one.
    if (call instanceof Expression result
        && hops > 0
        && !BoundWords.appliesPolicy(Calls.calledName(call))) {
      boolean was = isInClient;
      isInClient |=
          !Syntax.says(
              Syntax.largestAround(result),
              word ->
                  Character.isUpperCase(word.charAt(0))
                      && Names.speaksOfRetry(word)
                      && !Syntax.says(policy, word::equals));
      follow(result, hops - 1);
      isInClient = was;
    }
  }
}
