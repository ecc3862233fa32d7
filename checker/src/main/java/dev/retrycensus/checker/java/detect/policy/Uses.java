package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import java.util.List;
import java.util.Optional;

/** The names in a call, construction, method reference, annotation or constant. */
public final class Uses {
  private Uses() {}

  /** {@code new Type(..)} or {@code Type::new}. */
  static boolean constructs(Expression node) {
    return node.isObjectCreationExpr()
        || (node.isMethodReferenceExpr() && !isMethodReference(node));
  }

  static boolean isMethodReference(Expression node) {
    return node instanceof MethodReferenceExpr reference
        && !reference.getIdentifier().equals("new");
  }

  /** The method, type or constant; empty for any other expression. */
  public static String name(Expression node) {
    List<String> parts = parts(node);
    return parts.isEmpty() ? "" : parts.get(parts.size() - 1);
  }

  /** The name before the dot; {@code ?} after an expression that has none, empty without a dot. */
  public static String qualifier(Expression node) {
    List<String> parts = parts(node);
    return parts.size() < 2 ? "" : parts.get(parts.size() - 2);
  }

  /**
   * The key of {@code settings.put(KEY, value)}: a constant's value or, if that is out of sight,
   * its name.
   */
  public static Optional<String> keySetBy(MethodCallExpr call) {
    return pairAt(call).flatMap(Pair::name);
  }

  /** A key and its value. */
  record Pair(Expression key, Expression value) {
    Optional<String> name() {
      return Program.constant(key).orElse(null) instanceof String text
          ? Optional.of(text)
          : Optional.of(Syntax.nameOf(key)).filter(Names::isUpperCase).map(PolicyWords::keyNamedBy);
    }
  }

  /**
   * The pair of a call such as {@code put}, or of a key among the arguments of {@code Map.of}, if
   * the key is a constant.
   */
  static Optional<Pair> pairAt(Node node) {
    Optional<Pair> pair = Optional.empty();
    if (node instanceof MethodCallExpr call) {
      if (call.getArguments().size() == 2 && PolicyWords.setsByKey(call.getNameAsString())) {
        pair = Optional.of(new Pair(call.getArgument(0), call.getArgument(1)));
      }
    } else if (node instanceof Expression key
        && Syntax.parent(key) instanceof MethodCallExpr map
        && map.getArguments().size() % 2 == 0
        && PolicyWords.makesMapEntry(map.getNameAsString())
        && (qualifier(map).endsWith("Map") || name(map).equals("entry"))
        && Syntax.argumentIndex(map, key) % 2 == 0) {
      pair = Optional.of(new Pair(key, map.getArgument(Syntax.argumentIndex(map, key) + 1)));
    }
    return pair.filter(one -> one.name().isPresent());
  }

  /**
   * As {@link #name}, but {@code put("retry.backoff.ms", 5)} goes by its key, as {@code
   * retry-backoff-ms}.
   */
  public static String stepName(Expression node) {
    return pairAt(node)
        .flatMap(Pair::name)
        .filter(key -> key.contains(".") || LibraryUses.isKey(key))
        .map(key -> key.replace('.', '-'))
        .orElseGet(() -> name(node));
  }

  /** As {@link #qualifier}, but for a key it is the type that declares the key's constant. */
  static String stepQualifier(Expression node) {
    Expression named = pairAt(node).map(Pair::key).orElse(node);
    return named instanceof MethodCallExpr call && call.getScope().isEmpty()
        ? Calls.ownerName(call)
        : qualifier(named).replace("?", "");
  }

  /** The package that is spelled out before the type, as in {@code new feign.Retryer.Default()}. */
  static Optional<String> packageOf(Expression node, String type) {
    Node named =
        node instanceof MethodCallExpr call
            ? call.getScope().orElse(null)
            : node instanceof ObjectCreationExpr creation
                ? creation.getType()
                : node instanceof AnnotationExpr annotation ? annotation.getName() : node;
    String text = named == null ? "" : Code.text(named);
    int end = text.indexOf("." + type);
    return end > 0 && text.substring(0, end).matches("[a-z][\\w.]*")
        ? Optional.of(text.substring(0, end))
        : Optional.empty();
  }

  private static List<String> parts(Expression node) {
    if (node instanceof MethodCallExpr call) {
      return call.getScope()
          .map(scope -> List.of(nameOrUnknown(scope), call.getNameAsString()))
          .orElse(List.of(call.getNameAsString()));
    }
    if (node instanceof FieldAccessExpr field) {
      return List.of(nameOrUnknown(field.getScope()), field.getNameAsString());
    }
    if (node instanceof ObjectCreationExpr creation) {
      return dotted(creation.getType().getNameWithScope());
    }
    if (node instanceof MethodReferenceExpr reference) {
      String type =
          reference.getScope() instanceof TypeExpr named
              ? TypeName.of(named.getType()).name()
              : nameOrUnknown(reference.getScope());
      return dotted(isMethodReference(node) ? type + "." + reference.getIdentifier() : type);
    }
    if (node instanceof AnnotationExpr annotation) {
      return List.of(annotation.getName().getIdentifier());
    }
    return node instanceof NameExpr name ? List.of(name.getNameAsString()) : List.of();
  }

  private static String nameOrUnknown(Expression scope) {
    return scope.isNameExpr() || scope.isFieldAccessExpr() ? Syntax.nameOf(scope) : "?";
  }

  private static List<String> dotted(String name) {
    return List.of(name.split("\\.", -1));
  }
}
