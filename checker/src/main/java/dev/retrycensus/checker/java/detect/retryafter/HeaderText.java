package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import java.util.regex.Pattern;

/** Literals that hold more than the header's name: a line of a response, or a pattern for one. */
final class HeaderText {
  /** The name and a colon at the start of a line, then one word or a date; a sentence has more. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?im)(^[ \\t]*|\\\\n)"
              + HeaderWords.SPELLING
              + ": ?([^ \\n]*($|\\\\[rn])|[^\\n]{0,30}GMT)");

  private static final Pattern NAME = Pattern.compile("(?i)" + HeaderWords.SPELLING);
  private static final Pattern CHARACTER_CLASS = Pattern.compile("\\\\\\\\[sd]|\\[0-9]");

  private HeaderText() {}

  static boolean isLine(Expression expression) {
    return LINE.matcher(textOf(expression)).find();
  }

  /** A line with its value, or a place for it; a bare {@code "Retry-After:"} may be a prefix. */
  static boolean hasValue(Expression expression) {
    return isLine(expression) && !HeaderWords.isHeader(textOf(expression).replaceFirst(": ?$", ""));
  }

  static boolean isPattern(Expression expression) {
    String text = textOf(expression);
    return NAME.matcher(text).find()
        && (CHARACTER_CLASS.matcher(text).find()
            || (Syntax.parent(expression) instanceof MethodCallExpr call
                && HeaderWords.takesPattern(call.getNameAsString())));
  }

  /** The whole text that this part is joined to, or formatted into. */
  static Expression around(Expression part, boolean throughFormat) {
    Expression text = part;
    while (Syntax.parent(text) instanceof Expression outer
        && (joins(outer) || (throughFormat && Names.formats(Calls.calledName(outer))))) {
      text = outer;
    }
    return text;
  }

  private static boolean joins(Expression expression) {
    return expression.isEnclosedExpr()
        || (expression instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS);
  }

  /** As it is written, with its escapes; empty unless it is a string that mentions the header. */
  private static String textOf(Expression expression) {
    boolean string = expression.isStringLiteralExpr() || expression.isTextBlockLiteralExpr();
    String text = string ? expression.asLiteralStringValueExpr().getValue() : "";
    return HeaderWords.mentionsRetryAfter(text) ? text : "";
  }
}
