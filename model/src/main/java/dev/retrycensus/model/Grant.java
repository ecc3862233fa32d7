package dev.retrycensus.model;

import java.time.Duration;

/**
 * The authority to send. Evidence has no part in it: "nothing was sent" revives no grant.
 *
 * <p>A grant is a value in one process. Keep what {@link #consume()} returns, and where threads
 * share a grant, hold it in an {@link java.util.concurrent.atomic.AtomicReference}.
 */
public final class Grant {
  /** A grant for any number of sends that never expires, for callers who need no permission. */
  public static final Grant STANDING = reusable(Durations.FOREVER);

  /** Whether a grant permits a send. */
  public enum Authority {
    /** It does. */
    GRANTED,
    /** Its time is over. */
    EXPIRED,
    /** It was for one send, which has been made. Reported even if it has also expired. */
    CONSUMED
  }

  private final Duration validUntil;
  private final boolean singleUse;
  private final boolean consumed;

  private Grant(Duration validUntil, boolean singleUse, boolean consumed) {
    this.validUntil = Durations.requireNotNegative(validUntil, "validUntil");
    this.singleUse = singleUse;
    this.consumed = consumed;
  }

  /** Returns a grant for any number of sends, until this long after the operation's start. */
  public static Grant reusable(Duration validUntil) {
    return new Grant(validUntil, false, false);
  }

  /** Returns a grant for one send, until this long after the operation's start. */
  public static Grant singleUse(Duration validUntil) {
    return new Grant(validUntil, true, false);
  }

  /** Returns whether a send is permitted this long after the operation's start. */
  public Authority authorityAt(Duration sinceStart) {
    if (consumed) {
      return Authority.CONSUMED;
    }
    return Durations.exceeds(sinceStart, validUntil) ? Authority.EXPIRED : Authority.GRANTED;
  }

  /** Records a send. Call it before sending, so that a send that fails still counts. */
  public Grant consume() {
    return new Grant(validUntil, singleUse, singleUse);
  }

  @Override
  public String toString() {
    String uses = consumed ? "consumed" : singleUse ? "single-use" : "reusable";
    return "Grant[" + uses + " until " + validUntil + "]";
  }
}
