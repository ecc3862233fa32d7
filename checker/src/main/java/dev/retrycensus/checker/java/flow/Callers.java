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

/**
 * The calls of one method or constructor. The token index picks the members to parse.
 *
 * @param complete false if too many files may hold a call to read them all
 */
public record Callers(List<Call> calls, boolean complete) {
  private static final Memo<CallableDeclaration<?>, Callers> FOUND =
      new Memo<>(callee -> search(callee, Users.MOST));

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

  /** For a retry helper, each of whose calls is worth the search. */
  public static Callers ofHelper(CallableDeclaration<?> callee) {
    return of(callee).complete() ? of(callee) : search(callee, Users.MOST_FOR_A_HELPER);
  }

  private static Callers search(CallableDeclaration<?> callee, int most) {
    Member member = Member.of(callee);
    List<Member> owners = new ArrayList<>(List.of(member));
    TypeName.declaring(member).ancestry().stream()
        .filter(header -> !header.file().declaring(member.kind(), member.name()).isEmpty())
        .forEach(owners::add);
    JavaFile.InSight users =
        callee.isPrivate()
            ? new JavaFile.InSight(List.of(member.file()), true)
            : member
                .file()
                .inSight(
                    member.name(), callee.isConstructorDeclaration() ? List.of() : owners, most);
    List<Call> calls = new ArrayList<>();
    for (JavaFile file : users.files()) {
      for (Member caller : mayCall(file, member)) {
        for (Node node : caller.findAll(Node.class)) {
          if (hasName(node, member) && CallLookup.mayRun(node, callee)) {
            calls.add(new Call(node, CallLookup.receivers(node).isEmpty()));
          }
        }
      }
    }
    return new Callers(List.copyOf(calls), users.complete());
  }

  private static Set<Member> mayCall(JavaFile file, Member callee) {
    Tokens tokens = file.tokens();
    Set<Member> members =
        new LinkedHashSet<>(
            file.mentioning(callee.name(), at -> TokenStatement.mayCall(tokens, at)));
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
