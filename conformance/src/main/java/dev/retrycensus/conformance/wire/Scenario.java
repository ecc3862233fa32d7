package dev.retrycensus.conformance.wire;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One script for the server, and the rule that judges what the client makes of it.
 *
 * @param script the reply to the first request, given the time; later ones get 200
 * @param extraPatience how long the script itself may keep a client quiet, on top of the cut-off
 * @param obstacle why it cannot be played with these settings
 */
record Scenario(
    String name,
    String description,
    Rule rule,
    Function<Instant, Reply> script,
    Set<Trait> traits,
    Duration extraPatience,
    Optional<String> obstacle) {

  enum Trait {
    /** Every request gets the script's reply, not only the first. */
    ALWAYS,
    /** The warm-up's connection is left open. */
    REUSED,
    /** The client is given an idempotency key. */
    KEYED,
    /** The advice is in one of the two obsolete date forms. */
    OBSOLETE_DATE,
    /** RFC 9110 9.2.2 speaks against a replay. */
    UNANSWERED_POST,
    /** It checks the set-up, and earns the client nothing. */
    CONTROL,
    /** The client is not run. */
    NO_CLIENT
  }

  static Scenario of(String name, String description, Rule rule, Function<Instant, Reply> script) {
    return new Scenario(name, description, rule, script, Set.of(), Duration.ZERO, Optional.empty());
  }

  Scenario with(Trait... more) {
    Set<Trait> all = new HashSet<>(traits);
    all.addAll(List.of(more));
    return new Scenario(name, description, rule, script, all, extraPatience, obstacle);
  }

  Scenario lasting(Duration extra) {
    return new Scenario(name, description, rule, script, traits, extra, obstacle);
  }

  /** Of several obstacles, the first is kept. */
  Scenario skippedIf(boolean condition, String reason) {
    return condition && obstacle.isEmpty()
        ? new Scenario(name, description, rule, script, traits, extraPatience, Optional.of(reason))
        : this;
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Returns the reply to a request that follows this many earlier ones. */
  Reply reply(int earlier, Instant now) {
    return earlier == 0 || is(Trait.ALWAYS) ? script.apply(now) : Reply.Answer.of(200, now);
  }
}
