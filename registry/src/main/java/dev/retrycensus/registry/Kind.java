package dev.retrycensus.registry;

/** What a reviewer found a site to be. */
public enum Kind implements Labelled {
  RETRY_GROWTH,
  RETRY_AFTER,
  RETRY_LOOP,
  NOT_A_RETRY,
  /** A site with no truthful bound, for now or on purpose. */
  ACCEPTED_RISK,
  /** A site that was there on adoption and that nobody has reviewed. */
  BACKLOG;

  /** The kind that states the bounds of a site in this family. */
  public static Kind forRetryIn(Family family) {
    return switch (family) {
      case GROWTH, POLICY -> RETRY_GROWTH;
      case RETRY_AFTER -> RETRY_AFTER;
      case RETRY_LOOP -> RETRY_LOOP;
    };
  }

  public boolean fits(Family family) {
    return this == NOT_A_RETRY
        || this == ACCEPTED_RISK
        || this == BACKLOG
        || this == forRetryIn(family);
  }

  /** Whether the entry says that the site is a retry with a bound. */
  public boolean isRetry() {
    return this == RETRY_GROWTH || this == RETRY_AFTER || this == RETRY_LOOP;
  }
}
