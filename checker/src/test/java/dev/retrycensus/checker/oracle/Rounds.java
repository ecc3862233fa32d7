package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static dev.retrycensus.checker.oracle.JavaText.lines;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Joins a counter, a limit and a delay, in the repetition itself or in a backoff object. */
final class Rounds {
  private enum Keeper {
    REPETITION,
    INNER_BACKOFF,
    CALLERS_BACKOFF
  }

  private final Draft draft;
  private final Choices choices;
  private final Names names;

  Rounds(Draft draft, Names names) {
    this.draft = draft;
    this.choices = draft.choices();
    this.names = names;
  }

  Round draw(Values values) {
    return switch (choices.pick(
        Keeper.REPETITION, Keeper.REPETITION, Keeper.REPETITION, Keeper.INNER_BACKOFF)) {
      case REPETITION -> bare(values);
      case INNER_BACKOFF -> innerBackoff(values.host());
      case CALLERS_BACKOFF -> callersBackoff(values);
    };
  }

  /**
   * Only a count lets an {@code int} wrap, and only an endless run a {@code long}. Otherwise a wait
   * that has wrapped to zero would never reach its deadline, or a unit's conversion would saturate.
   */
  private Round bare(Values values) {
    Limit.Ending ending = Limit.draw(choices);
    boolean isInt = ending.isCount() && (ending == Limit.Ending.HIGH_COUNT || choices.oneIn(3));
    Scale scale = new Scale(isInt ? "int" : "long", !ending.isEndless() && choices.oneIn(4));
    List<Variable> state = new ArrayList<>();
    Counter counter = Counter.draw(draft, state);
    Limit limit = new Limits(draft, values, names, state).write(ending, counter, scale);
    Delays delays = new Delays(draft, values, names, scale, state);
    String delay = ending.walksDelays() ? delays.next(ending) : delays.draw(counter);
    return new Round(scale, state, limit, lines(delay, counter.aside()), counter.step());
  }

  private Round innerBackoff(Host sender) {
    Round round = bare(new Values(draft, sender, Optional.empty()));
    String constructor = block("Backoff()", Variable.assignments(round.state()));
    sender.add(block("private class Backoff", members(round, constructor)));
    return through(round, "new Backoff()");
  }

  private Round callersBackoff(Values values) {
    Host backoff = new Host(draft, "Backoff");
    Round round = bare(new Values(draft, backoff, Optional.empty()));
    backoff.add(
        members(
            round, block("Backoff begin()", Variable.assignments(round.state()), "return this;")));
    backoff.finish();
    for (String caller : draft.callers()) {
      draft.add(
          caller,
          block(
              "static Backoff policy()", backoff.construction(caller, "policy"), "return policy;"));
    }
    String policy =
        values.given(new Parameter("Backoff", "policy", caller -> caller + ".policy()"));
    return through(round, policy + ".begin()");
  }

  private static String members(Round round, String initializer) {
    return String.join(
        "\n\n",
        Variable.fields(round.state()),
        initializer,
        block("boolean isExhausted()", "return " + round.limit().givesUp() + ";"),
        block(
            round.scale().type() + " nextDelay()",
            round.delay(),
            round.step() + ";",
            "return delay;"));
  }

  private static Round through(Round round, String backoff) {
    return new Round(
        round.scale(),
        List.of(new Variable("Backoff", "backoff", backoff)),
        new Limit("!backoff.isExhausted()", "backoff.isExhausted()"),
        round.scale().type() + " delay = backoff.nextDelay();",
        "");
  }
}
