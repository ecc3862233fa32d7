package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the searches and runs of one site found.
 *
 * @param story is only worked out for a reviewer
 */
record Findings(Evidence evidence, Optional<Schedule> schedule, Supplier<Story> story) {

  static Findings nothing(Optional<Schedule> schedule, String why) {
    return new Findings(
        Evidence.NONE, schedule, () -> new Story(new Suggestion(null, why), List.of()));
  }

  Behaviour behaviour() {
    return new Behaviour(schedule, evidence.cautions());
  }
}
