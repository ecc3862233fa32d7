package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member that a record, an enum or Lombok generates, or a constructor that Java implies. */
final class Generated implements Procedure {
  private final JavaType owner;
  private final String name;
  private final Kind kind;
  private final boolean isStatic;
  private final List<Declaration.Parameter> parameters;
  private final String resultType;
  private final Span span;
  private final Consumer<BodyBuilder> writer;
  private @Nullable Body body;

  /** How it is declared. */
  private record Signature(
      Kind kind, boolean isStatic, List<Declaration.Parameter> parameters, String resultType) {
    static Signature method(String resultType, Field... parameters) {
      return new Signature(Kind.METHOD, false, parametersFor(List.of(parameters)), resultType);
    }

    static Signature constructor(List<Declaration.Parameter> parameters) {
      return new Signature(Kind.CONSTRUCTOR, false, parameters, "");
    }
  }

  private Generated(
      JavaType owner, String name, Signature signature, Span span, Consumer<BodyBuilder> writer) {
    this.owner = owner;
    this.name = name;
    this.kind = signature.kind();
    this.isStatic = signature.isStatic();
    this.parameters = signature.parameters();
    this.resultType = signature.resultType();
    this.span = span;
    this.writer = writer;
  }

  /** {@code arguments} is -1 for the one that a framework would call. */
  static Optional<Procedure> constructor(JavaType type, int arguments) {
    return type.remember(
        List.of(Generated.class, arguments), () -> findConstructor(type, arguments));
  }

  static Optional<Procedure> method(JavaType type, String name, int arguments) {
    return type.remember(
        List.of(Generated.class, name, arguments), () -> findMethod(type, name, arguments));
  }

  private static Optional<Procedure> findConstructor(JavaType type, int arguments) {
    Node header = type.header().orElse(null);
    if (header == null || type.isInterface()) {
      return Optional.empty();
    }
    Span span = new NodeSpan(header);
    if (!(header instanceof TypeDeclaration)) {
      List<Declaration.Parameter> passed =
          Collections.nCopies(
              Math.max(0, arguments), new Declaration.Parameter("", "", span, List.of()));
      return Optional.of(
          new Generated(
              type,
              type.name(),
              Signature.constructor(passed),
              span,
              code -> Lowering.prologue(type, code.parameters(), code, span)));
    }
    List<Field> all = instanceFields(type).filter(one -> !isFixed(type, one)).toList();
    List<Field> required =
        all.stream().filter(one -> one.isFinal() || one.annotation("NonNull").isPresent()).toList();
    boolean takesAll =
        (has(type, "AllArgsConstructor") || has(type, "Value"))
            && (arguments >= 0 || !has(type, "NoArgsConstructor"));
    return Stream.of(takesAll ? all : required, all, required, List.<Field>of())
        .filter(fields -> arguments < 0 || fields.size() == arguments)
        .findFirst()
        .map(
            fields ->
                new Generated(
                    type,
                    type.name(),
                    Signature.constructor(parametersFor(fields)),
                    span,
                    code -> {
                      Lowering.prologue(type, List.of(), code, span);
                      Lowering.storeAll(fields, code);
                    }));
  }

  private static Optional<Procedure> findMethod(JavaType type, String name, int arguments) {
    Node header = type.header().orElse(null);
    if (header == null || arguments > 1) {
      return Optional.empty();
    }
    Span span = new NodeSpan(header);
    boolean builds = has(type, "Builder") || has(type, "SuperBuilder");
    Signature factory = new Signature(Kind.METHOD, true, List.of(), "");
    if (arguments == 0 && type.isEnum() && name.equals("values")) {
      return Optional.of(
          new Generated(type, name, factory, span, code -> values(type, code, span)));
    }
    // A builder is an object of the class that it builds.
    if (arguments == 0 && builds && name.equals("builder")) {
      return Optional.of(
          new Generated(
              type, name, factory, span, code -> give(blank(type, code, span), code, span)));
    }
    if (arguments == 0 && builds && name.matches("build|toBuilder")) {
      return Optional.of(
          new Generated(
              type,
              name,
              Signature.method(""),
              span,
              code -> give(copy(type, code, span), code, span)));
    }
    for (Field field : instanceFields(type).toList()) {
      String capital = Character.toUpperCase(field.name().charAt(0)) + field.name().substring(1);
      String verb =
          name.endsWith(capital) ? name.substring(0, name.length() - capital.length()) : "";
      Span at = field.span();
      FieldName own = JavaFieldName.of(field);
      if (arguments == 0 && (name.equals(field.name()) || verb.matches("get|is"))) {
        return Optional.of(
            new Generated(
                type,
                name,
                Signature.method(field.type()),
                at,
                code -> give(code.load(null, own, at), code, at)));
      }
      if (arguments == 1 && (name.equals(field.name()) || verb.matches("set|with"))) {
        return Optional.of(
            new Generated(
                type,
                name,
                Signature.method("", field),
                at,
                code -> {
                  Local object =
                      verb.equals("with")
                          ? copy(type, code, at)
                          : code.compute(new Expression.This(null), at);
                  code.add(
                      new Instruction.StoreField(object, own, code.parameters().get(0), false, at));
                  give(object, code, at);
                }));
      }
    }
    return Optional.empty();
  }

