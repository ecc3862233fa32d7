package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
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

  /** The member that holds a site or, for a site in a config file, the file. */
  public static Ref to(SiteId id) {
    return new Ref(id.path(), id.path().endsWith(".java") ? id.symbol() : null);
  }

  /** The same code, cited here. */
  public Witness cite(Witness witness) {
    return new Witness(toString(), witness.code(), witness.count());
  }

  @Override
  public String toString() {
    return symbol == null ? path : path + "#" + symbol;
  }
}
