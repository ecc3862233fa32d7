package dev.retrycensus.checker.html;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The page's answer for one site. Sites are listed in this order, open questions first. */
enum Standing implements Labelled {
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

  /** An entry with a finding proves nothing, whatever it claims. */
  static Standing of(@Nullable Entry entry, boolean hasFinding) {
    if (hasFinding) {
      return FAILING;
    }
    if (entry == null) {
      return UNCLASSIFIED;
    }
    return switch (entry.kind()) {
      case BACKLOG -> BACKLOG;
      case ACCEPTED_RISK -> ACCEPTED_RISK;
      case NOT_A_RETRY -> NOT_A_RETRY;
      case RETRY_GROWTH, RETRY_AFTER, RETRY_LOOP -> by(entry.bounds());
    };
  }

  private static Standing by(List<Bound> bounds) {
    if (bounds.isEmpty()) {
      return NO_WAIT;
    }
    List<Bound> own = bounds.stream().filter(bound -> bound.carrier() != Carrier.CALLER).toList();
    if (own.isEmpty()) {
      return CALLERS;
    }
    return own.stream().anyMatch(bound -> bound.when() == null) ? BOUNDED : CONDITIONAL;
  }

  String title() {
    return title;
  }

  boolean isReviewed() {
    return this != FAILING && this != UNCLASSIFIED && this != BACKLOG;
  }
}
