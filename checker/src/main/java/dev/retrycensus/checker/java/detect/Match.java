package dev.retrycensus.checker.java.detect;

import com.github.javaparser.Position;
import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import org.jspecify.annotations.Nullable;

/**
 * What a detector found in a member.
 *
 * @param construct the operator's expression, the call or chain, the annotation, or the loop
 * @param at where it is reported
 * @param extent the code that is shown
 * @param code the text whose tokens make the id
 * @param setAsideBy why it is no site after all, if it is none
 */
public record Match(
    Form form,
    Node construct,
    Position at,
    Range extent,
    String code,
    boolean likelyRetry,
    @Nullable Rule setAsideBy) {

  /** A match whose id covers the largest expression around it, a clamp included. */
  public static Match inExpression(Form form, Expression construct, boolean likelyRetry) {
    Expression extent = Syntax.largestAround(construct);
    return new Match(
        form,
        construct,
        anchor(construct),
        extent.getRange().orElseThrow(),
        Code.text(extent),
        likelyRetry,
        null);
  }

  /** A call that is a retry. Its id leaves out the bodies of the functions that it is handed. */
  public static Match ofCall(Node call) {
    return new Match(
        Form.CALL,
        call,
        anchor(call),
        call.getRange().orElseThrow(),
        Code.outline(call),
        true,
        null);
  }

  /** Where a construct is reported: at its operator, its bracket, or the name that it calls. */
  public static Position anchor(Node construct) {
    if (construct instanceof BinaryExpr binary) {
      return Syntax.after(binary.getLeft());
    }
    if (construct instanceof AssignExpr assignment) {
      return Syntax.after(assignment.getTarget());
    }
    if (construct instanceof ConditionalExpr choice) {
      return Syntax.after(choice.getCondition());
    }
    if (construct instanceof ArrayAccessExpr element) {
      return Syntax.after(element.getName());
    }
    if (construct instanceof ObjectCreationExpr creation) {
      return Syntax.begin(creation.getType());
    }
    return Syntax.begin(construct instanceof MethodCallExpr call ? call.getName() : construct);
  }

  public Match setAside(@Nullable Rule rule) {
    return new Match(form, construct, at, extent, code, likelyRetry, rule);
  }

  public boolean isSite() {
    return setAsideBy == null;
  }
}
