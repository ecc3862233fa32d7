package dev.retrycensus.checker.witness;

import org.jspecify.annotations.Nullable;

/**
 * A witness's {@code ref}, taken apart.
 *
 * @param symbol {@code Type.member} in a Java file; null if the ref is a path alone
 */
public record Ref(String path, @Nullable String symbol) {

  /** A path may hold {@code #}, so only one that ends a Java file's name starts a symbol. */
  public static Ref parse(String text) {
    int sharp = text.lastIndexOf('#');
    boolean hasSymbol = text.startsWith(".java#", sharp - 5) && text.indexOf('/', sharp) < 0;
    return hasSymbol
        ? new Ref(text.substring(0, sharp), text.substring(sharp + 1))
        : new Ref(text, null);
  }

  @Override
  public String toString() {
    return symbol == null ? path : path + "#" + symbol;
  }
}
