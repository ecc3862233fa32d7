package dev.retrycensus.checker.facts;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a site does, and what is wrong with it.
 *
 * @param schedule empty for a use of Retry-After
 * @param advice only for a read of Retry-After
 * @param written only for a write of it
 */
public record Behaviour(
    Optional<Schedule> schedule,
    Operation operation,
    Layering layering,
    List<Caution> cautions,
    Optional<Advice> advice,
    Optional<WrittenValue> written) {

  public Behaviour {
    // Runs and the text of the code may each find one fault.
    Set<List<Object>> places = new HashSet<>();
    cautions =
        cautions.stream()
            .filter(one -> places.add(List.of(one.kind(), one.path(), one.line())))
            .sorted(Comparator.comparing(Caution::kind))
            .toList();
  }

  /** With what the retries around and inside it add. */
  public Behaviour layered(Layering layers, List<Caution> all) {
    return new Behaviour(schedule, operation, layers, all, advice, written);
  }
}
