package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a call, a construction or a method reference in the source names. */
final class JavaCallee implements Callee {
  private final Node call;
  private final Dispatch dispatch;
  private @Nullable List<Procedure> targets;
  private @Nullable Search<Procedure> implementations;
  private @Nullable String owner;
  private @Nullable String name;
  private @Nullable String receiverName;
  private @Nullable List<Type> type;

  JavaCallee(Node call) {
    this.call = call;
    if (call instanceof ExplicitConstructorInvocationStmt
        || scope().filter(Expression::isSuperExpr).isPresent()) {
      dispatch = Dispatch.EXACT;
    } else {
      boolean isMethod =
          call instanceof MethodCallExpr
              || (call instanceof MethodReferenceExpr && !Calls.calledName(call).equals("new"));
      dispatch = isMethod ? Dispatch.VIRTUAL : Dispatch.NEW;
    }
  }

  @Override
  public Dispatch dispatch() {
    return dispatch;
  }

  @Override
  public String name() {
    if (name == null) {
      name = findName();
    }
    return name;
  }

  private String findName() {
    if (call instanceof MethodReferenceExpr && dispatch == Dispatch.NEW) {
      return owner();
    }
    return call instanceof EnumConstantDeclaration
        ? Member.of(call).type().name()
        : Calls.calledName(call);
  }

  @Override
  public String owner() {
    if (owner == null) {
      if (call instanceof MethodCallExpr method) {
        owner = Calls.ownerName(method);
      } else {
        owner =
            scope().orElse(null) instanceof TypeExpr type && !Syntax.namesVariable(type)
                ? Declarations.typeName(type.getType())
                : "";
      }
    }
    return owner;
  }

  @Override
  public String receiverName() {
    if (receiverName == null) {
      receiverName = findReceiverName();
    }
    return receiverName;
  }

  private String findReceiverName() {
    return scope()
        .map(
            scope ->
                scope instanceof TypeExpr type
                    ? Declarations.typeName(type.getType())
                    : Syntax.nameOf(scope))
        .orElse("");
  }

  @Override
  public String argumentName(int index) {
    return index >= 0 && index < arguments()
        ? Syntax.nameOf(((NodeWithArguments<?>) call).getArgument(index))
        : "";
  }

  @Override
  public boolean isDiscarded() {
    return call instanceof MethodCallExpr method && Branches.isDiscarded(method);
  }

  @Override
  public Optional<Type> type() {
    if (type == null) {
      type = findType().stream().toList();
    }
    return type.isEmpty() ? Optional.empty() : Optional.of(type.get(0));
  }

  private Optional<Type> findType() {
    boolean hasBody =
        call instanceof ObjectCreationExpr creation
            ? creation.getAnonymousClassBody().isPresent()
            : call instanceof EnumConstantDeclaration constant
                && constant.getClassBody().isNonEmpty();
    if (hasBody) {
      return Optional.of(JavaType.local(call));
    }
    JavaType own = JavaType.around(call);
    if (call instanceof ExplicitConstructorInvocationStmt delegation && delegation.isThis()) {
      return Optional.of(own);
    }
    if (dispatch == Dispatch.EXACT) {
      return own.superclass().map(Type.class::cast);
    }
    return call instanceof MethodCallExpr && scope().filter(one -> !one.isThisExpr()).isEmpty()
        ? Optional.of(own)
        : Program.receivers(call).stream()
            .findFirst()
            .map(written -> JavaType.named(written, call));
  }

  @Override
  public String resultType() {
    return targets().isEmpty() ? "" : targets().get(0).resultType();
  }

  @Override
  public List<Procedure> targets() {
    if (targets == null) {
      targets = resolve();
    }
    return targets;
  }

  @Override
  public Search<Procedure> implementations() {
    if (implementations == null) {
      implementations =
          dispatch == Dispatch.VIRTUAL
              ? Subtypes.implementations(targets(), type().orElse(null))
              : Search.of(targets().stream().filter(Procedure::hasBody).toList());
    }
    return implementations;
  }

  private List<Procedure> resolve() {
    if (dispatch == Dispatch.NEW || call instanceof ExplicitConstructorInvocationStmt) {
      return type().orElse(null) instanceof JavaType made
          ? Methods.constructors(made, call, arguments())
          : List.of();
    }
    List<Procedure> declared = Program.callees(call).stream().map(JavaProcedure::of).toList();
    if (!declared.isEmpty() && dispatch != Dispatch.EXACT) {
      return declared;
    }
    List<Procedure> found = List.of();
    if (type().orElse(null) instanceof JavaType receiver) {
      found =
          receiver.ancestry().stream()
              .map(
                  above ->
                      Methods.declaredIn(above, Member.Kind.METHOD, name())
                          .filter(one -> arguments() < 0 || Methods.takes(one, arguments()))
                          .toList())
              .filter(own -> !own.isEmpty())
              .findFirst()
              .orElseGet(() -> generated(receiver));
    }
    return found.isEmpty() ? declared : found;
  }

  /** A reference such as {@code config::setLimit} does not show how many arguments it takes. */
  private List<Procedure> generated(JavaType receiver) {
    List<Procedure> found = Methods.generated(receiver, name(), Math.max(0, arguments()));
    return found.isEmpty() && arguments() < 0 ? Methods.generated(receiver, name(), 1) : found;
  }

  /** -1 for a method reference. */
  private int arguments() {
    return call instanceof NodeWithArguments<?> with ? with.getArguments().size() : -1;
  }

  private Optional<Expression> scope() {
    return call instanceof MethodReferenceExpr reference
        ? Optional.of(reference.getScope())
        : call instanceof MethodCallExpr method ? method.getScope() : Optional.empty();
  }
}
