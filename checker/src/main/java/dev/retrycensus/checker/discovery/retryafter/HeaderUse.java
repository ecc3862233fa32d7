package dev.retrycensus.checker.discovery.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.discovery.match.Form;
import dev.retrycensus.checker.discovery.match.Match;
import dev.retrycensus.checker.discovery.match.Rule;
import dev.retrycensus.checker.flow.Calls;
import dev.retrycensus.checker.flow.Constants;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Words;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.source.Member;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one mention of the header's name does with it. When in doubt, it is a read. */
final class HeaderUse {
  private static final Set<String> WRITING =
      Words.set("set add put with append write replace remove insert entry of");
  private static final Set<String> DOCUMENTING =
      Words.set(
          "ApiResponse ApiResponses APIResponse APIResponses Operation ApiOperation Schema"
              + " Parameter ApiImplicitParam ApiImplicitParams");
  private static final Set<String> LISTING =
      Words.set("of asList newHashSet newArrayList singleton singletonList setOf listOf");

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
    return Match.inExpression(writes() ? Form.WRITE : Form.READ, name, true).setAside(rule());
  }

  private @Nullable Rule rule() {
    Node parent = Syntax.parent(value);
    if (parent instanceof EnumConstantDeclaration
        || (parent instanceof VariableDeclarator field
            && Syntax.parent(field) instanceof FieldDeclaration)) {
      return Rule.DECLARATION;
    }
    if (isDocumentation()) {
      return Rule.DOCUMENTATION;
    }
    if (isMessage()) {
      return Rule.MESSAGE;
    }
    return isInTable() ? Rule.HEADER_TABLE : null;
  }

  private boolean isDocumentation() {
    for (Node node = value; node != null; node = Syntax.parent(node)) {
      if (node instanceof AnnotationExpr annotation
          && DOCUMENTING.contains(annotation.getName().getIdentifier())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Text for people. Text that is written anywhere else may be a response, put together by hand.
   */
  private boolean isMessage() {
    Expression text = value;
    while (Syntax.parent(text) instanceof BinaryExpr sum
        && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      text = sum;
    }
    Node parent = Syntax.parent(text);
    return (parent instanceof MethodCallExpr call && Calls.makesText(call) && !isHeaderLine(call))
        || (parent instanceof ObjectCreationExpr creation
            && Calls.calledName(creation).matches(".*(Exception|Error)"));
  }

  private boolean isHeaderLine(MethodCallExpr call) {
    return opensHeaderLine()
        && call.getNameAsString().startsWith("print")
        && !Code.text(call).startsWith("System.");
  }

  private boolean opensHeaderLine() {
    return name instanceof StringLiteralExpr literal && literal.getValue().contains(":");
  }

  /**
   * Among other headers' names. A list of nothing but Retry-After's variants is there to be read.
   */
  private boolean isInTable() {
    Node parent = Syntax.parent(value);
    if (parent instanceof ArrayInitializerExpr array) {
      return listsOtherHeaders(array.getValues());
    }
    if (parent instanceof MethodCallExpr call && isListing(call)) {
      return listsOtherHeaders(call.getArguments());
    }
    if (parent instanceof SwitchEntry entry) {
      return entry.getLabels().size() > 2 && listsOtherHeaders(entry.getLabels());
    }
    return isRow(parent);
  }

  private static boolean isListing(MethodCallExpr call) {
    String method = call.getNameAsString();
    return (LISTING.contains(method) && !Syntax.receiverName(call).matches(".*(Map|Headers?)"))
        || method.matches("(?i).*(expose|allow).*Headers?");
  }

  private boolean listsOtherHeaders(List<Expression> items) {
    List<Expression> names = items.stream().map(HeaderConstant::unwrapped).toList();
    return names.stream().allMatch(Constants::isConstant)
        && (names.size() == 1 || !names.stream().allMatch(namesHeader));
  }

  /** {@code known.add(NAME)}, or {@code new Header(NAME, "")} as in HPACK's static table. */
  private boolean isRow(@Nullable Node parent) {
    if (parent instanceof MethodCallExpr call && call.getNameAsString().equals("add")) {
      return call.getArguments().size() == 1;
    }
    if (!(parent instanceof Expression row) || !(row instanceof NodeWithArguments<?> cells)) {
      return false;
    }
    Node table = Syntax.parent(row);
    boolean listed =
        table instanceof ArrayInitializerExpr
            || (table instanceof MethodCallExpr call && isListing(call));
    return listed
        && !Words.of(Calls.calledName(row)).first().equals("get")
        && Member.of(row).kind() != Member.Kind.METHOD
        && cells.getArguments().stream().allMatch(Constants::isConstant);
  }

  private boolean writes() {
    Node parent = Syntax.parent(value);
    if (parent instanceof ObjectCreationExpr creation) {
      return creation.getArguments().size() > 1;
    }
    if (!(parent instanceof MethodCallExpr call) || Syntax.argumentIndex(call, value) < 0) {
      return parent instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS;
    }
    if (WRITING.contains(Words.of(call.getNameAsString()).first())) {
      return true;
    }
    // `header(name, x)` sets x on a builder, and falls back to x on a response.
    return call.getNameAsString().matches("headers?")
        && call.getArguments().size() > 1
        && !(Constants.isConstant(call.getArgument(1)) && isUsedAsText(call));
  }

  private static boolean isUsedAsText(MethodCallExpr call) {
    Node parent = Syntax.parent(call);
    if (parent instanceof VariableDeclarator variable) {
      return variable.getTypeAsString().matches("String|var");
    }
    return parent instanceof AssignExpr
        || (parent instanceof MethodCallExpr outer
            && outer.getNameAsString().matches("parse.*|valueOf|trim|strip"));
  }
}
