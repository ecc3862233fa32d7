package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import org.jspecify.annotations.Nullable;

/**
 * A node of a syntax tree, as the IR sees it.
 *
 * @param isWhole false for a step on the way to the node's value
 */
public record NodeSpan(Node node, boolean isWhole) implements Span {
  public NodeSpan(Node node) {
    this(node, true);
  }

  /** Only for a span that this package made. */
  public static Node nodeOf(Span span) {
    return ((NodeSpan) span).node;
  }

  @Override
  public String path() {
    return Member.of(node).file().path();
  }

  @Override
  public int line() {
    return Syntax.begin(node).line;
  }

  @Override
  public String text() {
    return Code.text(node);
  }

  @Override
  public String symbol() {
    return Member.of(node).symbol();
  }

  @Override
  public boolean contains(Span other) {
    return Syntax.contains(node, nodeOf(other));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodeSpan that
        && Code.isSame(node, that.node)
        && isWhole == that.isWhole;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(node);
  }

  @Override
  public String toString() {
    return path() + ":" + line();
  }
}
