package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.AnnotationMemberDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.EmptyStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes a code witness may equal: those whose meaning the code around them does not reverse
 * or dilute.
 */
public final class Citable {
  private Citable() {}

  /**
   * Whether the node is a whole statement, call, assignment, declarator, annotation or condition.
   */
  public static boolean test(Node node) {
    if (node instanceof Statement) {
      return !(node instanceof EmptyStmt || (node instanceof BlockStmt block && block.isEmpty()));
    }
    if (node instanceof VariableDeclarator declarator) {
      return declarator.getInitializer().isPresent();
    }
    if (node instanceof EnumConstantDeclaration constant) {
      return constant.getArguments().isNonEmpty();
    }
    if (node instanceof Expression expression && isCondition(expression)) {
      return isWholeOrOneTerm(expression);
    }
    if (node instanceof MethodCallExpr || node instanceof AssignExpr) {
      return !isNegatedOrOptional(node);
    }
    return node instanceof ObjectCreationExpr
        || node instanceof AnnotationExpr
        || node instanceof FieldDeclaration
        || node instanceof VariableDeclarationExpr
        || node instanceof AnnotationMemberDeclaration
        || (node instanceof UnaryExpr unary && Syntax.steps(unary));
  }

  /** Whether its operator gives a boolean, or it stands where Java asks for one. */
  private static boolean isCondition(Expression expression) {
    Expression bare = Syntax.bare(expression);
    if (bare instanceof BinaryExpr binary) {
      return switch (binary.getOperator()) {
        case AND, OR, EQUALS, NOT_EQUALS, LESS, LESS_EQUALS, GREATER, GREATER_EQUALS -> true;
        default -> isTested(expression);
      };
    }
    return bare instanceof InstanceOfExpr
        || isNot(bare)
        || (bare instanceof ConditionalExpr && isTested(expression));
  }

  private static boolean isWholeOrOneTerm(Node condition) {
    // The left half of `a && b && c` is a node, but neither the whole nor one term.
    boolean half = isAnd(condition) && isAnd(condition.getParentNode().orElse(null));
    return !half && mustHold(condition);
  }

  /** Whether nothing but parentheses and {@code &&} lies between the node and its use. */
  private static boolean mustHold(Node node) {
    Node top = withParentheses(node);
    while (isAnd(Syntax.parent(top))) {
      top = withParentheses(top.getParentNode().orElseThrow());
    }
    Node use = Syntax.parent(top);
    return !(use instanceof BinaryExpr
        || use instanceof UnaryExpr
        || isBranch(top)
        || isOrAssignment(use));
  }

  /**
   * A call may stand anywhere in arithmetic. But where it answers yes or no it is a condition, and
   * {@code !policy.allows(n)} must not pass for {@code policy.allows(n)}.
   */
  private static boolean isNegatedOrOptional(Node call) {
    Node value = withParentheses(call);
    while (isBranch(value) || isBitwise(Syntax.parent(value))) {
      value = withParentheses(value.getParentNode().orElseThrow());
    }
    boolean comparedWithBoolean =
        Syntax.parent(value) instanceof BinaryExpr binary
            && (binary.getLeft().isBooleanLiteralExpr()
                || binary.getRight().isBooleanLiteralExpr());
    return (comparedWithBoolean || isTested(value) || hasBooleanAlternative(withParentheses(call)))
        && !mustHold(call);
  }

  private static boolean hasBooleanAlternative(Node node) {
    return Syntax.parent(node) instanceof ConditionalExpr choice
        && (choice.getThenExpr().isBooleanLiteralExpr()
            || choice.getElseExpr().isBooleanLiteralExpr());
  }

  /** Whether Java asks for a boolean where this node stands. */
  private static boolean isTested(Node node) {
    Node value = withParentheses(node);
    Node use = Syntax.parent(value);
    return isNot(use)
        || isOrAssignment(use)
        || isAnd(use)
        || (use instanceof BinaryExpr binary && binary.getOperator() == BinaryExpr.Operator.OR)
        || (use instanceof NodeWithCondition<?> test && Code.isSame(test.getCondition(), value))
        || (use instanceof ForStmt loop && Code.isSame(loop.getCompare().orElse(null), value));
  }

  private static Node withParentheses(Node node) {
    return node instanceof Expression expression ? Syntax.dressed(expression) : node;
  }

  private static boolean isBranch(Node node) {
    return Syntax.parent(node) instanceof ConditionalExpr choice
        && !Code.isSame(choice.getCondition(), node);
  }

  private static boolean isBitwise(@Nullable Node node) {
    return node instanceof BinaryExpr binary
        && switch (binary.getOperator()) {
          case BINARY_AND, BINARY_OR, XOR -> true;
          default -> false;
        };
  }

  /** {@code more |= x} is {@code more = more | x}. */
  private static boolean isOrAssignment(@Nullable Node node) {
    return node instanceof AssignExpr assignment
        && (assignment.getOperator() == AssignExpr.Operator.BINARY_OR
            || assignment.getOperator() == AssignExpr.Operator.XOR);
  }

  private static boolean isAnd(@Nullable Node node) {
    return node instanceof BinaryExpr binary && binary.getOperator() == BinaryExpr.Operator.AND;
  }

  private static boolean isNot(@Nullable Node node) {
    return node instanceof UnaryExpr unary
        && unary.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT;
  }
}
