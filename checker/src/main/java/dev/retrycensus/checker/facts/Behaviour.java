package dev.retrycensus.checker.facts;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a site does, and what is wrong with it.
 *
 * @param schedule empty for a use of Retry-After
 */
public record Behaviour(Optional<Schedule> schedule, List<Caution> cautions) {
  public static final Behaviour NONE = new Behaviour(Optional.empty(), List.of());

  public Behaviour {
    cautions = cautions.stream().distinct().sorted(Comparator.comparing(Caution::kind)).toList();
  }

  public static Behaviour unknown(String reason) {
    return new Behaviour(Optional.of(Schedule.unknown(reason)), List.of());
  }
}
