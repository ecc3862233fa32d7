package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Internal: when an entry must say why a repeat does no harm, and what the code says of that. */
public final class ReplayBasis {

  /** Names the blank of {@link #options}. */
  public static final String BLANK =
      "BASIS is why a repeat does no harm: read-only, idempotent, idempotency-key, not-dispatched, readback or caller."
          + " The --witness after it may name another line that shows this";

  static final String MISSING =
      "the retry has the caution unsafe-replay, so the entry needs \"replay\"; if a repeat can do harm, repair it or use kind accepted-risk";

  private ReplayBasis() {}

  public static boolean isNeeded(Behaviour behaviour) {
    return cautions(behaviour).findAny().isPresent();
  }

  /** The options of {@code classify} that give a basis, and cite what is sent again. */
  public static List<String> options(Site site, Behaviour behaviour) {
    String witness =
        cautions(behaviour)
            .filter(caution -> caution.path().equals(site.path()))
            .map(caution -> String.valueOf(caution.line()))
            .findFirst()
            .orElse("site");
    return List.of("--replay", "BASIS", "--witness", witness);
  }

  private static Stream<Caution> cautions(Behaviour behaviour) {
    return behaviour.cautions().stream()
        .filter(caution -> caution.kind() == Caution.Kind.UNSAFE_REPLAY);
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
