package dev.retrycensus.registry;

import java.util.List;

/** Why repeating a loop's operation does no harm, and the evidence for it. */
public record Replay(Basis basis, List<Witness> witnesses) {
  public Replay {
    witnesses = List.copyOf(witnesses);
  }

  public enum Basis implements Labelled {
    READ_ONLY,
    IDEMPOTENT,
    IDEMPOTENCY_KEY,
    NOT_DISPATCHED,
    READBACK,
    /** The loop is reusable, and its callers decide. */
    CALLER
  }
}
