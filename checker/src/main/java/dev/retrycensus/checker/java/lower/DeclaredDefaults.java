package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the default that a setting's key is declared with, as in a {@code ConfigDef}. */
final class DeclaredDefaults {
  private DeclaredDefaults() {}

  /** {@code spelling} stands in the declaration of the key's constant, if it has one. */
  static Search<Given> of(String key, Node spelling) {
    if (!(Branches.enclosing(spelling, VariableDeclarator.class::isInstance).orElse(null)
            instanceof VariableDeclarator constant)
        || !(Syntax.parent(constant) instanceof FieldDeclaration)) {
      return Search.of(List.of());
    }
    return Member.of(constant)
        .remember(List.of(DeclaredDefaults.class, key), () -> search(constant));
  }

  private static Search<Given> search(VariableDeclarator constant) {
    String name = constant.getNameAsString();
    Member home = Member.of(constant);
    JavaFile.InSight users = home.file().inSight(name, List.of(home));
    if (!users.complete()) {
      return JavaProgram.notInSight(new NodeSpan(constant), name);
    }
    List<Expression> found = new ArrayList<>();
    for (JavaFile file : users.files()) {
      Tokens tokens = file.tokens();
      for (Member member : file.mentioning(name, at -> mayDeclare(tokens, at))) {
        for (MethodCallExpr call : member.findAll(MethodCallExpr.class)) {
          Expression first = call.getArguments().getFirst().orElse(null);
          Expression given =
              first != null
                      && Syntax.nameOf(first).equals(name)
                      && Program.variable(first).equals(Optional.of(Variable.declaredBy(constant)))
                  ? defaultIn(call)
                  : null;
          if (given != null && !given.isNullLiteralExpr()) {
            found.add(given);
          }
        }
      }
    }
    return JavaSettings.allGiven(found);
  }

  private static boolean mayDeclare(Tokens tokens, int name) {
    int first = name;
    while (tokens.is(first - 1, ".")) {
      first -= 2;
    }
    return tokens.is(first - 1, "(")
        && (tokens.text(first - 2).startsWith("define")
            || (tokens.is(name + 1, ")") && tokens.is(name + 2, ".")));
  }

  /** {@code define(KEY, Type.INT, 5, ...)}, or a later step of {@code key(KEY).defaultValue(5)}. */
  private static @Nullable Expression defaultIn(MethodCallExpr call) {
    if (call.getNameAsString().startsWith("define") && call.getArguments().size() > 3) {
      return call.getArgument(2);
    }
    if (!(Syntax.parent(call) instanceof MethodCallExpr next)
        || Syntax.argumentIndex(next, call) >= 0) {
      return null;
    }
    return next.getNameAsString().matches("(?i).*default.*") && next.getArguments().size() == 1
        ? next.getArgument(0)
        : defaultIn(next);
  }
}
