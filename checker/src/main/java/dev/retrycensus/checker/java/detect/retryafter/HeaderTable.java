package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells a table of header names from a list of the places in which to look for a server's advice.
 */
final class HeaderTable {
  /** A longer list that is gone through is copied or filtered, not searched for one value. */
  private static final int MOST_HEADERS_OF_A_LOOKUP = 5;

  private HeaderTable() {}

  /** Whether the name only stands among other headers' names. */
  static boolean holds(Expression name, Predicate<Expression> namesHeader) {
    Node parent = Syntax.parent(name);
    if (parent instanceof ArrayInitializerExpr array) {
      Expression whole = Syntax.parent(array) instanceof ArrayCreationExpr made ? made : array;
      return isTable(whole, array.getValues(), namesHeader);
    }
    if (parent instanceof MethodCallExpr call && isListing(call)) {
      return isTable(call, call.getArguments(), namesHeader);
    }
    if (parent instanceof SwitchEntry entry) {
      List<Expression> labels = entry.getLabels();
      return labels.size() > 2 && areNames(labels) && !areAdvice(labels, namesHeader);
    }
    return isRow(parent);
  }

  private static boolean isTable(
      Expression list, List<Expression> items, Predicate<Expression> namesHeader) {
    if (!areNames(items)) {
      return false;
    }
    if (isExposing(list) || isExposing(Syntax.parent(list))) {
      return true;
    }
    boolean searched = items.size() <= MOST_HEADERS_OF_A_LOOKUP && isSearched(list);
    return !searched && (items.size() == 1 || !areAdvice(items, namesHeader));
  }

  private static boolean areNames(List<Expression> items) {
    return items.stream().map(HeaderConstant::unwrapped).allMatch(Program::isConstant);
  }

  /** Nothing but Retry-After's variants and rate limits: such a list is there to be read. */
  private static boolean areAdvice(List<Expression> items, Predicate<Expression> namesHeader) {
    return items.stream()
        .map(HeaderConstant::unwrapped)
        .allMatch(item -> namesHeader.test(item) || Syntax.says(item, HeaderWords::namesAdvice));
  }

  private static boolean isSearched(Expression list) {
    return Syntax.parent(list) instanceof VariableDeclarator variable
        ? Variable.declaredBy(variable).mentions().stream().anyMatch(HeaderTable::isGoneThrough)
        : isGoneThrough(list);
  }

  private static boolean isGoneThrough(Expression list) {
    Node user = Syntax.parent(list);
    return user instanceof ForEachStmt
        || user instanceof ArrayAccessExpr
        || (user instanceof MethodCallExpr call
            && HeaderWords.goesThroughList(call.getNameAsString()));
  }

  private static boolean isListing(MethodCallExpr call) {
    return isExposing(call)
        || HeaderWords.listsNames(Syntax.receiverName(call), call.getNameAsString());
  }

  private static boolean isExposing(@Nullable Node node) {
    return node instanceof MethodCallExpr call
        && HeaderWords.exposesHeaders(call.getNameAsString());
  }

  /** {@code known.add(NAME)}, or {@code new Header(NAME, "")} as in HPACK's static table. */
  private static boolean isRow(@Nullable Node parent) {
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
        && cells.getArguments().stream().allMatch(Program::isConstant);
  }
}
