package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Internal: what the code shows of one retry's place among others, and of its timeouts.
 *
 * @param around the retries whose operations run it
 * @param reaches the retries that its operation may run; null if some of that code is out of sight
 * @param endings the lineage of each exception with which it gives up, or no name where it throws
 *     none
 * @param caught the lineage of each type that it catches; that of a library's type may end early
 * @param cautions what is wrong with repeating its operation
 * @param harmless why repeating it does no harm, where its request shows that
 */
public record Nesting(
    List<Around> around,
    @Nullable Set<Construct> reaches,
    Set<List<String>> endings,
    Set<List<String>> caught,
    Limits limits,
    List<Caution> cautions,
    Optional<Replay> harmless) {
  public static final Nesting UNSEEN =
      new Nesting(
          List.of(),
          null,
          Set.of(),
          Set.of(),
          new Limits(List.of(), List.of(), null, Figure.UNKNOWN),
          List.of(),
          Optional.empty());

  public record Around(Construct retry, Way way) {}

  /** How a failure gets to the retry around, from the surest way to the least sure. */
  public enum Way {
    DIRECT,
    /** It may have another type when it gets there. */
    WRAPPED,
    /** Through a call that may run another implementation. */
    POSSIBLE;

    public Way or(Way other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /**
   * The times that were found.
   *
   * @param ofAttempt the timeouts on one attempt, and {@code ofAll} those around them all
   * @param isTimed whether those of an attempt cover all of it; null if that cannot be told
   * @param windowMs the time after which the retry itself starts no attempt, though it ends none
   */
  public record Limits(
      List<Figure> ofAttempt, List<Figure> ofAll, @Nullable Boolean isTimed, Figure windowMs) {}
}
