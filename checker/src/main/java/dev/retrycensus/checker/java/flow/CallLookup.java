package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the declarations that a call may run. */
final class CallLookup {
  private static final Memo<Node, List<CallableDeclaration<?>>> CALLEES =
      new Memo<>(CallLookup::resolve);

  private CallLookup() {}

  static List<CallableDeclaration<?>> callees(Node call) {
    return CALLEES.of(call, List.of());
  }

  static List<CallableDeclaration<?>> possibleCallees(Node call) {
    List<CallableDeclaration<?>> found = new ArrayList<>();
    JavaFile file = Member.of(call).file();
    for (Member namesake : file.declaring(kindOf(call), Calls.calledName(call))) {
      if (namesake.syntax().orElse(null) instanceof CallableDeclaration<?> callee
          && mayRun(call, callee)) {
        found.add(callee);
      }
    }
    if (file.workspace().isPresent()) {
      callees(call).stream()
          .filter(callee -> !Code.isSame(Member.of(callee).file(), file))
          .forEach(found::add);
    }
    return found;
  }

  /** The nearest overloads in the type or above it that can take the call's arguments. */
  static List<CallableDeclaration<?>> in(TypeName owner, Node call) {
    Member.Kind kind = kindOf(call);
    List<CallableDeclaration<?>> found = new ArrayList<>();
    for (Member header : owner.ancestry()) {
      String name = kind == Member.Kind.CONSTRUCTOR ? header.name() : Calls.calledName(call);
      for (Member member : TypeLookup.declaredIn(header, kind, name)) {
        if (member.syntax().orElse(null) instanceof CallableDeclaration<?> callee
            && fits(call, callee)) {
          found.add(callee);
        }
      }
      if (!found.isEmpty() || kind == Member.Kind.CONSTRUCTOR) {
        break;
      }
    }
    if (found.size() > 1
        && found.stream().anyMatch(callee -> !callee.isVariableArityMethod())
        && !endsInArray(call)) {
      found.removeIf(CallableDeclaration::isVariableArityMethod);
    }
    return found;
  }

  /** The types in which a call's callee is looked up; none if its receiver's is not known. */
  static List<TypeName> receivers(Node node) {
    if (node instanceof MethodCallExpr call) {
      return call.getScope()
          .map(scope -> Program.typeOf(scope).stream().toList())
          .orElseGet(() -> TypeLookup.inScope(call, call.getNameAsString()));
    }
    if (node instanceof ExplicitConstructorInvocationStmt delegation) {
      Member user = Member.of(node);
      return delegation.isThis()
          ? List.of(TypeName.declaring(user))
          : user.type().supertypes().stream()
              .limit(1)
              .map(name -> new TypeName(name, user.file()))
              .toList();
    }
    if (node instanceof MethodReferenceExpr reference) {
      return Program.typeOf(reference.getScope()).stream().toList();
    }
    if (node instanceof EnumConstantDeclaration) {
      return List.of(TypeName.declaring(Member.of(node)));
    }
    return node instanceof ObjectCreationExpr creation
        ? List.of(TypeName.of(creation.getType()))
        : List.of();
  }

  /** Whether a call that has the callee's name runs it, or may where its receiver is a subtype. */
  static boolean mayRun(Node call, CallableDeclaration<?> callee) {
    if (!fits(call, callee)) {
      return false;
    }
    List<TypeName> receivers = receivers(call);
    if (callees(call).stream().anyMatch(found -> Code.isSame(found, callee))) {
      return true;
    }
    if (callee.isConstructorDeclaration()
        || callee.isStatic()
        || (call instanceof MethodCallExpr method
            && method.getScope().filter(Expression::isSuperExpr).isPresent())) {
      return false;
    }
    Member member = Member.of(callee);
    TypeName own = TypeName.declaring(member);
    boolean near = Code.isSame(member.file(), Member.of(call).file());
    return receivers.isEmpty()
        || (!callee.isPrivate()
            && receivers.stream()
                .anyMatch(
                    type ->
                        type.header()
                            .map(
                                header ->
                                    !Code.isSame(header.type(), member.type())
                                        && own.ancestry().contains(header))
                            .orElse(near && own.isA(type.simple()))));
  }

  static Member.Kind kindOf(Node call) {
    boolean method =
        call instanceof MethodCallExpr
            || (call instanceof MethodReferenceExpr reference
                && !reference.getIdentifier().equals("new"));
    return method ? Member.Kind.METHOD : Member.Kind.CONSTRUCTOR;
  }

  private static List<CallableDeclaration<?>> resolve(Node call) {
    if (call instanceof MethodCallExpr method
        && method.getScope().filter(scope -> !scope.isThisExpr()).isEmpty()) {
      for (Node outer = call; outer != null; outer = Syntax.parent(outer)) {
        List<CallableDeclaration<?>> own =
            outer instanceof MethodDeclaration ? siblingsOf(outer, method) : List.of();
        if (!own.isEmpty()) {
          return own;
        }
      }
    }
    for (TypeName owner : receivers(call)) {
      List<CallableDeclaration<?>> found = in(owner, call);
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** The methods of an anonymous or local class are no members of the file. */
  private static List<CallableDeclaration<?>> siblingsOf(Node method, MethodCallExpr call) {
    List<CallableDeclaration<?>> found = new ArrayList<>();
    for (Node sibling : method.getParentNode().map(Node::getChildNodes).orElse(List.of())) {
      if (sibling instanceof MethodDeclaration callee
          && callee.getName().equals(call.getName())
          && fits(call, callee)) {
        found.add(callee);
      }
    }
    return found;
  }

  static boolean fits(Node call, CallableDeclaration<?> callee) {
    if (!(call instanceof NodeWithArguments<?> given)) {
      return true;
    }
    int fixed = callee.getParameters().size() - (callee.isVariableArityMethod() ? 1 : 0);
    int count = given.getArguments().size();
    if (callee.isVariableArityMethod() ? count < fixed : count != fixed) {
      return false;
    }
    boolean overloaded =
        Member.of(callee).file().declaring(callee.getNameAsString()).size()
            > (callee.isConstructorDeclaration() ? 2 : 1);
    return !overloaded
        || IntStream.range(0, fixed)
            .allMatch(
                i -> mayTake(TypeName.of(callee.getParameter(i).getType()), given.getArgument(i)));
  }

  /** Such a call fits a method of variable arity as well as any other. */
  private static boolean endsInArray(Node call) {
    return call instanceof NodeWithArguments<?> given
        && given
            .getArguments()
            .getLast()
            .flatMap(Program::typeOf)
            .filter(type -> type.name().endsWith("[]"))
            .isPresent();
  }

  /** Only what cannot be a subtype of the parameter's type is ruled out. */
  private static boolean mayTake(TypeName parameter, Expression argument) {
    String wanted = TypeNames.category(parameter.simple());
    if (argument.isLambdaExpr() || argument.isMethodReferenceExpr()) {
      return wanted.isEmpty();
    }
    Optional<TypeName> declared = Program.typeOf(argument);
    String given =
        declared
            .map(TypeName::simple)
            .or(() -> Program.constant(argument).map(value -> value.getClass().getSimpleName()))
            .orElse("");
    if (given.length() < 2 || TypeNames.takesAnything(parameter.simple())) {
      return true;
    }
    boolean bothInSight =
        parameter.header().isPresent() && declared.flatMap(TypeName::header).isPresent();
    return bothInSight
        ? declared.orElseThrow().isA(parameter.simple())
        : wanted.equals(TypeNames.category(given));
  }
}
