package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.library.Catalogue;
import dev.retrycensus.checker.library.LibraryRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches the catalogue's rules in one file, by the packages that the file refers to. */
public final class LibraryUses {
  private static final Map<String, List<LibraryRule>> BY_NAME = new HashMap<>();

  static {
    for (LibraryRule rule : Catalogue.rules()) {
      if (rule.kind() != LibraryRule.Kind.KEY) {
        BY_NAME.computeIfAbsent(rule.name(), name -> new ArrayList<>()).add(rule);
      }
    }
  }

  private final JavaFile file;
  private final Map<String, Boolean> referredTo = new HashMap<>();

  public LibraryUses(JavaFile file) {
    this.file = file;
  }

  /** The words of which a file that uses a rule has at least one; {@code builder} is no use. */
  static Set<String> tellingWords() {
    Set<String> words = new HashSet<>();
    for (List<LibraryRule> rules : BY_NAME.values()) {
      rules.forEach(rule -> words.add(rule.qualifier().isEmpty() ? rule.name() : rule.qualifier()));
    }
    return words;
  }

  /** Whether a rule may match at this token. */
  boolean mayMatch(int token) {
    Tokens tokens = file.tokens();
    for (LibraryRule rule : BY_NAME.getOrDefault(tokens.text(token), List.of())) {
      boolean qualified = tokens.is(token - 1, ".") || tokens.is(token - 1, "::");
      boolean fits =
          rule.qualifier().isEmpty()
              || tokens.is(token - 2, ">")
              || tokens.is(token - 1, ">")
              || owns(rule, qualified ? tokens.text(token - 2) : "");
      // after ( ) . name
      if (fits && (tokens.is(token - 4, rule.after()) || applies(rule))) {
        return true;
      }
    }
    return false;
  }

  /** The rules that name this call, construction, annotation or constant. */
  public List<LibraryRule> rulesAt(Expression node) {
    List<LibraryRule> rules = named(node);
    rules.removeIf(rule -> rule.implied() && isOverruled(node));
    return rules;
  }

  /** What grows by default gives way to a strategy that it is handed, which is the site. */
  private boolean isOverruled(Expression node) {
    if (node instanceof ObjectCreationExpr creation && creation.getArguments().isNonEmpty()) {
      return true;
    }
    Chain chain = Chain.around(node);
    return chain.parts().stream()
        .flatMap(part -> part.findAll(Expression.class).stream())
        .anyMatch(
            other ->
                named(other).stream().anyMatch(rule -> !rule.implied())
                    && (chain.owns(other) || Syntax.contains(node, other)));
  }

  private List<LibraryRule> named(Expression node) {
    List<LibraryRule> rules = new ArrayList<>();
    for (LibraryRule rule : BY_NAME.getOrDefault(Uses.name(node), List.of())) {
      if (hasKind(node, rule.kind())
          && (!rule.takesLambda()
              || (node instanceof MethodCallExpr call
                  && call.getArguments().stream().anyMatch(Expression::isLambdaExpr)))
          && (rule.qualifier().isEmpty() || owns(rule, Uses.qualifier(node)))
          && (follows(node, rule.after()) || applies(rule))) {
        rules.add(rule);
      }
    }
    return rules;
  }

  static boolean hasRuleFor(String name) {
    return BY_NAME.containsKey(name);
  }

  /** Whether a rule names the construction of this type. */
  boolean constructsPolicy(String qualifier, String type) {
    return BY_NAME.getOrDefault(type, List.of()).stream()
        .filter(rule -> rule.kind() == LibraryRule.Kind.NEW && !rule.implied())
        .anyMatch(rule -> (rule.qualifier().isEmpty() || owns(rule, qualifier)) && applies(rule));
  }

  private static boolean follows(Expression node, String method) {
    return node instanceof MethodCallExpr call
        && call.getTypeArguments().isEmpty()
        && call.getScope().orElse(null) instanceof MethodCallExpr before
        && before.getArguments().isEmpty()
        && before.getNameAsString().equals(method);
  }

  /** Whether the rule's conditions on arguments and companions hold. */
  static boolean switchesOn(LibraryRule rule, Expression node, Chain chain) {
    if (node instanceof MethodCallExpr call
        && call.getArguments().size() == 1
        && !rule.switchesOn(Code.text(call.getArgument(0)))) {
      return false;
    }
    if (node instanceof MethodCallExpr call
        && rule.arity() != 0
        && rule.arity() != call.getArguments().size()) {
      return false;
    }
    if (node instanceof NormalAnnotationExpr annotation && !rule.requires().isEmpty()) {
      return annotation.getPairs().stream()
          .filter(pair -> rule.requires().contains(pair.getNameAsString()))
          .anyMatch(pair -> rule.switchesOn(Code.text(pair.getValue()).replace("\"", "")));
    }
    return rule.requires().isEmpty()
        || chain.calls().stream().anyMatch(c -> rule.requires().contains(c.getNameAsString()));
  }

  private static boolean hasKind(Expression node, LibraryRule.Kind kind) {
    return switch (kind) {
      case STATIC, CALL -> node.isMethodCallExpr() || Uses.isMethodReference(node);
      case NEW -> Uses.constructs(node);
      case ANNOTATION -> node.isAnnotationExpr();
      case FIELD -> (node.isFieldAccessExpr() || node.isNameExpr()) && !isCompared(node);
      case KEY -> false;
    };
  }

  private static boolean isCompared(Expression constant) {
    return Syntax.parent(constant) instanceof BinaryExpr test
        && test.getOperator().asString().matches("[=!]=");
  }

  /** Whether the name is written after its type, or is imported from it. */
  private boolean owns(LibraryRule rule, String qualifier) {
    if (!qualifier.isEmpty()) {
      return qualifier.equals(rule.qualifier());
    }
    return file.imports().stream()
        .filter(imported -> imported.last().equals(rule.name()) || imported.last().equals("*"))
        .anyMatch(imported -> imported.qualifier().endsWith("." + rule.qualifier()));
  }

  private boolean applies(LibraryRule rule) {
    return rule.packages().stream().anyMatch(p -> referredTo.computeIfAbsent(p, file::refersTo));
  }

  /** The rules for a construction of this type, as a subclass's {@code super(...)} is one. */
  public List<LibraryRule> constructing(String type) {
    return BY_NAME.getOrDefault(type, List.of()).stream()
        .filter(rule -> rule.kind() == LibraryRule.Kind.NEW && applies(rule))
        .toList();
  }
}
