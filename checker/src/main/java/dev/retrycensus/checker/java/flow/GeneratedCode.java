package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The uses of the constructors and accessors that a record has, or that Lombok writes. */
public final class GeneratedCode {
  private GeneratedCode() {}

  /** The calls of a field's getter or setter. */
  public static List<MethodCallExpr> calls(Variable field, String verb, int arguments) {
    return callsNamed(
            field,
            verb + Character.toUpperCase(field.name().charAt(0)) + field.name().substring(1),
            arguments)
        .filter(
            call ->
                call.getScope()
                    .flatMap(Program::typeOf)
                    .flatMap(type -> Program.field(type, field.name()))
                    .filter(field::equals)
                    .isPresent())
        .toList();
  }

  /** The calls of a builder's method for the field. */
  public static List<MethodCallExpr> builderCalls(Variable field) {
    return callsNamed(field, field.name(), 1)
        .filter(
            call ->
                Program.callees(call).isEmpty()
                    && call.getScope()
                        .filter(
                            scope -> Syntax.mentions(scope, name -> Words.of(name).has("builder")))
                        .isPresent())
        .toList();
  }

  /** The constructions of the type with this header. */
  public static List<ObjectCreationExpr> constructions(Member header) {
    return header.file().inSight(header.name(), List.of()).files().stream()
        .flatMap(
            file ->
                file
                    .mentioning(
                        header.name(),
                        at -> file.tokens().is(at + 1, "(") || file.tokens().is(at + 1, "<"))
                    .stream())
        .flatMap(member -> member.findAll(ObjectCreationExpr.class).stream())
        .filter(
            made ->
                Calls.calledName(made).equals(header.name())
                    && TypeName.of(made.getType()).header().filter(header::equals).isPresent())
        .toList();
  }

  /**
   * For a record's component, or a final field with no value of its own: by its place among the
   * arguments.
   */
  public static Optional<Expression> argumentFor(Variable field, ObjectCreationExpr creation) {
    TypeName type = TypeName.declaring(field.home());
    Member header = type.header().orElseThrow();
    List<String> names =
        header.syntax().orElse(null) instanceof RecordDeclaration components
            ? components.getParameters().stream().map(Parameter::getNameAsString).toList()
            : header.file().members().stream()
                .filter(
                    member ->
                        member.kind() == Member.Kind.FIELD
                            && Code.isSame(member.type(), header.type()))
                .flatMap(member -> member.names().stream())
                .filter(
                    name ->
                        Program.field(type, name)
                            .filter(
                                one ->
                                    !one.isStatic()
                                        && one.isFinalField()
                                        && one.initializer().isEmpty())
                            .isPresent())
                .toList();
    return (names.size() == creation.getArguments().size() && names.contains(field.name()))
        ? Optional.of(creation.getArgument(names.indexOf(field.name())))
        : Optional.empty();
  }

  private static Stream<MethodCallExpr> callsNamed(Variable field, String method, int arguments) {
    JavaFile file = field.home().file();
    if (field.kind() != Variable.Kind.FIELD || !file.refersTo("lombok")) {
      return Stream.empty();
    }
    return file.inSight(method, List.of(field.home())).files().stream()
        .flatMap(user -> user.mentioning(method, at -> user.tokens().is(at + 1, "(")).stream())
        .flatMap(member -> member.findAll(MethodCallExpr.class).stream())
        .filter(
            call ->
                call.getNameAsString().equals(method) && call.getArguments().size() == arguments);
  }
}
