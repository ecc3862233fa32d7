package dev.retrycensus.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One limit on a retry, and the evidence for it.
 *
 * @param when the setting under which the bound holds, if it does not always
 */
public record Bound(Carrier carrier, @Nullable String when, List<Witness> witnesses) {
  public Bound {
    witnesses = List.copyOf(witnesses);
  }

  public static Bound of(Carrier carrier, Witness... witnesses) {
    return new Bound(carrier, null, List.of(witnesses));
  }
}
