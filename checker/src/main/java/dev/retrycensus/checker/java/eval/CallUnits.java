package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The unit of time that a name or a call states. */
final class CallUnits {
  private CallUnits() {}

  /** The unit in which a call takes this argument. */
  static @Nullable TimeUnit ofArgument(MethodCallExpr call, int index) {
    if (Calls.hasUnit(call, index)) {
      return Units.inName(Syntax.nameOf(call.getArgument(index + 1)));
    }
    String receiver = Syntax.receiverName(call);
    if (Units.isConstant(receiver)) {
      return Units.inName(receiver);
    }
    boolean jdk =
        call.getNameAsString().equals("wait")
            || (call.getNameAsString().equals("sleep") && receiver.equals("Thread"));
    return jdk && index == 0 ? TimeUnit.MILLISECONDS : Units.inName(call.getNameAsString());
  }

  /** By the call itself, or else by the parameter's name or the one wait in the callee. */
  static @Nullable TimeUnit ofWait(MethodCallExpr call, int index, Operands operands) {
    TimeUnit unit = ofArgument(call, index);
    for (CallableDeclaration<?> callee :
        unit == null ? operands.callees(call) : List.<CallableDeclaration<?>>of()) {
      Parameter parameter = callee.getParameter(index);
      unit = Units.inName(parameter.getNameAsString());
      for (Expression use : Variable.declaredBy(parameter).mentions()) {
        if (unit == null
            && Syntax.parent(use) instanceof MethodCallExpr inner
            && Syntax.argumentIndex(inner, use) >= 0) {
          unit = ofArgument(inner, Syntax.argumentIndex(inner, use));
        }
      }
    }
    return unit;
  }
}
