package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Import;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.library.Catalogue;
import dev.retrycensus.checker.library.LibraryRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Matches the catalogue's rules in one file, by the packages that the file refers to. */
public final class LibraryUses {
  private static final Map<String, List<LibraryRule>> BY_NAME = new HashMap<>();
  private static final List<LibraryRule> BY_PATTERN = new ArrayList<>();
  private static final Map<String, LibraryRule> BY_SPELLING = new HashMap<>();

  static {
    for (LibraryRule rule : Catalogue.rules()) {
      if (rule.kind() == LibraryRule.Kind.PUT) {
        spellingsOf(rule).forEach(word -> BY_SPELLING.put(word, rule));
      }
      if (rule.kind() == LibraryRule.Kind.NEW && rule.hasWildcard()) {
        BY_PATTERN.add(rule);
      } else if (rule.kind() != LibraryRule.Kind.KEY) {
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
    for (LibraryRule rule : Catalogue.rules()) {
      if (rule.hasWildcard()) {
        rule.packages().forEach(name -> words.add(vendorOf(name)));
      } else if (rule.kind() == LibraryRule.Kind.PUT) {
        words.addAll(spellingsOf(rule));
      } else if (rule.kind() != LibraryRule.Kind.KEY) {
        words.add(rule.qualifier().isEmpty() ? rule.name() : rule.qualifier());
      }
    }
    return words;
  }

  /** {@code amazonaws} in {@code com.amazonaws.services}. */
  private static String vendorOf(String libraryPackage) {
    return libraryPackage.replaceFirst("\\.services$", "").replaceFirst(".*\\.", "");
  }

  /** A key is written as a literal, or as the library's constant for it. */
  private static List<String> spellingsOf(LibraryRule rule) {
    return List.of(
        '"' + rule.name().replace('-', '.') + '"',
        rule.name().replace('-', '_').toUpperCase(Locale.ROOT) + "_CONFIG");
  }

  /** The form of the site that the catalogue sees in this node. */
  static Optional<Form> formOf(Expression node) {
    return new LibraryUses(Member.of(node).file()).formAt(node);
  }

  public static List<LibraryRule> rulesOf(Node step) {
    return step instanceof Expression code
        ? new LibraryUses(Member.of(code).file()).rulesAt(code)
        : List.of();
  }

  /** An API that can grow is {@code FIXED} where it is not told to. */
  Optional<Form> formAt(Expression node) {
    List<LibraryRule> rules = rulesAt(node);
    if (rules.stream()
        .anyMatch(rule -> rule.grows() && switchesOn(rule, node, Chain.around(node)))) {
      return Optional.of(Form.LIBRARY);
    }
    return rules.stream()
        .filter(rule -> isOfLibrary(rule, node))
        .map(rule -> rule.grows() ? Form.FIXED : rule.form())
        .findFirst();
  }

  /** Whether a rule may match at this token. */
  boolean mayMatch(int token) {
    Tokens tokens = file.tokens();
    String word = tokens.text(token);
    for (LibraryRule rule :
        BY_SPELLING.containsKey(word) ? List.of(BY_SPELLING.get(word)) : candidates(word)) {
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
                named(other).stream().anyMatch(rule -> rule.grows() && !rule.implied())
                    && (chain.owns(other) || Syntax.contains(node, other)));
  }

  private List<LibraryRule> named(Expression node) {
    List<LibraryRule> rules = new ArrayList<>();
    for (LibraryRule rule : candidates(Uses.stepName(node))) {
      if (hasKind(node, rule.kind())
          && (!rule.takesLambda()
              || (node instanceof MethodCallExpr call
                  && call.getArguments().stream().anyMatch(Expression::isLambdaExpr)))
          && (rule.qualifier().isEmpty() || owns(rule, Uses.qualifier(node)))
          && (follows(node, rule.after()) || applies(rule))
          && isCalledOn(node, rule.receivers())
          && (rule.grows()
              || (isOfLibrary(rule, node) && switchesOn(rule, node, Chain.around(node))))) {
        rules.add(rule);
      }
    }
    // A file may use two libraries that share a name, and its imports tell which is meant.
    if (rules.size() > 1 && rules.stream().anyMatch(rule -> isOfLibrary(rule, node))) {
      rules.removeIf(rule -> !isOfLibrary(rule, node));
    }
    return rules;
  }

  private static List<LibraryRule> candidates(String name) {
    List<LibraryRule> named = BY_NAME.getOrDefault(name, List.of());
    // Asked of every word of a file, and each pattern is one for a client's type.
    return !name.contains("Client")
        ? named
        : Stream.concat(
                named.stream(),
                BY_PATTERN.stream().filter(rule -> LibraryRule.matches(rule.name(), name)))
            .toList();
  }

  /** Many libraries have a {@code Retry} or a {@code RetryPolicy}, and so have many trees. */
  private boolean isOfLibrary(LibraryRule rule, Expression node) {
    if (rule.kind() == LibraryRule.Kind.CALL) {
      return file.declaring(Member.Kind.METHOD, rule.name()).isEmpty()
          || Program.callees(node).isEmpty();
    }
    if (rule.kind() == LibraryRule.Kind.PUT) {
      return isSpelled(rule, node);
    }
    String type = rule.qualifier().isEmpty() ? Uses.name(node) : Uses.qualifier(node);
    Optional<String> origin =
        Uses.packageOf(node, type)
            .or(
                () ->
                    file.imports().stream()
                        .filter(one -> one.last().equals(type))
                        .findFirst()
                        .map(Import::qualifier));
    return origin
        .map(name -> isWithin(name, rule))
        .orElseGet(
            () ->
                (!rule.hasWildcard() && rule.form() != Form.CLIENT)
                    || (!rule.hasWildcard() && isWithin(file.packageName(), rule))
                    || file.imports().stream()
                        .anyMatch(
                            one -> one.last().equals("*") && isWithin(one.qualifier(), rule)));
  }

  private static boolean isSpelled(LibraryRule rule, Expression put) {
    Expression key = Uses.pairAt(put).orElseThrow().key();
    return spellingsOf(rule)
        .contains(key.isStringLiteralExpr() ? Code.text(key) : Syntax.nameOf(key));
  }

  private static boolean isWithin(String name, LibraryRule rule) {
    return rule.packages().stream().anyMatch(one -> ("." + name + ".").contains("." + one + "."));
  }

  /** A receiver whose type is not in sight may be of any. */
  private static boolean isCalledOn(Expression node, List<String> types) {
    return types.isEmpty()
        || (node instanceof MethodCallExpr call
            && call.getScope()
                .filter(
                    scope ->
                        !Syntax.isTypeName(scope)
                            && Program.typeOf(scope)
                                .map(type -> types.contains(type.simple()))
                                .orElse(true))
                .isPresent());
  }

  static boolean isKey(String key) {
    return BY_SPELLING.containsKey('"' + key + '"');
  }

  static boolean hasRuleFor(String name) {
    return BY_NAME.containsKey(name);
  }

  /** The form that the construction of this type has, if a rule names it. */
  Optional<Form> formOfNew(String qualifier, String type) {
    return BY_NAME.getOrDefault(type, List.of()).stream()
        .filter(rule -> rule.kind() == LibraryRule.Kind.NEW && !rule.implied())
        .filter(rule -> (rule.qualifier().isEmpty() || owns(rule, qualifier)) && applies(rule))
        .filter(
            rule ->
                rule.grows()
                    || file.imports().stream()
                        .noneMatch(
                            one -> one.last().equals(type) && !isWithin(one.qualifier(), rule)))
        .map(LibraryRule::form)
        .findFirst();
  }

  private static boolean follows(Expression node, String method) {
    return node instanceof MethodCallExpr call
        && call.getTypeArguments().isEmpty()
        && call.getScope().orElse(null) instanceof MethodCallExpr before
        && before.getArguments().isEmpty()
        && before.getNameAsString().equals(method);
  }

  /** Whether the rule's conditions on arguments and companions hold. */
  private static boolean switchesOn(LibraryRule rule, Expression node, Chain chain) {
    if (node instanceof MethodCallExpr call
        && call.getArguments().size() == 1
        && !rule.switchesOn(Code.text(call.getArgument(0)))) {
      return false;
    }
    if (node instanceof MethodCallExpr call
        && rule.arity() != LibraryRule.ANY_ARITY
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
      case PUT -> Uses.pairAt(node).isPresent();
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
      return LibraryRule.matches(rule.qualifier(), qualifier);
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
