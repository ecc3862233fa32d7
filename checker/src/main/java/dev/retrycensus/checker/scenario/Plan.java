package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Span;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one run is to go.
 *
 * @param choices the option to take where the code does not decide; 0 if there is none
 * @param forced tests that go this way whatever the code says
 * @param probing null unless the run follows a Retry-After
 * @param status the HTTP status that each attempt is answered with
 */
record Plan(
    Picks picks,
    Map<Instruction, Integer> choices,
    Map<Span, Boolean> forced,
    Set<Option> options,
    @Nullable Probing probing,
    int status) {

  static final int NO_STATUS = 0;

  enum Option {
    /** Stop after three rounds. */
    SHORT,
    /** Each random draw gives its least value, and not its largest. */
    LOW_DRAWS,
    /** The first wait is interrupted. */
    INTERRUPT,
    /** A setting that leads away from the site is taken to lead there. */
    STEER,
    /** Any call may fail, even one that only seems to look at something. */
    ANY_CALL_FAILS,
    /** No call throws, so that only an answer can be a failure. */
    NOTHING_THROWS,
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
    /** A cap whose value is not known holds nothing down. */
    NO_OPEN_CAPS,
    /**
     * The code that a failure or an answer is put to is followed, though no figure depends on it.
     */
    FOLLOW_FAILURE_TESTS,
    /** Each attempt takes some time. */
    SLOW_ATTEMPTS
  }

  static Plan of(Picks picks) {
    return new Plan(picks, Map.of(), Map.of(), Set.of(), null, NO_STATUS);
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  Plan with(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new Plan(picks, choices, forced, more, probing, status);
  }

  Plan without(Option option) {
    Set<Option> fewer = EnumSet.of(option);
    fewer.addAll(options);
    fewer.remove(option);
    return new Plan(picks, choices, forced, fewer, probing, status);
  }

  Plan taking(Trace.Choice choice, int option) {
    Map<Instruction, Integer> all = new HashMap<>(choices);
    all.put(choice.at(), option);
    all.remove(choice.at(), 0);
    return new Plan(picks, all, forced, options, probing, status);
  }

  /** The same case and options, with the likeliest option at each choice. */
  Plan afresh() {
    return new Plan(picks, Map.of(), forced, options, probing, status);
  }

  Plan forcing(Map<Span, Boolean> tests) {
    return new Plan(picks, choices, tests, options, probing, status);
  }

  Plan trying(Probing other) {
    return new Plan(picks, choices, forced, options, other, status);
  }

  Plan answering(int other) {
    return new Plan(picks, choices, forced, options, probing, other);
  }
}
