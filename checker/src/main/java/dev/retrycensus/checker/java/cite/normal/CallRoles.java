package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BinaryExpr.Operator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.cite.normal.Lowering.Scope;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says what a call is to the retry that is being lowered: a helper to inline, the retry over again,
 * work, or an amount. It emits nothing.
 */
final class CallRoles {
  private final Lowering out;

  CallRoles(Lowering out) {
    this.out = out;
  }

  @Nullable CallableDeclaration<?> helperOf(MethodCallExpr call, boolean isUsed) {
    String name = call.getNameAsString();
    boolean isMarked = out.focus.marks().contains(call);
    boolean isOwn = Pacing.isOnThis(call);
    boolean mayPace =
        Operations.waits(call)
            || Calls.mayGiveUp(call)
            || BoundWords.resets(name)
            || call.getArguments().stream().anyMatch(out.focus.carries());
    if ((!isMarked && !isOwn && !mayPace && !(isUsed && givesAmount(call)))
        || (Pacing.onlyReports(call) && !isMarked)
        || Names.readsClock(name, Syntax.receiverName(call), call.getArguments().size())) {
      return null;
    }
    List<CallableDeclaration<?>> callees = Program.callees(call);
    CallableDeclaration<?> callee =
        callees.stream()
            .filter(out.focus.marks()::contains)
            .findFirst()
            .orElse(callees.size() == 1 ? callees.get(0) : null);
    if (isMarked && (callee == null || Branches.body(callee).isEmpty())) {
      // The call is on an interface, and the slice has the method that implements it.
      callee =
          out.focus.marks().stream()
              .filter(
                  mark ->
                      mark instanceof MethodDeclaration method
                          && method.getName().equals(call.getName())
                          && method.getParameters().size() == call.getArguments().size()
                          && !Syntax.contains(method, call))
              .map(mark -> (CallableDeclaration<?>) mark)
              .min(Comparator.comparing(Syntax::begin))
              .orElse(null);
    }
    if (callee == null
        || Branches.body(callee).isEmpty()
        || depthOf(callee) >= 0
        || depthOf(null) > out.focus.depth()
        || Program.property(call).isPresent()) {
      return null;
    }
    if (out.focus.marks().contains(callee)) {
      return callee;
    }
    boolean answers =
        isUsed
            && callee instanceof MethodDeclaration method
            && TypeNames.holdsSetting(Code.typeOf(method))
            && (!Code.typeOf(method).equals("String") || out.focus.carries().test(call));
    boolean isPlain = isOwn && out.isInRetry && Operations.in(callee).isEmpty();
    boolean looksUp =
        BoundWords.looksUpSetting(name)
            && !isOwn
            && call.getArguments().stream()
                .anyMatch(key -> Program.constant(key).orElse(null) instanceof String);
    boolean isWanted =
        out.isInRetry
            || givesAmount(call)
            || call.getArguments().stream().anyMatch(Counting::isNamed);
    boolean matters =
        (answers && isWanted && !looksUp && (isOwn || Operations.isHelper(callee)))
            || isPlain
            || ((isOwn || mayPace) && (out.isInRetry || mayPace) && Pacing.isIn(callee));
    return (matters && Operations.isSmall(callee)) ? callee : null;
  }

  /**
   * How many calls out the function is being lowered already; -1 if it is not, and the depth for
   * null.
   */
  int depthOf(@Nullable Node function) {
    Node callee =
        function instanceof MethodCallExpr call
            ? ((out.focus.marks().contains(call) || (out.isInRetry && Pacing.isOnThis(call)))
                ? Program.callees(call).stream()
                    .filter(one -> depthOf(one) >= 0)
                    .findFirst()
                    .orElse(null)
                : null)
            : function;
    int depth = 0;
    for (Scope scope = out.scope; scope != null; scope = scope.outer(), depth++) {
      if (Code.isSame(scope.function(), callee)) {
        return scope.outer() == null ? 0 : 1;
      }
    }
    return function == null ? depth : -1;
  }

  /** What is asked of an answer or of a value is no work of its own. */
  static boolean isWork(MethodCallExpr call) {
    if (!Operations.isOperation(call)
        || BoundWords.isSetting(call.getNameAsString())
        || JdkMethods.mayCall(call.getNameAsString())
        || PassThroughCalls.isOfOptional(call.getNameAsString())) {
      return false;
    }
    boolean onLocal =
        call.getScope()
            .filter(
                scope ->
                    scope.isMethodCallExpr()
                        || Program.variable(scope).filter(held -> !held.outlivesCall()).isPresent())
            .isPresent();
    boolean isRun =
        BoundWords.isCallback(call.getNameAsString())
            || BoundWords.runsPolicy(call.getNameAsString())
            || Words.of(call.getNameAsString()).first().equals("send");
    return !(onLocal && call.getArguments().isEmpty() && !isRun) && !isComputedWith(call);
  }

  /** Of another class's methods, only these are worth looking into. */
  boolean givesAmount(MethodCallExpr call) {
    return Pacing.bearsOnRetry(call.getNameAsString())
        || out.focus.carries().test(call)
        || (out.isInRetry && isComputedWith(call));
  }

  /** A call among the operands of arithmetic gives an amount, whatever its name. */
  private static boolean isComputedWith(Expression call) {
    Node user = Syntax.parent(Syntax.dressed(call));
    return (user instanceof BinaryExpr binary
            && binary.getOperator() != Operator.AND
            && binary.getOperator() != Operator.OR
            && binary.getOperator() != Operator.EQUALS
            && binary.getOperator() != Operator.NOT_EQUALS)
        || (user instanceof MethodCallExpr outer
            && Syntax.argumentIndex(outer, Syntax.dressed(call)) >= 0
            && (Operations.waits(outer) || PassThroughCalls.isArithmetic(outer.getNameAsString())))
        || (user != null
            && Write.variableOf(user)
                .filter(variable -> BoundWords.isSetting(variable.name()))
                .isPresent());
  }

  /** False for what is plainly a text, a task or another object. */
  boolean isAmount(Expression argument) {
    if (out.focus.carries().test(argument) && !argument.isLambdaExpr()) {
      return true;
    }
    if (argument.isLambdaExpr()
        || argument.isMethodReferenceExpr()
        || argument.isThisExpr()
        || argument.isObjectCreationExpr()
        || Syntax.isText(argument)
        || argument.isNullLiteralExpr()) {
      return false;
    }
    String type =
        Program.variable(argument)
            .map(Variable::typeName)
            .orElseGet(
                () ->
                    argument.isMethodCallExpr()
                        ? Program.typeOf(argument).map(TypeName::simple).orElse("")
                        : "");
    return type.isEmpty() || (TypeNames.holdsSetting(type) && !type.equals("String"));
  }
}
