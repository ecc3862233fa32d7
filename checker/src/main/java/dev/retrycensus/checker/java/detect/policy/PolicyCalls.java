package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The code that configures one library policy, in the order in which Java runs it. The search goes
 * outwards to what takes the policy, and from there inwards to variables and helpers.
 */
public final class PolicyCalls {
  private static final int MOST_STEPS = 400;
  private static final int MAX_HOPS = 4;

  private final List<Expression> ownChain;
  private final List<Node> steps = new ArrayList<>();
  private final Set<Node> seen = Syntax.identitySet();

  /** The site, and each mention of a variable or call of a helper that stands for it. */
  private final List<Node> policy = new ArrayList<>();

  /** The methods that are handed the policy. Another call of one is handed another policy. */
  private final Set<String> takers = new HashSet<>();

  /** The steps that stand before the policy in the code that takes it. */
  private final Set<Node> preceding = Syntax.identitySet();

  /**
   * Whether the site is a policy with no growth, or a client. What it is handed is then its own.
   */
  private final boolean takesPolicies;

  private boolean isPastPolicy;

  private PolicyCalls(Expression site) {
    ownChain = Chain.around(site).parts();
    takesPolicies = LibraryUses.formOf(site).filter(form -> form != Form.LIBRARY).isPresent();
  }

  /** Calls, constructions, constants, annotations and their attributes. */
  public static List<Node> of(Expression site) {
    return around(site).steps;
  }

  static PolicyCalls around(Expression site) {
    PolicyCalls search = new PolicyCalls(site);
    if (Syntax.parent(site) instanceof ExplicitConstructorInvocationStmt delegation
        && !site.isMethodCallExpr()
        && !site.isObjectCreationExpr()
        && !hasRule(site)) {
      search.steps.add(delegation);
      callsOnThis(delegation.getParentNode().orElseThrow()).forEach(search.steps::add);
      return search;
    }
    if (site.isAnnotationExpr() && Syntax.parent(site) instanceof NodeWithAnnotations<?> owner) {
      owner.getAnnotations().stream()
          .filter(other -> !Code.isSame(other, site) && (search.takesPolicies || !grows(other)))
          .forEach(other -> search.add(other, 0));
    }
    search.outwards(site, MAX_HOPS);
    if (search.steps.stream().noneMatch(step -> Code.isSame(step, site)) && hasRule(site)) {
      search.steps.add(site);
    }
    return search;
  }

  List<Node> steps() {
    return steps;
  }

  boolean precedes(Node step) {
    return preceding.contains(step);
  }

  /** Of {@code put(KEY, value)} only the value, since the key is the step's name. */
  public static List<Expression> arguments(Node step) {
    if (step instanceof SingleMemberAnnotationExpr annotation) {
      return List.of(annotation.getMemberValue());
    }
    Optional<Uses.Pair> pair = Uses.pairAt(step);
    if (pair.isPresent()) {
      return List.of(pair.get().value());
    }
    if (step instanceof MemberValuePair attribute) {
      return List.of(attribute.getValue());
    }
    return step instanceof NodeWithArguments<?> call ? call.getArguments() : List.of();
  }

  /** Whether the step runs along with the site, if every other condition has this outcome. */
  public static boolean runs(Node step, Expression site, boolean outcome) {
    for (Node inner = step; Syntax.parent(inner) != null; ) {
      Node outer = inner.getParentNode().orElseThrow();
      boolean isBranch =
          (outer instanceof IfStmt && inner instanceof Statement) || inner instanceof SwitchEntry;
      if (isBranch && !Syntax.contains(inner, site)) {
        boolean isElse =
            outer instanceof IfStmt choice && !Code.isSame(choice.getThenStmt(), inner);
        if (Syntax.contains(outer, site) || isElse == outcome) {
          return false;
        }
      }
      inner = outer;
    }
    return true;
  }

  /**
   * The chain that holds the code, then those that take it as an argument, directly or by a
   * variable or a helper.
   */
  private void outwards(Expression code, int hops) {
    policy.add(code);
    isPastPolicy = false;
    Expression whole = code;
    for (Node outer = Syntax.parent(code);
        outer != null && !(outer instanceof BodyDeclaration);
        outer = Syntax.parent(outer)) {
      if (outer instanceof AnnotationExpr
          || outer instanceof ObjectCreationExpr
          || (outer instanceof MethodCallExpr call && !Calls.makesText(call))) {
        whole = (Expression) outer;
        if (outer instanceof MethodCallExpr call
            && call.getArguments().stream().anyMatch(this::holdsPolicy)) {
          takers.add(call.getNameAsString());
        }
      } else if (outer instanceof Statement
          && !isBuilderLambda(Branches.function(whole).orElse(outer), whole)) {
        break;
      }
    }
    Node user = Syntax.dressed(whole).getParentNode().orElseThrow();
    Optional<Variable> holder =
        Branches.isDiscarded(whole)
            ? Program.variable(PolicyHolders.rootOf(whole))
            : Write.variableOf(user);
    List<Expression> parts = holder.map(held -> PolicyHolders.setUp(held, code)).orElse(List.of());
    if (parts.stream().noneMatch(part -> Syntax.contains(part, code))) {
      parts = Chain.around(whole).parts();
    }
    parts.forEach(part -> add(part, MAX_HOPS));
    // The way back in may not reach the code, as when it stands in the condition of an if.
    add(PolicyHolders.chainFrom(code), MAX_HOPS);
    List<? extends Node> uses =
        holder.map(held -> PolicyHolders.usesOf(held, code)).orElse(List.of());
    if (user instanceof ReturnStmt
        && Branches.function(user).orElse(null) instanceof MethodDeclaration helper) {
      uses = Program.callers(helper).calls().stream().map(Callers.Call::node).toList();
    }
    // Several users may each set other limits, and no one of them speaks for all.
    if (hops > 0 && uses.size() == 1 && uses.get(0) instanceof Expression use) {
      outwards(use, hops - 1);
    }
  }

