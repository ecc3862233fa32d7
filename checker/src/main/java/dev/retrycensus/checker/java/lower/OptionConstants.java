package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.DeclaredSettings.Option;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.java.flow.Program;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads the constants that stand for a setting: a key, a type and a default in one chain of calls.
 */
final class OptionConstants {
  private static final Pattern DEFAULT =
      Pattern.compile("defaultValue|withDefault(Value)?|defaultsTo");

  private OptionConstants() {}

  static Optional<Option> of(JavaField field) {
    return field.isStatic()
            && field.isFinal()
            && field.initializer().orElse(null) instanceof MethodCallExpr chain
        ? field.owner().remember(List.of(OptionConstants.class, field), () -> read(field, chain))
        : Optional.empty();
  }

  private static Optional<Option> read(JavaField field, MethodCallExpr chain) {
    Optional<Given> byDefault = Optional.empty();
    MethodCallExpr first = chain;
    for (Expression step = chain;
        step instanceof MethodCallExpr call;
        step = call.getScope().orElse(null)) {
      first = call;
      if (byDefault.isEmpty() && call.getNameAsString().equals("noDefaultValue")) {
        byDefault = Optional.of(new Given(Nothing.NULL, new NodeSpan(call)));
      } else if (byDefault.isEmpty()
          && DEFAULT.matcher(call.getNameAsString()).matches()
          && call.getArguments().size() == 1) {
        byDefault = JavaSettings.given(call.getArgument(0));
      }
    }
    Object key = first.getArguments().getFirst().flatMap(Program::constant).orElse(null);
    if (!(key instanceof String name) || byDefault.isEmpty()) {
      return Optional.empty();
    }
    List<TypeUse> arguments = new JavaSettings().typeOf(field).arguments();
    return Optional.of(
        new Option(
            name,
            arguments.size() == 1 ? arguments.get(0).type().name() : "String",
            byDefault.get(),
            field));
  }
}
