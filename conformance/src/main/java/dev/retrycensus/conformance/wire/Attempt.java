package dev.retrycensus.conformance.wire;

import dev.retrycensus.model.Request;
import dev.retrycensus.model.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The server's record of one request that it read in full. Times count from the server's start.
 *
 * @param at taken after the request was read and before the reply was sent, so that a wait measured
 *     from one attempt to the next is never shorter than the client's
 * @param wall the wall clock at that moment
 * @param reused whether its connection had carried a request before
 * @param request with the body's SHA-256 as its payload
 * @param over when a trickle reached its last byte, or the client walked away from a silence
 */
record Attempt(
    Duration at,
    Instant wall,
    boolean reused,
    Request request,
    long bodyBytes,
    Reply reply,
    Optional<Duration> over) {

  Attempt overAt(Duration time) {
    return new Attempt(at, wall, reused, request, bodyBytes, reply, Optional.of(time));
  }

  boolean unanswered() {
    return reply instanceof Reply.Close || reply instanceof Reply.Silence;
  }

  /** Returns the model's reading of the reply. */
  RetryAfter advice() {
    return RetryAfter.read(fields(), wall);
  }

  Map<String, List<String>> fields() {
    return reply instanceof Reply.Answer answer ? answer.fields() : Map.of();
  }
}
