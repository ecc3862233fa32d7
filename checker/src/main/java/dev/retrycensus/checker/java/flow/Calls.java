package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Pairs calls with declarations of the same file, by name and number of arguments. */
public final class Calls {
  private static final Set<String> LOG_LEVELS =
      Words.set("trace debug info warn warning error severe fatal fine finer finest log");
  private static final Set<String> PRINTERS = Words.set("print println printf format formatted");

  private Calls() {}

  /** The parameters, in this file, that may receive an argument of a call or a construction. */
  public static List<Parameter> receiving(Expression call, int index) {
    List<Parameter> parameters = new ArrayList<>();
    if (!mayStayInFile(call)) {
      return parameters;
    }
    Member.Kind kind = call.isObjectCreationExpr() ? Member.Kind.CONSTRUCTOR : Member.Kind.METHOD;
    int arity = ((NodeWithArguments<?>) call).getArguments().size();
    for (Member callee : Member.of(call).file().declaring(kind, calledName(call))) {
      if (callee.syntax().orElse(null) instanceof CallableDeclaration<?> declaration
          && declaration.getParameters().size() == arity) {
        parameters.add(declaration.getParameter(index));
      }
    }
    return parameters;
  }

  /** The calls, constructions and method references, in its own file, that may reach a member. */
  public static List<Expression> reaching(CallableDeclaration<?> callee) {
    List<Expression> calls = new ArrayList<>();
    if (callee.hasParentNode()) {
      return calls;
    }
    String name = callee.getNameAsString();
    Tokens tokens = Member.of(callee).file().tokens();
    IntPredicate called =
        at ->
            tokens.is(at + 1, "(")
                || tokens.is(at + 1, "<")
                || tokens.is(at - 1, "::")
                || tokens.is(at - 1, ">");
    for (Member caller : Member.of(callee).file().mentioning(name, called)) {
      for (Expression call : caller.findAll(Expression.class)) {
        if (calledName(call).equals(name)
            && mayStayInFile(call)
            && (!(call instanceof NodeWithArguments<?> arguments)
                || arguments.getArguments().size() == callee.getParameters().size())) {
          calls.add(call);
        }
      }
    }
    return calls;
  }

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
    String name = call.getNameAsString();
    return PRINTERS.contains(name)
        || (LOG_LEVELS.contains(name) && !Syntax.receiverName(call).endsWith("Math"));
  }

  /** A static call on a type of another file, such as {@code Math.min}, stays out. */
  private static boolean mayStayInFile(Expression call) {
    return !(call instanceof MethodCallExpr method
        && method.getScope().filter(Syntax::isTypeName).isPresent()
        && Member.of(call)
            .file()
            .declaring(Member.Kind.HEADER, Syntax.receiverName(method))
            .isEmpty());
  }
}
