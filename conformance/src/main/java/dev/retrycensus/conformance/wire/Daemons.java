package dev.retrycensus.conformance.wire;

import java.util.concurrent.ThreadFactory;

/** Threads that keep no JVM alive, since a client under test may ignore an interrupt. */
final class Daemons {
  private Daemons() {}

  static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
