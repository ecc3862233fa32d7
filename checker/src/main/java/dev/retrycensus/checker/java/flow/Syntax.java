package dev.retrycensus.checker.java.flow;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.nodeTypes.NodeWithTraversableScope;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Small questions about the shape of a syntax tree. */
public final class Syntax {

  private Syntax() {}

  public static @Nullable Node parent(Node node) {
    return node.getParentNode().orElse(null);
  }

  /** The expression without the parentheses and casts around it. */
  public static Expression bare(Expression expression) {
    Expression inner = expression;
    while (inner instanceof EnclosedExpr || inner instanceof CastExpr) {
      inner =
          inner instanceof CastExpr cast ? cast.getExpression() : inner.asEnclosedExpr().getInner();
    }
    return inner;
  }

  /** The expression with the parentheses and casts around it. */
  public static Expression dressed(Expression expression) {
    Expression outer = expression;
    while (parent(outer) instanceof Expression around
        && (around instanceof EnclosedExpr || around instanceof CastExpr)) {
      outer = around;
    }
    return outer;
  }

  /** The largest expression around this one within its statement or lambda. */
  public static Expression largestAround(Expression expression) {
    Expression outer = expression;
    while (parent(outer) instanceof Expression around && !(around instanceof LambdaExpr)) {
      outer = around;
    }
    return outer;
  }

  /** What {@code x.get()}, {@code x.toMillis()} and {@code x[0]} take their value from. */
  public static Expression holder(Expression expression) {
    Expression value = bare(expression);
    if (value instanceof ArrayAccessExpr element) {
      return holder(element.getName());
    }
    if (value instanceof MethodCallExpr call
        && call.getArguments().isEmpty()
        && PassThroughCalls.unwraps(call.getNameAsString())) {
      return call.getScope().map(Syntax::holder).orElse(value);
    }
    return value;
  }

  /** The name by which a variable, field or method is mentioned; empty for any other expression. */
  public static String nameOf(Expression expression) {
    Expression value = bare(expression);
    if (value instanceof NameExpr name) {
      return name.getNameAsString();
    }
    if (value instanceof FieldAccessExpr field) {
      return field.getNameAsString();
    }
    return value instanceof MethodCallExpr call ? call.getNameAsString() : "";
  }

  /** The last name of what a method is called on: {@code Math} in {@code java.lang.Math.min}. */
  public static String receiverName(MethodCallExpr call) {
    return call.getScope().map(Syntax::nameOf).orElse("");
  }

  /** Whether the expression looks like a type's name: {@code Math}, {@code java.time.Duration}. */
  public static boolean isTypeName(Expression expression) {
    return !(expression instanceof MethodCallExpr)
        && (Names.isTypeLike(nameOf(expression)) || isTypeInCapitals(expression));
  }

  /**
   * {@code HTTP} in {@code HTTP.get(url)} looks like a constant, unless such a type is in sight.
   */
  private static boolean isTypeInCapitals(Expression expression) {
    String name = nameOf(expression);
    if (!Names.isUpperCase(name)
        || !(parent(expression) instanceof NodeWithTraversableScope member)
        || !Code.isSame(member.traverseScope().orElse(null), expression)) {
      return false;
    }
    JavaFile file = Member.of(expression).file();
    return file.declaring(Member.Kind.FIELD, name).isEmpty()
        && (!file.declaring(Member.Kind.HEADER, name).isEmpty()
            || file.imports().stream()
                .anyMatch(imported -> !imported.isStatic() && imported.last().equals(name))
            || file.workspace().filter(tree -> tree.declares(name)).isPresent());
  }

  /** The arguments of a call, after its receiver unless that is a type. */
  public static List<Expression> operands(MethodCallExpr call) {
    List<Expression> operands = new ArrayList<>();
    call.getScope().filter(scope -> !isTypeName(scope)).ifPresent(operands::add);
    operands.addAll(call.getArguments());
    return operands;
  }

  /** The operands of a run of operators: {@code a}, {@code b}, {@code c} in {@code a * b * c}. */
  public static List<Expression> operands(BinaryExpr run) {
    List<Expression> operands = new ArrayList<>();
    Expression left = run;
    while (left instanceof BinaryExpr step && step.getOperator() == run.getOperator()) {
      operands.add(step.getRight());
      left = step.getLeft();
    }
    operands.add(left);
    Collections.reverse(operands);
    return operands;
  }

  /** Whether this is the whole of a run of the operator, not a part of a longer one. */
  public static boolean isWholeRun(BinaryExpr binary, BinaryExpr.Operator operator) {
    return binary.getOperator() == operator
        && !(parent(binary) instanceof BinaryExpr outer
            && outer.getOperator() == operator
            && Code.isSame(outer.getLeft(), binary));
  }

