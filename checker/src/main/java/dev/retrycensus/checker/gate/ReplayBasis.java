package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.Optional;

/** Internal: when an entry must say why a repeat does no harm, and what the code says of that. */
public final class ReplayBasis {
  /** The options that give a basis, with the blanks that {@link #BLANKS} names. */
  public static final List<String> OPTIONS = List.of("--replay", "BASIS", "--witness", "LINE");

  public static final String BLANKS =
      "BASIS is why a repeat does no harm: read-only, idempotent, idempotency-key, not-dispatched, readback or caller,"
          + " and the LINE after it is where the code shows that: 22, Other.java:22 or site";

  static final String MISSING =
      "the retry has the caution unsafe-replay, so the entry needs \"replay\"; if a repeat can do harm, repair it or use kind accepted-risk";

  private ReplayBasis() {}

  public static boolean isNeeded(Behaviour behaviour) {
    return behaviour.cautions().stream()
        .anyMatch(caution -> caution.kind() == Caution.Kind.UNSAFE_REPLAY);
  }

  /** A waiver of the caution stands in for a basis, as after an upgrade. */
  public static boolean isLacked(Entry entry, Site site, Survey survey) {
    return entry.kind().isRetry()
        && entry.replay() == null
        && entry.waivers().stream()
            .noneMatch(waiver -> waiver.limit().equals(Caution.Kind.UNSAFE_REPLAY.label()))
        && isNeeded(survey.behaviour(site));
  }

  public static Optional<String> problem(Entry entry, Site site, Survey survey) {
    return Optional.of(MISSING).filter(any -> isLacked(entry, site, survey));
  }

  /** The basis that follows from the request which an attempt sends, if its call can be cited. */
  public static Optional<Replay> shown(Site site, Survey survey) {
    return Layers.mayBeLayer(site) && !isNeeded(survey.behaviour(site))
        ? survey
            .analysis()
            .nesting(Constructs.of(site))
            .harmless()
            .filter(replay -> holds(replay, survey))
        : Optional.empty();
  }

  /** The request is business code, and may change as long as it shows the same basis. */
  static Entry recited(Entry entry, Site site, Survey survey) {
    Replay old = entry.replay();
    return old == null || holds(old, survey)
        ? entry
        : shown(site, survey)
            .filter(now -> now.basis() == old.basis())
            .map(now -> entry.toBuilder().replay(now).build())
            .orElse(entry);
  }

  private static boolean holds(Replay replay, Survey survey) {
    return replay.witnesses().stream().allMatch(survey.witnesses()::holds);
  }
}
