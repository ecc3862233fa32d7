package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A mention of a field. */
final class JavaFieldName implements FieldName {
  private final String name;
  private final Supplier<String> owner;
  private final Supplier<Optional<Field>> lookup;
  private boolean isLookedUp;
  private @Nullable Field found;

  private JavaFieldName(String name, Supplier<String> owner, Supplier<Optional<Field>> lookup) {
    this.name = name;
    this.owner = owner;
    this.lookup = lookup;
  }

  static FieldName of(Field field) {
    return new JavaFieldName(field.name(), () -> "", () -> Optional.of(field));
  }

  /** For a name or a field access. */
  static FieldName of(Expression mention) {
    String name = Syntax.nameOf(mention);
    return new JavaFieldName(
        name,
        () -> Calls.ownerName(mention),
        () ->
            Program.variable(mention)
                .flatMap(JavaField::of)
                .or(
                    () ->
                        mention instanceof FieldAccessExpr access
                            ? Program.typeOf(access.getScope())
                                .flatMap(type -> JavaType.named(type, mention).field(name))
                            : inScope(name, mention)));
  }

  /** For a name that the parser took for a type's, before {@code ::}. */
  static FieldName named(String name, @Nullable Node use) {
    return new JavaFieldName(
        name,
        () -> "",
        () -> use == null ? Optional.empty() : Program.named(name, use).flatMap(JavaField::of));
  }

  /** An enum's constant, or a field that a local class inherits. */
  private static Optional<Field> inScope(String name, Node use) {
    for (Type type = JavaType.around(use); type != null; type = type.outer().orElse(null)) {
      Optional<Field> field = type.field(name);
      if (field.isPresent()) {
        return field;
      }
    }
    JavaFile file = Member.of(use).file();
    return file.imports().stream()
        .filter(one -> one.isStatic() && (one.last().equals(name) || one.last().equals("*")))
        .flatMap(
            one -> JavaType.named(new TypeName(one.qualifier(), file), use).field(name).stream())
        .findFirst();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String owner() {
    return owner.get();
  }

  @Override
  public Optional<Field> field() {
    if (!isLookedUp) {
      found = lookup.get().orElse(null);
      isLookedUp = true;
    }
    return Optional.ofNullable(found);
  }
}
