package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The variables that hold a policy: what sets them up, and where they go. */
public final class PolicyHolders {
  private static final int MAX_HOPS = 4;

  private PolicyHolders() {}

  /** The calls that ask the policy for a wait, such as {@code policy.backoff(attempts)}. */
  public static List<MethodCallExpr> queries(Expression site) {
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

  /** Where the variable is passed on or, failing that, where else its value is taken. */
  static List<Expression> usesOf(Variable variable, Node place) {
    List<Expression> own = setUp(variable, place);
    List<Expression> reads =
        variable.mentions().stream()
            .filter(use -> settingsAt(use, variable).isEmpty() && !isAssigned(use))
            .filter(use -> variable.outlivesCall() || setUp(variable, use).equals(own))
            .toList();
    List<Expression> passed = reads.stream().filter(PolicyHolders::isArgument).toList();
    return passed.isEmpty() ? reads : passed;
  }

  /**
   * The variable's value and the calls that change it. Of several values that one block assigns in
   * turn, the one that it has at this place; of any others, none.
   */
  static List<Expression> setUp(Variable variable, Node place) {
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
          .map(PolicyHolders::chainFrom)
          .filter(Branches::isDiscarded)
          .toList();
    }
    Expression chain = chainFrom(mention);
    boolean changes =
        Branches.isDiscarded(chain)
            || Write.variableOf(chain.getParentNode().orElseThrow()).equals(Optional.of(variable));
    return chain.isMethodCallExpr() && changes ? List.of(chain) : List.of();
  }

  private static boolean mayHoldPolicy(Variable variable) {
    return variable.typeName().equals("var") || !TypeNames.holdsSetting(variable.typeName());
  }

  static Optional<MethodDeclaration> helperOf(MethodCallExpr call) {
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

  static Expression rootOf(Expression chain) {
    return chain instanceof MethodCallExpr call
        ? call.getScope().map(PolicyHolders::rootOf).orElse(chain)
        : chain;
  }

  static Expression chainFrom(Expression root) {
    return Syntax.parent(root) instanceof MethodCallExpr call && !isArgument(root)
        ? chainFrom(call)
        : root;
  }
}
