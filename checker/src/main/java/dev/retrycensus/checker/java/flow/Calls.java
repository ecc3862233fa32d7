package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Import;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.Units;

/** What a call shows by itself, without its callee. */
public final class Calls {

  private static final Memo<Expression, String> OWNER = new Memo<>(Calls::findOwner);

  private Calls() {}

  /** The method's or the constructed type's name; empty for any other node. */
  public static String calledName(Node node) {
    if (node instanceof MethodCallExpr call) {
      return call.getNameAsString();
    }
    if (node instanceof MethodReferenceExpr reference) {
      return reference.getIdentifier();
    }
    return node instanceof ObjectCreationExpr creation ? creation.getType().getNameAsString() : "";
  }

  /** Whether the call logs, prints or formats its arguments. */
  public static boolean makesText(MethodCallExpr call) {
    return Names.makesText(call.getNameAsString()) && !Syntax.receiverName(call).endsWith("Math");
  }

  /** Whether the argument after this one is a time unit. */
  public static boolean hasUnit(NodeWithArguments<?> call, int index) {
    return index + 1 >= 0
        && index + 1 < call.getArguments().size()
        && Units.isConstant(Syntax.nameOf(call.getArgument(index + 1)));
  }

  /** Whether the call, by its name, waits for as long as this argument says. */
  public static boolean waitsFor(MethodCallExpr call, int index) {
    String name = call.getNameAsString();
    return Names.waits(name) || (hasUnit(call, index) && PassThroughCalls.blocks(name));
  }

  /** Whether the code, outside its lambdas, holds a call that waits. */
  public static boolean waitsIn(Node code) {
    return Branches.within(code, MethodCallExpr.class).stream()
        .anyMatch(call -> Names.waits(call.getNameAsString()));
  }

  /** The type that a static call or constant belongs to, as written or imported; else empty. */
  public static String ownerName(Expression member) {
    return OWNER.of(member);
  }

  private static String findOwner(Expression member) {
    Expression scope =
        member instanceof MethodCallExpr call
            ? call.getScope().orElse(null)
            : member instanceof FieldAccessExpr access ? access.getScope() : null;
    if (scope != null) {
      return Syntax.isTypeName(scope) ? Syntax.nameOf(scope) : "";
    }
    String name = Syntax.nameOf(member);
    String onDemand = "";
    for (Import imported : Member.of(member).file().imports()) {
      String owner = new Import(imported.qualifier(), false).last();
      if (imported.isStatic() && imported.last().equals(name)) {
        return owner;
      }
      if (imported.isStatic()
          && imported.last().equals("*")
          && imported.name().startsWith("java.")) {
        onDemand = owner;
      }
    }
    return onDemand.isEmpty() && Units.isConstant(name) ? "TimeUnit" : onDemand;
  }

  /** {@code RetryAfter.read(headers, now)} of this project's model. */
  public static boolean readsWithModel(MethodCallExpr call) {
    return call.getNameAsString().equals("read")
        && ownerName(call).equals("RetryAfter")
        && Member.of(call).file().refersTo("dev.retrycensus.model");
  }

  static boolean callsAnything(Node code) {
    return Code.descendants(code).stream()
        .anyMatch(node -> node instanceof MethodCallExpr || node instanceof ObjectCreationExpr);
  }

  /** {@code policy.allowRetry(n)}, {@code retryer.continueOrPropagate(e)}. */
  public static boolean asksPolicy(Expression code) {
    return code instanceof MethodCallExpr call
        && call.getScope().filter(scope -> !scope.isThisExpr()).isPresent()
        && BoundWords.asksPermission(call.getNameAsString())
        && (Names.speaksOfRetry(call.getNameAsString())
            || Names.speaksOfRetry(Syntax.receiverName(call)));
  }

  /**
   * Whether the call may end the retries by throwing: it speaks of them, checks, or takes their
   * count.
   */
  public static boolean mayGiveUp(MethodCallExpr call) {
    String name = call.getNameAsString();
    return !makesText(call)
        && (Names.speaksOfRetry(name)
            || Names.speaksOfRetry(Syntax.receiverName(call))
            || BoundWords.checks(name)
            || call.getArguments().stream().anyMatch(Counting::isNamed));
  }

  /**
   * Whether the node is a lambda or a method reference that is handed to an executor or a thread.
   */
  public static boolean startsTask(Node node) {
    return (node instanceof LambdaExpr || node instanceof MethodReferenceExpr)
        && BoundWords.startsTask(calledName(node.getParentNode().orElseThrow()));
  }

  /** {@code void send() { next.send(); }} hands on to another object, and repeats nothing. */
  static boolean delegates(Node use, Node user) {
    return use instanceof MethodCallExpr call
        && user instanceof MethodDeclaration method
        && Syntax.contains(method, call)
        && method.getName().equals(call.getName())
        && call.getScope()
            .filter(scope -> !scope.isThisExpr() && !Syntax.isTypeName(scope))
            .isPresent()
        && Program.callees(call).stream().noneMatch(callee -> Code.isSame(callee, method));
  }

  /**
   * Whether the call has an executor or a timer run its argument, by the receiver's name or type.
   */
  public static boolean runsTask(MethodCallExpr call) {
    String method = call.getNameAsString();
    return ReentryWords.mayRunTask(method)
        && (ReentryWords.runsTask(Syntax.receiverName(call), method)
            || call.getScope()
                .flatMap(Program::typeOf)
                .filter(type -> ReentryWords.runsTask(type.simple(), method))
                .isPresent());
  }
}
