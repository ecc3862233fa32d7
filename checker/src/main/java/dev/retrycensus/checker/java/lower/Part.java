package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.TypeOutline;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A member of a class. One of a top-level or member class is not parsed until that is needed.
 *
 * @param local its declaration, if the class is a local or an anonymous one
 */
record Part(Member home, @Nullable NodeSpan local) {
  static Part of(Node declaration) {
    return new Part(
        Member.of(declaration), declaration.hasParentNode() ? new NodeSpan(declaration) : null);
  }

  Optional<Node> syntax() {
    return local != null ? Optional.of(local.node()) : home.syntax().map(Node.class::cast);
  }

  Member.Kind kind() {
    if (local == null) {
      return home.kind();
    }
    Node node = local.node();
    if (node instanceof FieldDeclaration) {
      return Member.Kind.FIELD;
    }
    if (node instanceof ConstructorDeclaration || node instanceof CompactConstructorDeclaration) {
      return Member.Kind.CONSTRUCTOR;
    }
    if (node instanceof InitializerDeclaration) {
      return Member.Kind.INITIALIZER;
    }
    return node instanceof MethodDeclaration ? Member.Kind.METHOD : Member.Kind.HEADER;
  }

  List<String> names() {
    if (local == null) {
      return home.names();
    }
    if (local.node() instanceof FieldDeclaration field) {
      return field.getVariables().stream().map(VariableDeclarator::getNameAsString).toList();
    }
    return List.of(local.node() instanceof NodeWithSimpleName<?> one ? one.getNameAsString() : "");
  }

  boolean mayMention(String name) {
    return home.mayMention(name);
  }

  /** For a field, a constant or an initializer block. */
  boolean isStatic() {
    if (local == null
        && (home.kind() == Member.Kind.ENUM_CONSTANT
            || home.type().kind() == TypeOutline.Kind.INTERFACE)) {
      return true;
    }
    if (local == null && !home.file().parsedInFull()) {
      Tokens tokens = home.file().tokens();
      int end =
          home.kind() == Member.Kind.FIELD
              ? tokens.find(home.name(), home.from(), home.to())
              : home.from() + 1;
      return tokens.find("static", home.from(), end) != Tokens.NONE;
    }
    Node node = syntax().orElse(null);
    return node instanceof InitializerDeclaration block
        ? block.isStatic()
        : node instanceof FieldDeclaration field && field.isStatic();
  }
}
