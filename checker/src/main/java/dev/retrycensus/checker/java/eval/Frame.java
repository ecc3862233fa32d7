package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The variables that one run of one method has given a value, by name. */
final class Frame {
  private final Map<String, Value> values = new HashMap<>();
  private final @Nullable Node site;
  private final int depth;
  private @Nullable Value result;
  private boolean pastSite;
  private int choices;

  /**
   * Holds no variable yet.
   *
   * @param site the code whose value is the delay; null in a helper
   * @param depth the number of helpers that are running
   */
  Frame(@Nullable Node site, int depth) {
    this.site = site;
    this.depth = depth;
    this.pastSite = site == null;
  }

  /** {@code n} for {@code this.n}; {@code task.getTries()} for a getter. */
  static String key(Expression operand) {
    String text = Code.text(Syntax.bare(operand));
    return text.startsWith("this.") ? text.substring("this.".length()) : text;
  }

  /** With the same variables, for another run from the start. */
  Frame copy() {
    Frame copy = new Frame(site, depth);
    copy.values.putAll(values);
    return copy;
  }

  @Nullable Value get(String key) {
    return values.get(key);
  }

  void put(String key, Value value) {
    values.put(key, value);
  }

  int depth() {
    return depth;
  }

  boolean isSite(Node node) {
    return Code.isSame(node, site);
  }

  boolean holdsSite(Node node) {
    return site != null && Syntax.contains(node, site);
  }

  /** Whether the code can matter: it holds the site, or mentions a variable of this run. */
  boolean isTouchedBy(Node code) {
    if (holdsSite(code)) {
      return true;
    }
    Set<String> names = new HashSet<>();
    values
        .keySet()
        .forEach(key -> names.add(key.replaceFirst("\\([^.]*$", "").replaceFirst(".*\\.", "")));
    return Syntax.mentions(code, names::contains);
  }

  /** Before the site, an exit is the success that this attempt does not have. */
  boolean isPastSite() {
    return pastSite;
  }

  void passSite() {
    pastSite = true;
  }

  /** Runs a branch that the counter or the delay chose. Only there is a reset taken for a clamp. */
  boolean chosen(BooleanSupplier branch) {
    choices++;
    boolean goesOn = branch.getAsBoolean();
    choices--;
    return goesOn;
  }

  boolean isChosen() {
    return choices > 0;
  }

  void returns(Value value) {
    result = value;
  }

  Optional<Value> result() {
    return Optional.ofNullable(result);
  }
}
