package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Expression.Captured;
import dev.retrycensus.checker.ir.Expression.Copy;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Member;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers what names a variable, a field or an element of an array. */
final class NameLowering {
  private final Lowering lowering;
  private final BodyBuilder code;

  NameLowering(Lowering lowering) {
    this.lowering = lowering;
    this.code = lowering.code;
  }

  /** What an assignment or a step writes to. */
  record Place(Supplier<Local> read, BiConsumer<Local, Boolean> write) {}

  /** Null for a type's name, and for {@code super}. */
  @Nullable Local receiver(Expression scope) {
    if (scope instanceof TypeExpr type) {
      return Syntax.namesVariable(type) ? variable(type.getType().asClassOrInterfaceType()) : null;
    }
    boolean isLocal = scope.isNameExpr() && lowering.local(Syntax.nameOf(scope)).isPresent();
    return scope.isSuperExpr() || (!isLocal && Syntax.isTypeName(scope))
        ? null
        : lowering.expressions.value(scope);
  }

  private Local variable(ClassOrInterfaceType name) {
    Span span = new NodeSpan(name);
    if (name.getScope().isPresent()) {
      return code.load(
          variable(name.getScope().get()), JavaFieldName.named(name.getNameAsString(), null), span);
    }
    return named(name.getNameAsString(), name, span)
        .orElseGet(() -> code.load(null, JavaFieldName.named(name.getNameAsString(), name), span));
  }

  /** Reads a variable of this procedure or of one around it; empty for a field. */
  private Optional<Local> named(String name, Node use, Span span) {
    Optional<Local> own = lowering.local(name);
    if (own.isPresent() || !lowering.isNested()) {
      return own.map(local -> code.compute(new Copy(local), span));
    }
    Variable outer = Program.named(name, use).orElse(null);
    boolean isCaptured =
        (outer != null && !outer.outlivesCall())
            || Member.of(use).findAll(TypePatternExpr.class).stream()
                .anyMatch(pattern -> pattern.getNameAsString().equals(name));
    return isCaptured
        ? Optional.of(code.compute(new Captured(name, outer == null ? "" : outer.typeName()), span))
        : Optional.empty();
  }

  Place place(Expression target, Span write) {
    Expression bare = Syntax.bare(target);
    Span span = new NodeSpan(bare);
    if (bare instanceof ArrayAccessExpr element) {
      Local array = lowering.expressions.value(element.getName());
      Local index = lowering.expressions.value(element.getIndex());
      return new Place(
          () -> {
            Local item = code.temporary();
            code.add(new Instruction.LoadIndex(item, array, index, span));
            return item;
          },
          (value, updates) ->
              code.add(new Instruction.StoreIndex(array, index, value, updates, write)));
    }
    String name = Syntax.nameOf(bare);
    Local object = bare instanceof FieldAccessExpr access ? receiver(access.getScope()) : null;
    Local local = bare.isNameExpr() ? lowering.local(name).orElse(null) : null;
    FieldName field = JavaFieldName.of(bare);
    return new Place(
        () ->
            (bare.isNameExpr() ? named(name, bare, span) : Optional.<Local>empty())
                .orElseGet(() -> code.load(object, field, span)),
        (value, updates) ->
            code.add(
                local != null
                    ? new Instruction.Assign(local, new Copy(value), updates, write)
                    : new Instruction.StoreField(object, field, value, updates, write)));
  }
}
