package dev.retrycensus.checker.java.index;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import java.util.function.Function;

/**
 * A question about a node, whose answer is kept with the node. Make it a constant. A node is no key
 * for a map, since nodes with the same text are equal.
 */
public final class Memo<N extends Node, T> extends DataKey<T> {
  private final Function<N, T> question;

  public Memo(Function<N, T> question) {
    this.question = question;
  }

  public T of(N node) {
    if (!node.containsData(this)) {
      node.setData(this, question.apply(node));
    }
    return node.getData(this);
  }

  /** For a question that can lead back to itself, and then gets {@code meanwhile}. */
  public T of(N node, T meanwhile) {
    if (!node.containsData(this)) {
      node.setData(this, meanwhile);
      node.setData(this, question.apply(node));
    }
    return node.getData(this);
  }
}
