package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.Users;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The calls of one method or constructor. The token index picks the members to parse.
 *
 * @param complete false if too many files may hold a call to read them all
 */
public record Callers(List<Call> calls, boolean complete) {
  private static final Memo<CallableDeclaration<?>, Callers> FOUND =
      new Memo<>(callee -> search(callee, usersOf(callee, Users.MOST), any -> true));

  /**
   * A call, a construction, a method reference, an enum constant, {@code this(...)} or {@code
   * super(...)}.
   *
   * @param byNameAlone the receiver's type is not known, so it may call another method of the name
   */
  public record Call(Node node, boolean byNameAlone) {

    /** What it passes for the parameter; empty for a method reference. */
    public Optional<Expression> argumentFor(Parameter parameter) {
      return node instanceof NodeWithArguments<?> call
              && !parameter.isVarArgs()
              && Syntax.parent(parameter) instanceof CallableDeclaration<?> callee
          ? Optional.of(call.getArgument(callee.getParameters().indexOf(parameter)))
          : Optional.empty();
    }
  }

  static Callers of(CallableDeclaration<?> callee) {
    return callee.hasParentNode() ? new Callers(List.of(), false) : FOUND.of(callee);
  }

  /** Empty, and nothing is parsed, if more files than {@code most} may hold a call. */
  public static Optional<List<Call>> ifAll(CallableDeclaration<?> callee, int most) {
    if (usersOf(callee, Users.MOST).complete()) {
      return Optional.of(of(callee)).filter(Callers::complete).map(Callers::calls);
    }
    return ifAll(callee, usersOf(callee, most), any -> true);
  }

  /** The same, of the calls in the files whose paths pass a test. */
  public static Optional<List<Call>> ifAllIn(
      CallableDeclaration<?> callee, Predicate<String> path) {
    return ifAll(callee, usersOf(callee, Users.MOST), path);
  }

  private static Optional<List<Call>> ifAll(
      CallableDeclaration<?> callee, JavaFile.InSight users, Predicate<String> path) {
    return users.complete() ? Optional.of(search(callee, users, path).calls()) : Optional.empty();
  }

  private static JavaFile.InSight usersOf(CallableDeclaration<?> callee, int most) {
    Member member = Member.of(callee);
    if (callee.isPrivate()) {
      return JavaFile.InSight.only(member.file());
    }
    List<Member> owners = new ArrayList<>(List.of(member));
    TypeName.declaring(member).ancestry().stream()
        .filter(header -> !header.file().declaring(member.kind(), member.name()).isEmpty())
        .forEach(owners::add);
    return member
        .file()
        .inSight(member.name(), callee.isConstructorDeclaration() ? List.of() : owners, most);
  }

  private static Callers search(
      CallableDeclaration<?> callee, JavaFile.InSight users, Predicate<String> path) {
    Member member = Member.of(callee);
    List<Call> calls = new ArrayList<>();
    for (JavaFile file : users.files(path)) {
      for (Member caller : mayCall(file, member, callee)) {
        for (Node node : caller.findAll(Node.class)) {
          if (hasName(node, member) && CallLookup.mayRun(node, callee)) {
            calls.add(new Call(node, CallLookup.receivers(node).isEmpty()));
          }
        }
      }
    }
    return new Callers(List.copyOf(calls), users.complete());
  }

  private static Set<Member> mayCall(
      JavaFile file, Member callee, CallableDeclaration<?> declaration) {
    int fixed = declaration.getParameters().size() - (declaration.isVariableArityMethod() ? 1 : 0);
    int most = declaration.isVariableArityMethod() ? Integer.MAX_VALUE : fixed;
    Tokens tokens = file.tokens();
    Set<Member> members =
        new LinkedHashSet<>(
            file.mentioning(
                callee.name(),
                at ->
                    callee.kind() == Member.Kind.CONSTRUCTOR
                        ? TokenStatement.mayConstruct(tokens, at)
                        : TokenStatement.mayCall(tokens, at, fixed, most)));
    if (callee.kind() == Member.Kind.CONSTRUCTOR) {
      for (Member member : file.members()) {
        boolean related =
            Code.isSame(member.type(), callee.type())
                || member.type().supertypes().contains(callee.name());
        if (related
            && (member.kind() == Member.Kind.CONSTRUCTOR
                || member.kind() == Member.Kind.ENUM_CONSTANT)) {
          members.add(member);
        }
      }
    }
    return members;
  }

  private static boolean hasName(Node node, Member callee) {
    boolean constructs = callee.kind() == Member.Kind.CONSTRUCTOR;
    if (node instanceof ExplicitConstructorInvocationStmt
        || node instanceof EnumConstantDeclaration
        || Calls.calledName(node).equals("new")) {
      return constructs;
    }
    return Calls.calledName(node).equals(callee.name())
        && constructs == node instanceof ObjectCreationExpr;
  }
}
