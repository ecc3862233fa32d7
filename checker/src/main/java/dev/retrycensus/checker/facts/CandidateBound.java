package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Code that may bound a site. It resolves; whether it is the bound is for a reviewer to say.
 *
 * @param reason one line on why it is offered
 * @param when the condition under which it holds, if the code shows one
 * @param citations the code that makes the bound
 * @param limits the code that gives the bound its size
 * @param constants the declarations of the constants that the code names
 * @param byNameAlone it stands in a caller that only the name of a method ties to the site
 */
public record CandidateBound(
    Carrier carrier,
    String reason,
    @Nullable String when,
    List<Citation> citations,
    List<String> limits,
    List<Constant> constants,
    boolean byNameAlone) {

  /**
   * A constant to pin.
   *
   * @param value what it works out to; its initializer as written, where that cannot be done
   */
  public record Constant(String name, String value, Citation declaration) {}

  public CandidateBound {
    citations = List.copyOf(citations);
    limits = List.copyOf(limits);
    constants = List.copyOf(constants);
  }

  public boolean citesTheSameAs(CandidateBound other) {
    return carrier == other.carrier
        && citations.get(0).witness().equals(other.citations.get(0).witness());
  }

  /** As an entry states it: the code, then the constants' declarations. */
  public Bound toBound() {
    Stream<Citation> all =
        Stream.concat(citations.stream(), constants.stream().map(Constant::declaration));
    return new Bound(carrier, when, all.map(Citation::witness).distinct().toList());
  }
}
