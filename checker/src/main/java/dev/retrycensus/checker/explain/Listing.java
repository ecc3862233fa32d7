package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Use;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.SiteId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One line of the inventory.
 *
 * @param root the tree that the site is in, as a command run in the working directory names it
 * @param partOf the retries that a part serves
 * @param overLimits the registry's limits that it is known to exceed, less those that are waived
 */
public record Listing(
    String root,
    Site site,
    Role role,
    List<SiteId> partOf,
    List<Use> uses,
    Standing standing,
    Behaviour behaviour,
    List<String> overLimits) {
  public Listing {
    overLimits = List.copyOf(overLimits);
  }

  /** Internal: empty for a look-alike, whose figures are no waits. */
  public Optional<Risk> risk() {
    return standing == Standing.NOT_A_RETRY || role == Role.ARITHMETIC
        ? Optional.empty()
        : Optional.of(Risk.of(site, behaviour));
  }

  /** What makes one site worse than another. */
  public enum Order implements Labelled {
    LONGEST(ofSchedule(Schedule::longestWaitMs)),
    TOTAL(ofSchedule(Schedule::totalWaitMs)),
    ATTEMPTS(ofSchedule(Schedule::attempts)),
    CALLS(ofLayering(all -> all.orAtLeast(all.calls(), Layering.CALLS))),
    ELAPSED(ofLayering(all -> all.orAtLeast(all.elapsedMs(), Layering.ELAPSED))),
    /** Busy or endless first, then by the calls, the time and the cautions. */
    RISK(
        Comparator.comparing(
            row -> row.risk().orElse(null), Comparator.nullsLast(Risk.WORST_FIRST)));

    @SuppressWarnings("ImmutableEnumChecker") // A comparator holds no state.
    private final Comparator<Listing> worstFirst;

    Order(Comparator<Listing> worstFirst) {
      this.worstFirst = worstFirst;
    }

    /** Sites with no limit first, then the largest figures, and unknown ones last. */
    public Comparator<Listing> worstFirst() {
      return worstFirst;
    }

    private static Comparator<Listing> ofSchedule(Function<Schedule, Figure> figure) {
      return Comparator.comparing(
          row -> row.behaviour().schedule().map(figure).orElse(Figure.UNKNOWN),
          Comparator.reverseOrder());
    }

    private static Comparator<Listing> ofLayering(Function<Layering, Figure> figure) {
      return Comparator.comparing(
          row -> figure.apply(row.behaviour().layering()), Comparator.reverseOrder());
    }
  }
}
