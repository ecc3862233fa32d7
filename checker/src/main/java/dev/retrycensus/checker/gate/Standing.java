package dev.retrycensus.checker.gate;

import dev.retrycensus.registry.Labelled;

/** Where a site stands with its registry. Open questions come first. */
public enum Standing implements Labelled {
  FAILING("Entry fails"),
  UNCLASSIFIED("Unclassified"),
  ACCEPTED_RISK("Accepted risk"),
  BACKLOG("Backlog"),
  CONDITIONAL("Bounded under a setting"),
  CALLERS("Left to callers"),
  BOUNDED("Bounded"),
  NO_WAIT("Sets no wait"),
  NOT_A_RETRY("Not a retry");

  private final String title;

  Standing(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public boolean isReviewed() {
    return this != FAILING && this != UNCLASSIFIED && this != BACKLOG;
  }
}
