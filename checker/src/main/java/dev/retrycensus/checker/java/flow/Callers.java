package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.java.flow.Declarations.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the calls of a method or constructor in production code. The token index picks the members
 * to parse. Not for several threads at once.
 */
public final class Callers {
  /** A name that more files use is too common to tie a call to a method by itself. */
  private static final int DISTINCTIVE = 12;

  private static final int MAX_FILES = 40;

  private final Workspace workspace;
  private final Declarations declarations;
  private final Map<Member, Found> known = new HashMap<>();

  /**
   * A call, a construction, a method reference, {@code this(...)} or {@code super(...)}.
   *
   * @param byNameAlone the receiver's type is not known, so it may call another method of the name
   */
  public record Call(Node node, boolean byNameAlone) {
    /** What it passes for the parameter; empty for a method reference. */
    public Optional<Expression> argumentFor(Parameter parameter) {
      return node instanceof NodeWithArguments<?> call
              && Syntax.parent(parameter) instanceof CallableDeclaration<?> callee
          ? Optional.of(call.getArgument(callee.getParameters().indexOf(parameter)))
          : Optional.empty();
    }
  }

  /** {@code complete} is false if too many files may hold a call to read them all. */
  public record Found(List<Call> calls, boolean complete) {}

  public Callers(Workspace workspace, Declarations declarations) {
    this.workspace = workspace;
    this.declarations = declarations;
  }

  /** None for a method of an anonymous or local class. */
  public Found of(CallableDeclaration<?> callee) {
    return callee.hasParentNode()
        ? new Found(List.of(), false)
        : known.computeIfAbsent(Member.of(callee), member -> search(member, callee));
  }

  private Found search(Member member, CallableDeclaration<?> callee) {
    List<Member> family = declarations.ancestry(TypeName.of(member.type(), member.file()));
    List<SourceFile> others = callee.isPrivate() ? List.of() : filesThatMayCall(member, family);
    Set<JavaFile> files = new LinkedHashSet<>(List.of(member.file()));
    others.stream().limit(MAX_FILES).map(workspace::java).forEach(files::add);
    List<Call> calls = new ArrayList<>();
    for (JavaFile file : files) {
      for (Member caller : file.members()) {
        boolean delegates =
            member.kind() == Member.Kind.CONSTRUCTOR && caller.kind() == Member.Kind.CONSTRUCTOR;
        if (caller.mayMention(member.name()) || (delegates && caller.mayMention("super"))) {
          for (Node node : caller.findAll(Node.class)) {
            match(node, callee, family).ifPresent(calls::add);
          }
        }
      }
    }
    return new Found(List.copyOf(calls), others.size() <= MAX_FILES);
  }

  private List<SourceFile> filesThatMayCall(Member member, List<Member> family) {
    List<SourceFile> files =
        workspace.mentioning(SourceFile.Role.PRODUCTION, Set.of(member.name()));
    if (files.size() <= DISTINCTIVE) {
      return files;
    }
    Set<String> types = new HashSet<>(List.of(member.type().name()));
    family.stream()
        .filter(header -> !header.file().declaring(member.kind(), member.name()).isEmpty())
        .forEach(header -> types.add(header.name()));
    Set<SourceFile> typed = new HashSet<>(workspace.mentioning(SourceFile.Role.PRODUCTION, types));
    return files.stream().filter(typed::contains).toList();
  }

  private Optional<Call> match(Node node, CallableDeclaration<?> callee, List<Member> family) {
    if (node instanceof NodeWithArguments<?> call
        && call.getArguments().size() != callee.getParameters().size()) {
      return Optional.empty();
    }
    if (callee.isConstructorDeclaration()) {
      return constructs(node, Member.of(callee))
          ? Optional.of(new Call(node, false))
          : Optional.empty();
    }
    if (node instanceof ObjectCreationExpr
        || !Calls.calledName(node).equals(callee.getNameAsString())) {
      return Optional.empty();
    }
    List<TypeName> receivers =
        node instanceof MethodCallExpr call
            ? declarations.receivers(call)
            : receiverOf((MethodReferenceExpr) node);
    if (receivers.isEmpty()) {
      return callee.isStatic() ? Optional.empty() : Optional.of(new Call(node, true));
    }
    return receivers.stream().anyMatch(type -> mayRun(type, callee, family))
        ? Optional.of(new Call(node, false))
        : Optional.empty();
  }

  /** The parser takes the variable in {@code backoff::next} for a type. */
  private List<TypeName> receiverOf(MethodReferenceExpr reference) {
    return declarations.typeOf(reference.getScope()).stream()
        .filter(type -> Character.isUpperCase(type.simple().charAt(0)))
        .toList();
  }

  /** Whether a receiver of this type is of the callee's type, below it, or above it. */
  private boolean mayRun(TypeName receiver, CallableDeclaration<?> callee, List<Member> family) {
    List<Member> ancestry = declarations.ancestry(receiver);
    return !ancestry.isEmpty()
        && !family.isEmpty()
        && (ancestry.contains(family.get(0))
            || (!callee.isStatic() && !callee.isPrivate() && family.contains(ancestry.get(0))));
  }

  private boolean constructs(Node node, Member constructor) {
    if (node instanceof ExplicitConstructorInvocationStmt delegation) {
      TypeOutline type = Member.of(node).type();
      return delegation.isThis()
          ? Code.isSame(type, constructor.type())
          : type.supertypes().contains(constructor.name());
    }
    return node instanceof ObjectCreationExpr creation
        && Calls.calledName(node).equals(constructor.name())
        && declarations
            .header(TypeName.of(creation.getType()))
            .filter(header -> Code.isSame(header.type(), constructor.type()))
            .isPresent();
  }
}
