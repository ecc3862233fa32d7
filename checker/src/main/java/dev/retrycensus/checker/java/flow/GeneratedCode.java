package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.index.JavaFile;
import java.util.List;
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
