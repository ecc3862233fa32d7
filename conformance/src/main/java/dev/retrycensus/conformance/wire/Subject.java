package dev.retrycensus.conformance.wire;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** A client under test, as a command or as Java code. */
interface Subject {
  /** Starts one call in the background. */
  Call start(Scenario scenario, URI url, URI warmup, Optional<String> key) throws IOException;

  /** Returns whether it calls the warm-up URL. */
  boolean warmsUp();

  /** A call in progress. Closing it ends it. */
  interface Call extends AutoCloseable {
    /** Returns whether it has ended by itself within this time. */
    boolean await(Duration patience) throws InterruptedException;

    /**
     * Returns how it has ended so far.
     *
     * @param unanswered whether the server left its last request with no answer
     */
    Ending ending(boolean unanswered) throws InterruptedException;

    @Override
    void close();
  }
}