  /** {@code retry(r -> r.backoff(...))}: the lambda's parameter is what the code configures. */
  private static boolean isBuilderLambda(Node function, Expression code) {
    return function instanceof LambdaExpr lambda
        && lambda.getParameters().size() == 1
        && Syntax.mentions(
            Chain.around(code).parts().get(0), lambda.getParameter(0).getNameAsString()::equals);
  }

  private void add(Node code, int hops) {
    isPastPolicy |= Code.isSame(code, policy.isEmpty() ? null : policy.get(policy.size() - 1));
    if (steps.size() >= MOST_STEPS || !seen.add(code)) {
      return;
    }
    if (code instanceof MethodCallExpr call) {
      call.getScope().ifPresent(scope -> add(scope, hops));
      addCall(call, hops);
      return;
    }
    if (code instanceof AnnotationExpr) {
      steps.add(code);
    }
    if (code instanceof LambdaExpr lambda) {
      List<Expression> own =
          Branches.within(lambda, ExpressionStmt.class).stream()
              .map(ExpressionStmt::getExpression)
              .toList();
      Stream.concat(own.stream(), Branches.results(lambda).stream())
          .filter(
              part ->
                  holdsPolicy(part) || (part.isMethodCallExpr() && isBuilderLambda(lambda, part)))
          .forEach(part -> add(part, hops));
    } else if (code instanceof ObjectCreationExpr creation) {
      addArguments(creation.getArguments(), hops);
    } else if (code instanceof NameExpr || code instanceof FieldAccessExpr) {
      Program.variable((Expression) code)
          .filter(held -> hops > 0)
          .ifPresent(held -> PolicyHolders.setUp(held, code).forEach(part -> add(part, hops - 1)));
    } else if (!(code instanceof BodyDeclaration)) {
      code.getChildNodes().stream()
          .sorted(Comparator.comparing(part -> part.getBegin().orElse(Position.HOME)))
          .forEach(part -> add(part, hops));
    }
    if (code instanceof ObjectCreationExpr
        || code instanceof MemberValuePair
        || Uses.pairAt(code).isPresent()
        || (!(code instanceof AnnotationExpr) && hasRule(code))) {
      steps.add(code);
    }
    if (code instanceof ObjectCreationExpr creation) {
      creation.getChildNodes().stream()
          .filter(InitializerDeclaration.class::isInstance)
          .flatMap(PolicyCalls::callsOnThis)
          .forEach(steps::add);
    }
  }

  private void addCall(MethodCallExpr call, int hops) {
    boolean takesAnother =
        takers.contains(call.getNameAsString())
            && !isInOwnChain(call)
            && call.getArguments().stream().noneMatch(this::holdsPolicy);
    // That a client is handed a policy matters to it, even if that policy is not read.
    if (takesAnother || (!addArguments(call.getArguments(), hops) && !takesPolicies)) {
      return;
    }
    if (!isPastPolicy) {
      preceding.add(call);
    }
    PolicyHolders.helperOf(call)
        .filter(helper -> hops > 0 && !TypeNames.holdsSetting(Code.typeOf(helper)))
        .map(Branches::results)
        .filter(results -> results.size() == 1)
        .ifPresent(results -> add(results.get(0), hops - 1));
    steps.add(call);
  }

  /** Leaves out each that makes another policy, and returns false if that was all of them. */
  private boolean addArguments(List<Expression> arguments, int hops) {
    boolean kept = arguments.isEmpty();
    boolean isBesidePolicy = arguments.stream().anyMatch(this::holdsPolicy);
    for (Expression argument : arguments) {
      int before = steps.size();
      add(argument, hops);
      List<Node> added = steps.subList(before, steps.size());
      if (holdsPolicy(argument)
          || isInOwnChain(argument)
          || added.stream()
              .noneMatch(
                  step ->
                      isWholePolicy(step) || (grows(step) && (!takesPolicies || isBesidePolicy)))
          || added.stream().anyMatch(this::holdsPolicy)) {
        kept = true;
      } else {
        added.clear();
      }
    }
    return kept;
  }

  private boolean holdsPolicy(Node code) {
    return policy.stream().anyMatch(one -> Syntax.contains(code, one));
  }

  private boolean isInOwnChain(Node code) {
    return ownChain.stream().anyMatch(part -> Syntax.contains(part, code));
  }

  /** The setters that a subclass calls in its constructor or initializer. */
  private static Stream<Node> callsOnThis(Node block) {
    return Branches.within(block, MethodCallExpr.class).stream()
        .filter(call -> call.getScope().map(Expression::isThisExpr).orElse(true))
        .map(Node.class::cast);
  }

  private static boolean hasRule(Node step) {
    return !LibraryUses.rulesOf(step).isEmpty();
  }

  private static boolean grows(Node step) {
    return LibraryUses.rulesOf(step).stream().anyMatch(LibraryRule::grows);
  }

  private static boolean isWholePolicy(Node step) {
    return LibraryUses.rulesOf(step).stream().anyMatch(rule -> !rule.grows() && !rule.isPart());
  }
}
