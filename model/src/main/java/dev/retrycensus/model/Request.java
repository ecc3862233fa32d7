package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Set;

/**
 * The identity of an operation. Two attempts belong to the same one only if all four parts are
 * equal.
 *
 * @param method the HTTP method, which is case-sensitive
 * @param target where it is sent
 * @param payload the body, or a digest of it
 * @param key the idempotency key, if it has one
 */
public record Request(String method, String target, String payload, Optional<String> key) {
  private static final Set<String> IDEMPOTENT_METHODS =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");

  public Request {
    requireNonNull(method, "method");
    requireNonNull(target, "target");
    requireNonNull(payload, "payload");
    requireNonNull(key, "key");
  }

  /** Returns a request with no idempotency key. */
  public static Request of(String method, String target, String payload) {
    return new Request(method, target, payload, Optional.empty());
  }

  /** Returns this request with an idempotency key. */
  public Request withKey(String idempotencyKey) {
    return new Request(method, target, payload, Optional.of(idempotencyKey));
  }

  /** Returns whether RFC 9110 section 9.2.2 defines the method as idempotent. */
  public boolean hasIdempotentMethod() {
    return IDEMPOTENT_METHODS.contains(method);
  }
}
