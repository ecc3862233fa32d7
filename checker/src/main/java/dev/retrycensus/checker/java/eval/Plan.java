package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one run is to go.
 *
 * @param choices the option to take where the code does not decide; 0 if there is none
 * @param contexts which caller, construction or profile to take, in the order in which they come up
 * @param forced conditions that have this value whatever the code says
 * @param probing null unless the run follows a Retry-After
 */
record Plan(
    Map<Node, Integer> choices,
    List<Integer> contexts,
    Map<Node, Boolean> forced,
    Set<Option> options,
    @Nullable Probing probing) {
  static final Plan FIRST = new Plan(Map.of(), List.of(), Map.of(), Set.of(), null);

  enum Option {
    /** Stop after three rounds. */
    SHORT,
    /** Each random draw gives its least value, and not its largest. */
    LOW_DRAWS,
    /** The first wait is interrupted. */
    INTERRUPT,
    /** A setting that picks a branch is taken to pick the site's. */
    STEER,
    /** A count that comes from outside starts at 1, and not at 0. */
    COUNT_FROM_ONE,
    /** Once the loop has given up, it is entered again. */
    TWICE,
    /** A number or a time that is not known gets a value to try with. */
    TRIAL_VALUES,
    /** Go through so many rounds that every cap shows, one by one, and then stop. */
    RECORD,
    /** Every second round takes the likeliest options, whatever the plan says. */
    ALTERNATE,
    /** Each attempt takes some time. */
    SLOW_ATTEMPTS,
    /** Jitter, and clamps that are not known, are left out. */
    FORECAST
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  Plan with(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new Plan(choices, contexts, forced, more, probing);
  }

  Plan without(Option option) {
    return new Plan(
        choices,
        contexts,
        forced,
        options.stream().filter(other -> other != option).collect(Collectors.toSet()),
        probing);
  }

  /** Takes these options of an earlier run, and another at one place. */
  Plan taking(List<Trace.Choice> taken, Trace.Choice changed, int option) {
    IdentityHashMap<Node, Integer> all = new IdentityHashMap<>();
    taken.forEach(choice -> all.put(choice.at(), choice.option()));
    all.put(changed.at(), option);
    return new Plan(all, contexts, forced, options, probing);
  }

  Plan in(List<Integer> others) {
    return new Plan(choices, others, forced, options, probing);
  }

  Plan forcing(Map<Node, Boolean> conditions) {
    return new Plan(choices, contexts, conditions, options, probing);
  }

  Plan trying(Probing other) {
    return new Plan(choices, contexts, forced, options, other);
  }

  int optionAt(Node choice) {
    return choices.isEmpty() ? 0 : choices.getOrDefault(choice, 0);
  }

  @Nullable Boolean forcedAt(Node condition) {
    return forced.isEmpty() ? null : forced.get(condition);
  }
}
