package dev.retrycensus.conformance.wire;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The client under test. It is called from many threads at once, and interrupted at the cut-off. In
 * each scenario it is first called with a warm-up URL, and must treat that like any other.
 */
@FunctionalInterface
public interface WireClient {
  /**
   * Makes one call, with whatever retries the client makes, and reads the whole response.
   *
   * @return what to show as the client's report, such as the status
   * @throws Exception a checked exception or an {@link java.io.UncheckedIOException} means that the
   *     client gave up. Any other is a crash, unless {@link WireKit.Builder#gaveUpOn} names it
   */
  @Nullable Object call(URI url) throws Exception;
}
