package dev.retrycensus.checker.java.flow;

import dev.retrycensus.checker.java.index.Member;
import org.jspecify.annotations.Nullable;

/**
 * The way from a site to a piece of code.
 *
 * @param hops the number of calls that were followed back to a caller
 * @param byNameAlone whether only a name ties some step of it to the site
 * @param caller the member that it leads through, where others call the same code
 */
public record Route(int hops, boolean byNameAlone, @Nullable String caller) {
  public static final Route HERE = new Route(0, false, null);

  public static final int MAX_HOPS = 2;
  private static final int MAX_FORK = 5;
  public static final String DOUBT = " [matched by name alone]";

  /** On to one of the calls that were found. */
  public Route through(Callers.Call call, Callers among) {
    Member member = Member.of(call.node());
    boolean only =
        among.complete()
            && among.calls().stream().allMatch(other -> Member.of(other.node()).equals(member));
    // Beyond a method with many callers, a second hop would bring in half of the tree.
    int next = among.calls().size() > MAX_FORK ? MAX_HOPS : hops + 1;
    return new Route(next, byNameAlone || call.byNameAlone(), only ? caller : member.symbol());
  }

  /** For what is to be offered after everything else of its kind. */
  public Route last() {
    return new Route(MAX_HOPS + 1, byNameAlone, caller);
  }

  public Route byName() {
    return new Route(hops, true, caller);
  }

  public boolean goesOn() {
    return hops < MAX_HOPS;
  }
}
