package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.java.detect.retryafter.PresenceTest;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import java.util.List;
import java.util.Optional;

/** Whether an entry that is complete in itself is the right one for its site. */
public final class EntryRules {

  private EntryRules() {}

  /** Why the entry does not fit, if it does not. */
  public static Optional<String> problem(Entry entry, Site site, Workspace workspace) {
    if (!entry.kind().fits(site.family())) {
      return Optional.of(
          "kind "
              + entry.kind().label()
              + " does not fit a "
              + site.family().label()
              + " site; use "
              + Kind.forRetryIn(site.family()).label()
              + ", not-a-retry or accepted-risk");
    }
    if (entry.kind() != Kind.RETRY_AFTER) {
      return Optional.empty();
    }
    if (entry.bounds().isEmpty() && needsBounds(site, workspace)) {
      return Optional.of(
          "a read of Retry-After needs \"lifetime\", \"bounds\" and \"accepts\";"
              + " if the value never becomes a wait, use kind not-a-retry");
    }
    return isWrite(site) && entry.witnesses().isEmpty()
        ? Optional.of("a write of Retry-After needs \"witnesses\"")
        : Optional.empty();
  }

  /** False for a write of Retry-After and for a mere test of its presence. */
  public static boolean needsBounds(Site site, Workspace workspace) {
    return site.family() != Family.RETRY_AFTER
        || (!isWrite(site) && !PresenceTest.isAllOf(Constructs.of(site), workspace));
  }

  /** An entry does not record its site's family, but its code shows a loop. */
  public static boolean startsALoop(String code) {
    return Code.tokens(code).stream().limit(1).anyMatch(List.of("for", "while", "do")::contains);
  }

  private static boolean isWrite(Site site) {
    return site.form().equals("write");
  }
}
