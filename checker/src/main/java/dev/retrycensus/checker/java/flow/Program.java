package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the names in the code refer to. It goes by declared types and imports, with no classpath, so
 * whatever a library declares is not found.
 *
 * <p>How far it looks depends on the node's file. One that discovery reads on its own sees only
 * itself, and one that a workspace keeps sees all production code. Not for several threads in one
 * file at once.
 */
public final class Program {
  private Program() {}

  /** The variable of a name or a field access; empty for any other expression. */
  public static Optional<Variable> variable(Expression reference) {
    return NameLookup.variable(Syntax.bare(reference));
  }

  /**
   * The field behind a getter that only returns it, a record's accessor, or a getter that Lombok
   * writes.
   */
  public static Optional<Variable> property(MethodCallExpr getter) {
    return NameLookup.property(getter);
  }

  /** The field or record component of that name, declared or inherited. */
  public static Optional<Variable> field(TypeName type, String name) {
    return NameLookup.field(type, name);
  }

  /** The declared type of an expression, or the type that it names. */
  public static Optional<TypeName> typeOf(Expression expression) {
    return TypeLookup.typeOf(expression);
  }

  /**
   * What a call, a construction or {@code this(...)} runs, going by the declared type of its
   * receiver. There are several only if the arguments do not tell overloads apart.
   */
  public static List<CallableDeclaration<?>> callees(Node call) {
    return CallLookup.callees(call);
  }

  /** As {@link #callees}, for a receiver that is known to have this type. */
  public static List<CallableDeclaration<?>> callees(Node call, TypeName receiver) {
    return CallLookup.in(receiver, call);
  }

  /** As {@link #callees}, with every other method of the call's own file that it may run. */
  public static List<CallableDeclaration<?>> possibleCallees(Node call) {
    return CallLookup.possibleCallees(call);
  }

  /** None for a method of an anonymous or local class. */
  public static Callers callers(CallableDeclaration<?> callee) {
    return Callers.of(callee);
  }

  /**
   * Whether it is a literal, a final field with a constant value, an UPPER_CASE name that is
   * declared out of sight, or pure arithmetic on these.
   */
  public static boolean isConstant(Expression expression) {
    return Constants.isConstant(expression);
  }

  /** The value of a constant, as {@link JdkMethods} takes it, if all its parts are in sight. */
  public static Optional<Object> constant(Expression expression) {
    return Constants.valueOf(expression);
  }

  /** As {@link #constant}, for a number. */
  public static OptionalDouble number(Expression expression) {
    return constant(expression).orElse(null) instanceof Number number
        ? OptionalDouble.of(number.doubleValue())
        : OptionalDouble.empty();
  }

  /** Whether a limit is the end of its type's range, and so is none. */
  public static boolean isEndless(Expression limit) {
    return constant(limit).filter(Arithmetic::isEndOfRange).isPresent()
        || (isConstant(limit)
            && Names.meansForever(Syntax.nameOf(limit))
            && constant(limit).isEmpty());
  }

  /** Whether the callee can take the call's arguments. */
  public static boolean fits(Node call, CallableDeclaration<?> callee) {
    return CallLookup.fits(call, callee);
  }

  /** What a bare name means at this place, if it is declared in sight. */
  public static Optional<Variable> named(String name, Node use) {
    return NameLookup.named(name, use);
  }

  /** The types in which a call's callee is looked up; none if its receiver's is not known. */
  public static List<TypeName> receivers(Node call) {
    return CallLookup.receivers(call);
  }
}
