package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.TypeNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which catch clause takes what. */
public final class Exceptions {
  /** The packages of the JDK whose exceptions retries meet. */
  private static final List<String> PACKAGES =
      List.of(
          "java.lang",
          "java.io",
          "java.net",
          "java.sql",
          "java.text",
          "java.time",
          "java.time.format",
          "java.util",
          "java.util.concurrent");

  private static final Map<String, List<String>> JDK_ANCESTRY = new ConcurrentHashMap<>();

  private Exceptions() {}

  /** The simple names of the types that a clause catches. */
  public static List<String> caughtBy(CatchClause clause) {
    return typesOf(clause).stream().map(TypeName::simple).distinct().toList();
  }

  public static List<TypeName> typesOf(CatchClause clause) {
    Type type = clause.getParameter().getType();
    return type instanceof UnionType union
        ? union.getElements().stream().map(TypeName::of).toList()
        : List.of(TypeName.of(type));
  }

  /** The clauses that may take what the code throws, nearest first, within its own function. */
  public static List<CatchClause> clausesAround(Node code) {
    List<CatchClause> clauses = new ArrayList<>();
    for (Node inner = code;
        inner != null && !Branches.isFunction(inner);
        inner = Syntax.parent(inner)) {
      if (Syntax.parent(inner) instanceof TryStmt guarded
          && (inner instanceof Expression || Code.isSame(guarded.getTryBlock(), inner))) {
        clauses.addAll(guarded.getCatchClauses());
      }
    }
    return clauses;
  }

  /** The clause in its own function that surely takes the exception. */
  public static Optional<CatchClause> catcherOf(ThrowStmt thrown) {
    List<CatchClause> clauses = clausesAround(thrown);
    if (clauses.isEmpty()) {
      return Optional.empty();
    }
    List<String> names =
        Program.typeOf(thrown.getExpression())
            .map(Exceptions::ancestry)
            .orElse(List.of("Exception", "Throwable"));
    return clauses.stream()
        .filter(clause -> caughtBy(clause).stream().anyMatch(names::contains))
        .findFirst();
  }

  /** The simple names of an exception's type and of all that are known to lie above it. */
  public static List<String> ancestry(TypeName type) {
    Set<String> names = new LinkedHashSet<>(List.of(type.simple()));
    type.ancestry().forEach(header -> names.addAll(header.type().supertypes()));
    List.copyOf(names).forEach(name -> names.addAll(jdkAncestry(name)));
    if (!names.contains("Throwable")) {
      names.addAll(List.of("Exception", "Throwable"));
    }
    return List.copyOf(names);
  }

  /** As {@link #ancestry}; empty unless the JDK has an exception of this name. */
  public static List<String> jdkAncestry(String name) {
    return JDK_ANCESTRY.computeIfAbsent(
        name,
        key -> {
          List<String> names = new ArrayList<>();
          for (int i = 0;
              i < PACKAGES.size() && names.isEmpty() && TypeNames.isException(name);
              i++) {
            Module module =
                (PACKAGES.get(i).equals("java.sql") ? SQLException.class : Object.class)
                    .getModule();
            for (Class<?> type = Class.forName(module, PACKAGES.get(i) + "." + name);
                type != null;
                type = type.getSuperclass()) {
              names.add(type.getSimpleName());
            }
          }
          return names;
        });
  }
}
