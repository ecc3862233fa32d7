package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.Names;
import java.util.List;

/** Finds random draws. It goes by calls, since a variable's name does not show that it is one. */
public final class Randomness {
  private static final Memo<Node, Boolean> DRAWS = new Memo<>(Randomness::search);

  private Randomness() {}

  /** Whether the code draws a number, calls a method that does, or reads a local that holds one. */
  public static boolean isIn(Node code) {
    return DRAWS.of(code, false);
  }

  private static boolean search(Node code) {
    for (Node node : Code.descendants(code)) {
      if (node instanceof MethodCallExpr call && Names.isRandom(call.getNameAsString())) {
        List<CallableDeclaration<?>> callees = Program.callees(call);
        if (callees.isEmpty() || callees.stream().anyMatch(Randomness::isIn)) {
          return true;
        }
      }
      if (node instanceof NameExpr name
          && Program.variable(name)
              .filter(variable -> variable.kind() == Variable.Kind.LOCAL)
              .flatMap(Variable::initializer)
              .filter(Randomness::isIn)
              .isPresent()) {
        return true;
      }
    }
    return false;
  }
}
