package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.java.flow.Variable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run is given to find out what becomes of a Retry-After.
 *
 * @param name the header that the site reads
 * @param header its value; null if the reply has none
 * @param carriers the fields that the value may pass through
 * @param handedOver for a run that starts after the read, what that left in those fields; else null
 */
record Probing(
    String name,
    @Nullable String header,
    Set<Variable> carriers,
    @Nullable Map<Variable, Value> handedOver) {
  Probing with(@Nullable String other) {
    return new Probing(name, other, carriers, handedOver);
  }

  Probing after(Map<Variable, Value> kept) {
    return new Probing(name, header, carriers, kept);
  }
}
