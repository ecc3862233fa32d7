package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A field or enum constant that holds the header's name, or that only looks as if it might.
 *
 * @param isHeader whether its own initializer spells the header
 * @param copied the constant that it copies, if it copies one
 */
public record HeaderConstant(
    String type, String name, boolean isHeader, @Nullable Reference copied) {
  /** A constant as some code names it. The type is empty where the file does not show it. */
  record Reference(String type, String name) {}

  /** Parses only the fields whose tokens mention the header, under any spelling. */
  public static List<HeaderConstant> declaredIn(JavaFile file) {
    return HeaderNames.isMentionedIn(file)
        ? declaredIn(file, HeaderWords::mentionsRetryAfter)
        : List.of();
  }

  /** The constants of a file that have, or copy, a name that passes the test. */
  public static List<HeaderConstant> declaredIn(JavaFile file, Predicate<String> wanted) {
    List<HeaderConstant> constants = new ArrayList<>();

    for (Member member : file.members()) {
      boolean holdsValue =
          member.kind() == Member.Kind.FIELD || member.kind() == Member.Kind.ENUM_CONSTANT;
      if (holdsValue && member.mayMention(wanted)) {
        member.syntax().ifPresent(syntax -> constants.addAll(declaredBy(member, syntax, wanted)));
      }
    }
    return constants;
  }

  /** Whether it may hold the header although its name does not say so. */
  public boolean isInDisguise() {
    return (isHeader || copied != null) && !HeaderWords.mentionsRetryAfter(name);
  }

  private static List<HeaderConstant> declaredBy(
      Member member, BodyDeclaration<?> syntax, Predicate<String> wanted) {
    String type = member.type().name();
    if (syntax instanceof EnumConstantDeclaration constant) {
      return of(type, constant.getNameAsString(), constant.getArguments(), wanted).stream()
          .toList();
    }
    List<HeaderConstant> constants = new ArrayList<>();
    for (VariableDeclarator field : syntax.asFieldDeclaration().getVariables()) {
      List<Expression> value = field.getInitializer().stream().toList();
      of(type, field.getNameAsString(), value, wanted).ifPresent(constants::add);
    }
    return constants;
  }

  private static Optional<HeaderConstant> of(
      String type, String name, List<Expression> values, Predicate<String> wanted) {
    for (Expression value : values) {
      Expression core = unwrapped(value);
      if (core instanceof StringLiteralExpr literal && HeaderWords.isHeader(literal.getValue())) {
        return Optional.of(new HeaderConstant(type, name, true, null));
      }
      Variable copied = Program.variable(core).filter(v -> wanted.test(v.name())).orElse(null);
      if (copied != null) {
        return Optional.of(
            new HeaderConstant(type, name, false, HeaderNames.reference(core, copied)));
      }
    }
    return wanted.test(name)
        ? Optional.of(new HeaderConstant(type, name, false, null))
        : Optional.empty();
  }

  /**
   * The name inside {@code AsciiString.cached(name)}, {@code new HttpString(name)} and the like.
   */
  static Expression unwrapped(Expression expression) {
    Expression value = Syntax.bare(expression);
    if (value instanceof MethodCallExpr call) {
      List<Expression> operands = Syntax.operands(call);
      boolean converts = call.getScope().filter(s -> !Syntax.isTypeName(s)).isPresent();
      boolean wraps =
          converts
              ? HeaderWords.convertsName(call.getNameAsString())
              : HeaderWords.wrapsName(
                  Syntax.receiverName(call), call.getNameAsString(), call.getArguments().size());
      return wraps && !operands.isEmpty() ? unwrapped(operands.get(0)) : value;
    }
    return value instanceof ObjectCreationExpr creation && creation.getArguments().size() == 1
        ? unwrapped(creation.getArgument(0))
        : value;
  }
}