  /** The position of this very node among the arguments, or -1. */
  public static int argumentIndex(NodeWithArguments<?> call, Node argument) {
    for (int i = 0; i < call.getArguments().size(); i++) {
      if (Code.isSame(call.getArgument(i), argument)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether any variable, field or method that the node mentions has such a name. */
  public static boolean mentions(Node node, Predicate<String> name) {
    for (Node inner : Code.descendants(node)) {
      if (inner instanceof NameExpr
          || inner instanceof FieldAccessExpr
          || inner instanceof MethodCallExpr) {
        if (name.test(nameOf((Expression) inner))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the code names a variable that passes the test. */
  public static boolean mentionsVariable(Node code, Predicate<Variable> test) {
    return Code.descendants(code).stream()
        .anyMatch(
            node ->
                (node instanceof NameExpr || node instanceof FieldAccessExpr)
                    && !isTypeName((Expression) node)
                    && Program.variable((Expression) node).filter(test).isPresent());
  }

  /** Whether the inner node is the outer one, or stands somewhere below it. */
  public static boolean contains(Node outer, Node inner) {
    for (Node node = inner; node != null; node = parent(node)) {
      if (Code.isSame(node, outer)) {
        return true;
      }
    }
    return false;
  }

  public static boolean isLoop(Node node) {
    return node instanceof ForStmt
        || node instanceof WhileStmt
        || node instanceof DoStmt
        || node instanceof ForEachStmt;
  }

  public static Position begin(Node node) {
    return node.getBegin().orElseThrow();
  }

  public static Position end(Node node) {
    return node.getEnd().orElseThrow();
  }

  /** Its file, and where it begins and ends: a key that outlives the syntax tree. */
  public static String extentOf(Node node) {
    return Member.of(node).file().path() + begin(node) + end(node);
  }

  /** Where the operator or the bracket stands that follows this operand. */
  public static Position after(Node node) {
    JavaToken token = node.getTokenRange().orElseThrow().getEnd();
    do {
      token = token.getNextToken().orElseThrow();
    } while (token.getCategory().isWhitespaceOrComment());
    return token.getRange().orElseThrow().begin;
  }

  /** Whether any name or string literal in the code passes the test; a literal with its quotes. */
  public static boolean says(Node code, Predicate<String> word) {
    return mentions(code, word)
        || Code.descendants(code).stream()
            .anyMatch(node -> node instanceof StringLiteralExpr text && word.test(Code.text(text)));
  }

  /** A set that tells apart two nodes with the same text. */
  public static <N extends Node> Set<N> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /** Whether the expression is a string, or is joined to one. */
  public static boolean isText(Expression expression) {
    Expression bare = bare(expression);
    if (bare instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      return operands(sum).stream().anyMatch(Syntax::isText);
    }
    return bare.isStringLiteralExpr() || bare.isTextBlockLiteralExpr();
  }

  /** {@code ++} or {@code --}, on either side. */
  public static boolean steps(UnaryExpr unary) {
    return unary.getOperator().asString().length() == 2;
  }

  public static boolean isOne(Expression expression) {
    return expression.isLiteralExpr() && Program.number(expression).orElse(0) == 1;
  }

  /** {@code a + b} or {@code a - b}. */
  public static boolean isSum(@Nullable Node node) {
    return node instanceof BinaryExpr sum
        && (sum.getOperator() == BinaryExpr.Operator.PLUS
            || sum.getOperator() == BinaryExpr.Operator.MINUS);
  }

  /** {@code n + 1} or {@code n - 1}. */
  public static boolean isOffByOne(Node node) {
    return isSum(node) && isOne(((BinaryExpr) node).getRight());
  }

  /**
   * Whether the outer expression, which is no call and no arithmetic, has the value of the inner
   * one or grows with it.
   */
  public static boolean hasValueOf(Expression outer, Expression inner) {
    if (outer instanceof AssignExpr assignment) {
      boolean isValue = Code.isSame(assignment.getValue(), inner);
      return switch (assignment.getOperator()) {
        case ASSIGN -> isValue;
        case PLUS, MULTIPLY, LEFT_SHIFT -> true;
        default -> !isValue;
      };
    }
    if (outer instanceof ConditionalExpr choice) {
      return !Code.isSame(choice.getCondition(), inner);
    }
    if (outer instanceof ArrayAccessExpr element) {
      return Code.isSame(element.getName(), inner);
    }
    return outer instanceof EnclosedExpr
        || outer instanceof CastExpr
        || outer instanceof ArrayInitializerExpr
        || outer instanceof ArrayCreationExpr
        || (outer instanceof UnaryExpr unary && steps(unary));
  }

  /** The parser takes the variable in {@code backoff::next} for a type. */
  public static boolean namesVariable(TypeExpr scope) {
    return scope.getType() instanceof ClassOrInterfaceType name
        && !Names.isTypeLike(name.getNameAsString());
  }
}
