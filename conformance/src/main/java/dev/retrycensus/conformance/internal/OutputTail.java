package dev.retrycensus.conformance.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;

/** Reads a stream to its end, so that the writer never blocks, and keeps the last of it. */
public final class OutputTail {
  private static final int KEPT_CHARACTERS = 2_000;
  private static final int PATIENCE_MILLIS = 500;

  private final StringBuilder tail = new StringBuilder();
  private final Thread reader;

  private OutputTail(InputStream stream) {
    reader = new Thread(() -> drain(stream), "output tail");
    reader.setDaemon(true);
  }

  /** Starts reading in the background. */
  public static OutputTail of(InputStream stream) {
    OutputTail output = new OutputTail(stream);
    output.reader.start();
    return output;
  }

  /** Waits briefly for the stream to end, and returns the last of what was read. */
  public String text() {
    try {
      reader.join(PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (tail) {
      return tail.toString();
    }
  }

  private void drain(InputStream stream) {
    char[] buffer = new char[8192];
    try (Reader text = new InputStreamReader(stream, UTF_8)) {
      for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
        synchronized (tail) {
          tail.append(buffer, 0, count).delete(0, Math.max(0, tail.length() - KEPT_CHARACTERS));
        }
      }
    } catch (IOException closed) {
      // The process was ended in mid-read; what came before is kept.
    }
  }
}
