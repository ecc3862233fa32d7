package dev.retrycensus.conformance.wire;

import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link WireClient} whose caller chooses the Idempotency-Key. */
@FunctionalInterface
public interface KeyedWireClient {
  /**
   * Makes one call, as {@link WireClient#call} does.
   *
   * @param key the key to send; present in the {@code postkey} scenarios only
   */
  @Nullable Object call(URI url, Optional<String> key) throws Exception;
}
