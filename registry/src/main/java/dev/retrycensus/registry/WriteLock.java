package dev.retrycensus.registry;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Lets one of a user's processes at a time write a given registry.
 *
 * <p>The registry cannot carry the lock, since each write replaces it, and a file beside it would
 * litter the tree. So the lock is one byte, chosen by the registry's path, of an empty file in the
 * temporary directory. The system releases it when its holder dies.
 */
final class WriteLock {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 10;

  private WriteLock() {}

  interface Work<T> {
    T run() throws IOException;
  }

  /** Synchronized, because a file lock belongs to the whole process and keeps out no thread. */
  static synchronized <T> T holding(Path realPath, Work<T> work) throws IOException {
    String user = System.getProperty("user.name", "").replaceAll("\\W", "_");
    Path lockFile = Path.of(System.getProperty("java.io.tmpdir"), "retry-census-" + user + ".lock");
    long position = Integer.toUnsignedLong(realPath.toString().hashCode()) >>> 2;
    try (FileChannel channel = FileChannel.open(lockFile, CREATE, WRITE, NOFOLLOW_LINKS)) {
      long start = System.nanoTime();
      while (channel.tryLock(position, 1, false) == null) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          throw new IOException("another retry-census has been writing it for over a minute");
        }
        pause();
      }
      return work.run();
    }
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while another retry-census was writing it");
    }
  }
}
