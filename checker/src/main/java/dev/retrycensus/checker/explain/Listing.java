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
    CALLS(does -> does.layering().orAtLeast(does.layering().calls(), Layering.CALLS)),
    ELAPSED(does -> does.layering().orAtLeast(does.layering().elapsedMs(), Layering.ELAPSED)),
    /** Busy or endless first, then by the calls, the time and the cautions. */
    RISK(does -> Figure.UNKNOWN);

    @SuppressWarnings("ImmutableEnumChecker") // An accessor holds no state.
    private final Function<Behaviour, Figure> figure;

    Order(Function<Behaviour, Figure> figure) {
      this.figure = figure;
    }

    /** Sites with no limit first, then the largest figures, and unknown ones last. */
    public Comparator<Listing> worstFirst() {
      return this == RISK
          ? Comparator.comparing(
              row -> row.risk().orElse(null), Comparator.nullsLast(Risk.WORST_FIRST))
          : Comparator.comparing(Listing::behaviour, ofBehaviour());
    }

    /** Internal: the same order, for what sites do. */
    public Comparator<Behaviour> ofBehaviour() {
      return Comparator.comparing(figure).reversed();
    }

    private static Function<Behaviour, Figure> ofSchedule(Function<Schedule, Figure> figure) {
      return does -> does.schedule().map(figure).orElse(Figure.UNKNOWN);
    }
  }
}
