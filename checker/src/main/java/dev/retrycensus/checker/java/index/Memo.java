package dev.retrycensus.checker.java.index;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A question about a node, whose answer is kept with the node. Make it a constant. A node is no key
 * for a map, since nodes with the same text are equal.
 *
 * <p>An answer that rests on a provisional one is forgotten along with that, so that none depends
 * on which node was asked first.
 */
public final class Memo<N extends Node, T> extends DataKey<Memo.Answer<T>> {
  private static final int FINAL = Integer.MAX_VALUE;
  private static final ThreadLocal<Underway> UNDERWAY = ThreadLocal.withInitial(Underway::new);

  private final Function<N, T> question;

  /** {@code restsOn} is the depth of the outermost open question whose stand-in it has used. */
  record Answer<T>(T value, int restsOn) {}

  /** The questions that one thread is in the middle of. */
  private static final class Underway {
    int depth;
    int restsOn = FINAL;
    final List<Runnable> forgetting = new ArrayList<>();
  }

  public Memo(Function<N, T> question) {
    this.question = question;
  }

  public T of(N node) {
    return node.containsData(this) ? recall(node) : work(node);
  }

  /** For a question that can lead back to itself, and then gets {@code meanwhile}. */
  public T of(N node, T meanwhile) {
    if (node.containsData(this)) {
      return recall(node);
    }
    node.setData(this, new Answer<>(meanwhile, UNDERWAY.get().depth));
    return work(node);
  }

  private T recall(N node) {
    Answer<T> answer = node.getData(this);
    if (answer.restsOn != FINAL) {
      Underway open = UNDERWAY.get();
      open.restsOn = Math.min(open.restsOn, answer.restsOn);
    }
    return answer.value;
  }

  private T work(N node) {
    Underway open = UNDERWAY.get();
    int depth = open.depth++;
    int outer = open.restsOn;
    int first = open.forgetting.size();
    open.restsOn = FINAL;
    open.forgetting.add(() -> node.removeData(this));
    T value;
    int restsOn;
    try {
      value = question.apply(node);
    } finally {
      open.depth = depth;
      restsOn = open.restsOn < depth ? open.restsOn : FINAL;
      open.restsOn = Math.min(outer, restsOn);
      if (restsOn == FINAL) {
        List<Runnable> provisional = open.forgetting.subList(first, open.forgetting.size());
        provisional.forEach(Runnable::run);
        provisional.clear();
      }
    }
    node.setData(this, new Answer<>(value, restsOn));
    return value;
  }
}
