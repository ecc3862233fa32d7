package dev.retrycensus.checker.oracle;

import java.util.Map;

/**
 * The names of a program's settings.
 *
 * @param replacements for the conventional names in the templates
 */
record Names(
    String limit, String base, String cap, String timeout, Map<String, String> replacements) {
  private enum Naming {
    CONVENTIONAL,
    NEUTRAL,
    MISLEADING
  }

  static Names draw(Choices choices) {
    return switch (choices.pick(Naming.CONVENTIONAL)) {
      case CONVENTIONAL ->
          new Names("maxAttempts", "baseDelay", "maxDelay", "timeoutMillis", Map.of());
      case NEUTRAL ->
          new Names(
              choices.oneOf("budget", "k"),
              choices.oneOf("quantum", "q"),
              choices.oneOf("roof", "z"),
              choices.oneOf("span", "w"),
              Map.of(
                  "attempt", choices.oneOf("n", "i"),
                  "attempts", "marks",
                  "retriesLeft", "fuel",
                  "delay", "d",
                  "backoff", "gap",
                  "Backoff", "Cadence",
                  "nextDelay", "advance",
                  "isExhausted", "isOver",
                  "deadline", "edge",
                  "send", "process"));
      case MISLEADING ->
          new Names(
              choices.oneOf("pauseMillis", "batchSize"),
              choices.oneOf("maxRetries", "timeoutSeconds"),
              choices.oneOf("minDelay", "initialDelay"),
              choices.oneOf("maxAttempts", "jitterNanos"),
              Map.of(
                  "attempt", "offset",
                  "retriesLeft", "bytesRead",
                  "delay", "delayMinutes",
                  "nextDelay", "peekDelay",
                  "isExhausted", "canRetry",
                  "begin", "describe",
                  "atMost", "atLeast",
                  "note", "reset",
                  "deadline", "createdAt",
                  "send", "lookUp"));
    };
  }

  Program applyTo(Program program) {
    return Renaming.apply(program, name -> replacements.getOrDefault(name, name));
  }
}
