package dev.retrycensus.checker.java.index;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.source.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code as tokens and as one line of text. Ids and witnesses both compare tokens, and both take them
 * from this project's lexer, so that no upgrade of the parser can change what they mean.
 */
public final class Code {
  private Code() {}

  /** The tokens of a piece of code; a text block loses its indentation and its kind of line end. */
  public static List<String> tokens(String code) {
    Tokens lexed = Lexer.lex(SourceText.of(code));
    List<String> tokens = new ArrayList<>(lexed.size());
    for (int i = 0; i < lexed.size(); i++) {
      String token = lexed.text(i);
      tokens.add(token.startsWith("\"\"\"") ? "\"\"\"" + token.substring(3).stripIndent() : token);
    }
    return tokens;
  }

  public static List<String> tokens(Node node) {
    return tokens(text(node));
  }

  /** The node as it was written, on one line (but for text blocks) and without comments. */
  public static String text(Node node) {
    return text(node, List.of());
  }

  /** As {@link #text(Node)}, with {@code ...} in the place of each of the given descendants. */
  public static String text(Node node, Collection<? extends Node> elided) {
    IdentityHashMap<JavaToken, JavaToken> gaps = new IdentityHashMap<>();
    for (Node gap : elided) {
      gap.getTokenRange().ifPresent(range -> gaps.put(range.getBegin(), range.getEnd()));
    }
    StringBuilder text = new StringBuilder();
    JavaToken gapEnd = null;
    boolean spaced = false;
    for (JavaToken token : node.getTokenRange().orElseThrow()) {
      if (gapEnd == null && token.getCategory().isWhitespaceOrComment()) {
        spaced = true;
      } else if (gapEnd == null) {
        gapEnd = gaps.get(token);
        append(text, gapEnd == null ? token.getText() : "...", spaced);
        spaced = false;
      }
      gapEnd = isSame(token, gapEnd) ? null : gapEnd;
    }
    return text.toString();
  }

  /** JavaParser spells {@code int} by the default locale, which in Turkish has no dot on the i. */
  public static String type(Type type) {
    String text = type.asString();
    return text.indexOf('ı') < 0 ? text : text.replaceAll("(?U)\\bınt\\b", "int");
  }

  public static String typeOf(NodeWithType<?, ?> typed) {
    return type(typed.getType());
  }

  /** The node and everything below it, outer before inner, at any depth without recursion. */
  public static List<Node> descendants(Node root) {
    List<Node> nodes = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      nodes.add(node);
      List<Node> children = node.getChildNodes();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(children.get(i));
      }
    }
    return nodes;
  }

  /** JavaParser's {@code equals} compares content, and two places may hold the same code. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other;
  }

  private static void append(StringBuilder text, String token, boolean spaced) {
    boolean tight =
        text.isEmpty()
            || text.charAt(text.length() - 1) == '('
            || token.equals(")")
            || token.equals(".");
    text.append(spaced && !tight ? " " : "").append(token);
  }

  /** Its text with {@code ...} for the body of each lambda and anonymous class. */
  public static String outline(Node code) {
    List<Node> bodies = new ArrayList<>();
    for (Node node : descendants(code)) {
      if (node instanceof LambdaExpr lambda) {
        bodies.add(lambda.getBody());
      } else if (node instanceof ObjectCreationExpr creation) {
        creation.getAnonymousClassBody().ifPresent(bodies::addAll);
      }
    }
    // A class may gain a method, and is still one gap.
    return text(code, bodies).replaceAll("\\.\\.\\.( ?\\.\\.\\.)+", "...");
  }
}
