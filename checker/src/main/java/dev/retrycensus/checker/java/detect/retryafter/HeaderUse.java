package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.TypeNames;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one mention of the header's name does with it. When in doubt, it is a read. */
final class HeaderUse {

  private final Expression name;
  private final Predicate<Expression> namesHeader;

  /** The mention with whatever only converts it, such as {@code toLowerCase()}. */
  private final Expression value;

  HeaderUse(Expression name, Predicate<Expression> namesHeader) {
    this.name = name;
    this.namesHeader = namesHeader;
    Expression outer = name;
    while (Syntax.parent(outer) instanceof Expression around
        && Code.isSame(HeaderConstant.unwrapped(around), name)) {
      outer = around;
    }
    value = outer;
  }

  Match match() {
    Form form = HeaderWrite.writes(name, value) ? Form.WRITE : Form.READ;
    return Match.inExpression(form, name, true).setAside(rule());
  }

  private @Nullable Rule rule() {
    Node parent = Syntax.parent(value);
    boolean declared =
        parent instanceof EnumConstantDeclaration
            || (parent instanceof VariableDeclarator field
                && Syntax.parent(field) instanceof FieldDeclaration);
    // A constant's uses are sites only where it holds the bare name.
    if (declared && !isLine() && !HeaderText.isPattern(name)) {
      return Rule.DECLARATION;
    }
    if (isDocumentation()) {
      return Rule.DOCUMENTATION;
    }
    if (isMessage()) {
      return Rule.MESSAGE;
    }
    return HeaderTable.holds(value, namesHeader) ? Rule.HEADER_TABLE : null;
  }

  private boolean isDocumentation() {
    return Branches.enclosing(
            value,
            outer ->
                outer instanceof AnnotationExpr annotation
                    && HeaderWords.documentsApi(annotation.getName().getIdentifier()))
        .isPresent();
  }

  /**
   * Text for people. Text that is written anywhere else may be a response, put together by hand.
   */
  private boolean isMessage() {
    // Only a header line is followed out of its format call, to where the text goes.
    Node parent = Syntax.parent(HeaderText.around(value, isLine()));
    return (parent instanceof MethodCallExpr call && Calls.makesText(call) && !printsLine(call))
        || (parent instanceof ObjectCreationExpr creation
            && TypeNames.isException(Calls.calledName(creation)));
  }

  private boolean printsLine(MethodCallExpr call) {
    return isLine()
        && call.getNameAsString().startsWith("print")
        && call.getScope().filter(stream -> Syntax.mentions(stream, "System"::equals)).isEmpty();
  }

  private boolean isLine() {
    return HeaderText.isLine(name);
  }
}
