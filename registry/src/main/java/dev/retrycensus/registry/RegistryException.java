package dev.retrycensus.registry;

import java.nio.file.Path;

/** The registry cannot be read or written. The message names the place and the cause. */
public final class RegistryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RegistryException(Path file, String cause) {
    super(file + ": " + cause);
  }

  RegistryException(Path file, String cause, Throwable underlying) {
    super(file + ": " + cause, underlying);
  }

  RegistryException(Path file, Problem problem) {
    super(file + ":" + problem.line() + ":" + problem.column() + ": " + problem.message());
  }
}
