package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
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
final class PolicyCalls {
  private static final int MOST_STEPS = 400;
  private static final int MAX_HOPS = 4;

  private final List<Expression> ownChain;
  private final List<Node> steps = new ArrayList<>();
  private final Set<Node> seen = Syntax.identitySet();

  /** The site, and each mention of a variable or call of a helper that stands for it. */
  private final List<Node> policy = new ArrayList<>();

  /** The methods that are handed the policy. Another call of one is handed another policy. */
  private final Set<String> takers = new HashSet<>();

  private PolicyCalls(Expression site) {
    ownChain = Chain.around(site).parts();
  }

  /** Calls, constructions, constants, annotations and their attributes. */
  static List<Node> of(Expression site) {
    if (Syntax.parent(site) instanceof ExplicitConstructorInvocationStmt delegation
        && !site.isMethodCallExpr()
        && !site.isObjectCreationExpr()) {
      return Stream.concat(
              Stream.of(delegation), callsOnThis(delegation.getParentNode().orElseThrow()))
          .toList();
    }
    PolicyCalls search = new PolicyCalls(site);
    if (site.isAnnotationExpr() && Syntax.parent(site) instanceof NodeWithAnnotations<?> owner) {
      owner.getAnnotations().stream()
          .filter(other -> !hasRule(other))
          .forEach(other -> search.add(other, 0));
    }
    search.outwards(site, MAX_HOPS);
    return search.steps;
  }

  static List<Expression> arguments(Node step) {
    if (step instanceof MemberValuePair attribute) {
      return List.of(attribute.getValue());
    }
    return step instanceof NodeWithArguments<?> call ? call.getArguments() : List.of();
  }

  /** The calls that ask the policy for a wait, such as {@code policy.backoff(attempts)}. */
  static List<MethodCallExpr> queries(Expression site) {
    return receiverOf(chainFrom(site)).stream()
        .flatMap(holder -> queriesOn(holder, MAX_HOPS))
        .toList();
  }

  private static Stream<MethodCallExpr> queriesOn(Variable holder, int hops) {
    return holder.mentions().stream()
        .flatMap(
            mention -> {
              if (!isArgument(mention) && Syntax.parent(mention) instanceof MethodCallExpr call) {
                return Stream.of(call)
                    .filter(one -> one.getArguments().size() == 1 && !Branches.isDiscarded(one));
              }
              return receiverOf(mention).filter(next -> hops > 0 && !next.equals(holder)).stream()
                  .flatMap(next -> queriesOn(next, hops - 1));
            });
  }

  /** The variable that the value is assigned to, or the parameter that it is passed for. */
  private static Optional<Variable> receiverOf(Expression value) {
    Node user = value.getParentNode().orElseThrow();
    if (!(user instanceof NodeWithArguments<?> call)) {
      return Write.variableOf(user);
    }
    int index = Syntax.argumentIndex(call, value);
    List<CallableDeclaration<?>> callees = Program.callees(user);
    return callees.size() == 1 && index >= 0 && index < callees.get(0).getParameters().size()
        ? Optional.of(Variable.declaredBy(callees.get(0).getParameter(index)))
        : Optional.empty();
  }

  /** Whether the step runs along with the site, if every other condition has this outcome. */
  static boolean runs(Node step, Expression site, boolean outcome) {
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
        Branches.isDiscarded(whole) ? Program.variable(rootOf(whole)) : Write.variableOf(user);
    List<Expression> parts = holder.map(held -> setUp(held, code)).orElse(List.of());
    if (parts.stream().noneMatch(part -> Syntax.contains(part, code))) {
      parts = Chain.around(whole).parts();
    }
    parts.forEach(part -> add(part, MAX_HOPS));
    // The way back in may not reach the code, as when it stands in the condition of an if.
    add(chainFrom(code), MAX_HOPS);
    List<? extends Node> uses = holder.map(held -> usesOf(held, code)).orElse(List.of());
    if (user instanceof ReturnStmt
        && Branches.function(user).orElse(null) instanceof MethodDeclaration helper) {
      uses = Program.callers(helper).calls().stream().map(Callers.Call::node).toList();
    }
    // Several users may each set other limits, and no one of them speaks for all.
    if (hops > 0 && uses.size() == 1 && uses.get(0) instanceof Expression use) {
      outwards(use, hops - 1);
    }
  }

  /** Where the variable is passed on or, failing that, where else its value is taken. */
  private static List<Expression> usesOf(Variable variable, Node place) {
    List<Expression> own = setUp(variable, place);
    List<Expression> reads =
        variable.mentions().stream()
            .filter(use -> settingsAt(use, variable).isEmpty() && !isAssigned(use))
            .filter(use -> variable.outlivesCall() || setUp(variable, use).equals(own))
            .toList();
    List<Expression> passed = reads.stream().filter(PolicyCalls::isArgument).toList();
    return passed.isEmpty() ? reads : passed;
  }