  /** Lombok's builder keeps only the initializers of {@code @Builder.Default} and final fields. */
  private static Local blank(JavaType type, BodyBuilder code, Span span) {
    Procedure constructor =
        type.remember(
            List.of(Generated.class),
            () ->
                new Generated(
                    type,
                    type.name(),
                    Signature.constructor(List.of()),
                    span,
                    inner -> {
                      for (JavaType above : type.ancestry()) {
                        instanceFields(above)
                            .filter(
                                one -> one.annotation("Default").isPresent() || isFixed(above, one))
                            .map(one -> JavaProcedure.initializer(above, ((JavaField) one).part()))
                            .forEach(
                                first ->
                                    inner.call(
                                        ImpliedCallee.exactly(List.of(first)),
                                        null,
                                        List.of(),
                                        span));
                      }
                    }));
    return code.call(
        new ImpliedCallee(
            Callee.Dispatch.NEW, type.name(), Optional.of(type), List.of(constructor)),
        null,
        List.of(),
        span);
  }

  private static Local copy(JavaType type, BodyBuilder code, Span span) {
    Local copy = blank(type, code, span);
    for (Field field : type.ancestry().stream().flatMap(Generated::instanceFields).toList()) {
      FieldName own = JavaFieldName.of(field);
      code.add(new Instruction.StoreField(copy, own, code.load(null, own, span), false, span));
    }
    return copy;
  }

  private static void values(JavaType type, BodyBuilder code, Span span) {
    List<Local> constants =
        type.fields().stream()
            .filter(field -> field.ordinal().isPresent())
            .map(field -> code.load(null, JavaFieldName.of(field), span))
            .toList();
    give(code.compute(new Expression.NewArray("", null, constants), span), code, span);
  }

  private static void give(Local result, BodyBuilder code, Span span) {
    code.add(new Instruction.Return(result, span));
  }

  private static Stream<Field> instanceFields(JavaType type) {
    return type.fields().stream().filter(field -> !((JavaField) field).part().isStatic());
  }

  private static boolean isFixed(JavaType type, Field field) {
    return ((JavaField) field).initializer().isPresent()
        && field.annotation("Default").isEmpty()
        && (field.isFinal() || has(type, "Value"));
  }

  private static boolean has(JavaType type, String annotation) {
    return type.annotations().stream().anyMatch(one -> one.name().equals(annotation));
  }

  private static List<Declaration.Parameter> parametersFor(List<Field> fields) {
    return fields.stream()
        .map(
            one -> new Declaration.Parameter(one.name(), one.type(), one.span(), one.annotations()))
        .toList();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Span span() {
    return span;
  }

  @Override
  public List<Annotation> annotations() {
    return List.of();
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public JavaType owner() {
    return owner;
  }

  @Override
  public boolean isStatic() {
    return isStatic;
  }

  @Override
  public boolean isPrivate() {
    return false;
  }

  @Override
  public List<Declaration.Parameter> parameters() {
    return parameters;
  }

  @Override
  public boolean isVarArgs() {
    return !parameters.isEmpty()
        && NodeSpan.nodeOf(parameters.get(parameters.size() - 1).span())
            instanceof com.github.javaparser.ast.body.Parameter component
        && component.isVarArgs();
  }

  @Override
  public String resultType() {
    return resultType;
  }

  @Override
  public boolean hasBody() {
    return true;
  }

  @Override
  public Body body() {
    if (body == null) {
      BodyBuilder code = new BodyBuilder(this);
      writer.accept(code);
      body = code.done();
    }
    return body;
  }

  @Override
  public boolean mayMention(String word) {
    return owner.field(word).isPresent();
  }

  @Override
  public Optional<Point> creation() {
    return Optional.empty();
  }

  @Override
  public String toString() {
    return owner.name() + "." + name;
  }
}
