package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The test by which a function that a library asks after each failure gives up, as in {@code
 * (failure, tries) -> tries < 5}. The count starts at 1.
 *
 * @param more how many attempts it allows beyond the limit's value
 */
public record CountTest(Expression limit, int more) {
  /** Empty unless one comparison alone reads the count, and comes before every other answer. */
  public static Optional<CountTest> in(Expression function) {
    if (function instanceof LambdaExpr lambda) {
      return in(lambda.getParameters(), lambda.getBody());
    }
    return function instanceof ObjectCreationExpr creation
        ? creation
            .getAnonymousClassBody()
            .filter(body -> body.size() == 1)
            .flatMap(body -> body.get(0).toMethodDeclaration())
            .flatMap(method -> method.getBody().flatMap(body -> in(method.getParameters(), body)))
        : Optional.empty();
  }

  private static Optional<CountTest> in(List<Parameter> parameters, Statement body) {
    Set<String> names =
        parameters.stream().map(Parameter::getNameAsString).collect(Collectors.toSet());
    List<BinaryExpr> tests =
        body.findAll(
            BinaryExpr.class,
            test ->
                test.getOperator() != BinaryExpr.Operator.PLUS
                    && Stream.of(test.getLeft(), test.getRight())
                        .anyMatch(side -> side.isNameExpr() && names.contains(Code.text(side))));
    if (parameters.size() < 2
        || tests.size() != 1
        || !names.contains(Code.text(tests.get(0).getLeft()))) {
      return Optional.empty();
    }
    BinaryExpr test = tests.get(0);
    Statement first =
        body instanceof BlockStmt block
            ? block.getStatements().stream()
                .filter(one -> one.findFirst(ReturnStmt.class).isPresent())
                .findFirst()
                .orElse(body)
            : body;
    boolean holds =
        switch (test.getOperator()) {
          case LESS, LESS_EQUALS ->
              answerOf(first)
                  .filter(answer -> isOperand(test, answer, BinaryExpr.Operator.AND))
                  .isPresent();
          case GREATER, GREATER_EQUALS ->
              first instanceof IfStmt choice
                  && isOperand(test, choice.getCondition(), BinaryExpr.Operator.OR)
                  && refuses(choice.getThenStmt());
          default -> false;
        };
    boolean allowsLimit =
        test.getOperator() == BinaryExpr.Operator.LESS_EQUALS
            || test.getOperator() == BinaryExpr.Operator.GREATER;
    return holds
        ? Optional.of(new CountTest(test.getRight(), allowsLimit ? 1 : 0))
        : Optional.empty();
  }

  private static Optional<Expression> answerOf(Statement statement) {
    return statement
        .toExpressionStmt()
        .map(ExpressionStmt::getExpression)
        .or(() -> statement.toReturnStmt().flatMap(ReturnStmt::getExpression));
  }

  private static boolean refuses(Statement branch) {
    Statement last =
        branch instanceof BlockStmt block ? block.getStatements().getLast().orElse(branch) : branch;
    return branch.findAll(ReturnStmt.class).size() == 1
        && answerOf(last).filter(new BooleanLiteralExpr(false)::equals).isPresent();
  }

  private static boolean isOperand(Expression test, Expression whole, BinaryExpr.Operator joint) {
    Expression code = Syntax.bare(whole);
    return Code.isSame(code, test)
        || (code instanceof BinaryExpr both
            && both.getOperator() == joint
            && (isOperand(test, both.getLeft(), joint) || isOperand(test, both.getRight(), joint)));
  }
}