  /**
   * The variable's value and the calls that change it. Of several values that one block assigns in
   * turn, the one that it has at this place; of any others, none.
   */
  private static List<Expression> setUp(Variable variable, Node place) {
    if (!mayHoldPolicy(variable)) {
      return List.of();
    }
    List<Expression> values = new ArrayList<>(variable.values());
    values.removeIf(value -> value.isNullLiteralExpr() || startsWith(value, variable));
    List<Expression> parts = new ArrayList<>(values);
    variable.mentions().forEach(mention -> parts.addAll(settingsAt(mention, variable)));
    if (values.size() <= 1) {
      return parts;
    }
    Node block = Syntax.parent(Branches.statementOf(values.get(0)));
    boolean inTurn =
        block != null
            && Syntax.contains(block, place)
            && values.stream()
                .allMatch(value -> Code.isSame(Syntax.parent(Branches.statementOf(value)), block));
    int turn = turnOf(place, values);
    return parts.stream().filter(part -> inTurn && turnOf(part, values) == turn).toList();
  }

  private static int turnOf(Node code, List<Expression> values) {
    return (int)
        values.stream().filter(one -> !Syntax.begin(one).isAfter(Syntax.begin(code))).count();
  }

  /** {@code b.limit(3);}, {@code b = b.limit(3);}, or those in the helper of {@code tune(b);}. */
  private static List<Expression> settingsAt(Expression mention, Variable variable) {
    if (isArgument(mention)
        && Syntax.parent(mention) instanceof MethodCallExpr call
        && Branches.isDiscarded(call)) {
      int index = Syntax.argumentIndex(call, mention);
      return helperOf(call).filter(helper -> index < helper.getParameters().size()).stream()
          .map(helper -> Variable.declaredBy(helper.getParameter(index)))
          .flatMap(parameter -> parameter.mentions().stream())
          .map(PolicyCalls::chainFrom)
          .filter(Branches::isDiscarded)
          .toList();
    }
    Expression chain = chainFrom(mention);
    boolean changes =
        Branches.isDiscarded(chain)
            || Write.variableOf(chain.getParentNode().orElseThrow()).equals(Optional.of(variable));
    return chain.isMethodCallExpr() && changes ? List.of(chain) : List.of();
  }

  /** {@code retry(r -> r.backoff(...))}: the lambda's parameter is what the code configures. */
  private static boolean isBuilderLambda(Node function, Expression code) {
    return function instanceof LambdaExpr lambda
        && lambda.getParameters().size() == 1
        && Syntax.mentions(
            Chain.around(code).parts().get(0), lambda.getParameter(0).getNameAsString()::equals);
  }

  private void add(Node code, int hops) {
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
          .ifPresent(held -> setUp(held, code).forEach(part -> add(part, hops - 1)));
    } else if (!(code instanceof BodyDeclaration)) {
      code.getChildNodes().stream()
          .sorted(Comparator.comparing(part -> part.getBegin().orElse(Position.HOME)))
          .forEach(part -> add(part, hops));
    }
    if (code instanceof ObjectCreationExpr
        || code instanceof MemberValuePair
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
    if (takesAnother || !addArguments(call.getArguments(), hops)) {
      return;
    }
    helperOf(call)
        .filter(helper -> hops > 0 && !TypeNames.holdsSetting(Code.typeOf(helper)))
        .map(Branches::results)
        .filter(results -> results.size() == 1)
        .ifPresent(results -> add(results.get(0), hops - 1));
    steps.add(call);
  }

  /** Leaves out each that makes another policy, and returns false if that was all of them. */
  private boolean addArguments(List<Expression> arguments, int hops) {
    boolean kept = arguments.isEmpty();
    for (Expression argument : arguments) {
      int before = steps.size();
      add(argument, hops);
      List<Node> added = steps.subList(before, steps.size());
      if (holdsPolicy(argument)
          || isInOwnChain(argument)
          || added.stream().noneMatch(PolicyCalls::hasRule)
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

  private static boolean mayHoldPolicy(Variable variable) {
    return variable.typeName().equals("var") || !TypeNames.holdsSetting(variable.typeName());
  }

  private static boolean hasRule(Node step) {
    return step instanceof Expression code
        && !new LibraryUses(Member.of(code).file()).rulesAt(code).isEmpty();
  }

  private static Optional<MethodDeclaration> helperOf(MethodCallExpr call) {
    List<CallableDeclaration<?>> callees = Program.callees(call);
    return callees.size() == 1 && callees.get(0) instanceof MethodDeclaration helper
        ? Optional.of(helper)
        : Optional.empty();
  }

  private static boolean isArgument(Expression code) {
    return Syntax.parent(code) instanceof NodeWithArguments<?> call
        && Syntax.argumentIndex(call, code) >= 0;
  }

  private static boolean isAssigned(Expression mention) {
    return Syntax.parent(mention) instanceof AssignExpr assignment
        && Code.isSame(assignment.getTarget(), mention);
  }

  private static boolean startsWith(Expression chain, Variable variable) {
    return Program.variable(rootOf(chain)).equals(Optional.of(variable));
  }

  private static Expression rootOf(Expression chain) {
    return chain instanceof MethodCallExpr call
        ? call.getScope().map(PolicyCalls::rootOf).orElse(chain)
        : chain;
  }

  private static Expression chainFrom(Expression root) {
    return Syntax.parent(root) instanceof MethodCallExpr call && !isArgument(root)
        ? chainFrom(call)
        : root;
  }
}
