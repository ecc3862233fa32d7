package dev.retrycensus.checker.oracle;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * The remote side, which programs call and the analysed tree does not hold. Each call is one
 * attempt. It fails until the run counts as endless, and the success then lets the program end.
 */
public final class Gateway {
  /** The message of each failure, and of the exception with which a program gives up. */
  static final String FAILURE = "unavailable";

  private Gateway() {}

  public static boolean upload() {
    return VirtualTime.current().attempt() > Recording.MOST_ATTEMPTS;
  }

  public static int post() {
    return upload() ? 200 : 503;
  }

  public static void publish() {
    if (!upload()) {
      throw new IllegalStateException(FAILURE);
    }
  }

  public static String download() throws IOException {
    if (!upload()) {
      throw new IOException(FAILURE);
    }
    return "done";
  }

  public static CompletableFuture<String> publishAsync() {
    return upload()
        ? CompletableFuture.completedFuture("done")
        : CompletableFuture.failedFuture(new IOException(FAILURE));
  }
}
