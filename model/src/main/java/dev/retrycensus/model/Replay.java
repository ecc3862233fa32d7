package dev.retrycensus.model;

/**
 * Whether sending a request again is safe, by the evidence about the earlier attempt. Whether it is
 * permitted is a separate question, which {@link Grant} answers. Neither promises exactly-once
 * delivery.
 */
public enum Replay {
  /** Nothing was sent, or an idempotency mechanism makes a repeat harmless. */
  SAFE,
  /** The receiver has the body: find out what took effect. */
  RECONCILE,
  /** Nobody knows whether the request arrived: find out, and do not replay it automatically. */
  INVESTIGATE,
  /** A repeat would be safe, but this is none: the method, target, payload or key differs. */
  IDENTITY_CHANGED;

  /** What is established about the receiver's handling of idempotency keys. */
  public enum Receiver {
    /** It is known to apply a request once per key. */
    HONOURS_KEY,
    /** Nothing is established, so a key protects nothing. */
    UNVERIFIED
  }

  /** Decides whether {@code next} may follow {@code earlier}, which failed. */
  public static Replay decide(Request earlier, Evidence evidence, Request next, Receiver receiver) {
    boolean keyed =
        receiver == Receiver.HONOURS_KEY && earlier.key().filter(key -> !key.isBlank()).isPresent();
    boolean mechanism = keyed || earlier.hasIdempotentMethod();
    Replay repeat = next.equals(earlier) ? SAFE : IDENTITY_CHANGED;
    return switch (evidence) {
      case NOT_DISPATCHED -> repeat;
      case RECEIVED -> mechanism ? repeat : RECONCILE;
      case NOT_OBSERVED, UNKNOWN -> mechanism ? repeat : INVESTIGATE;
    };
  }
}
