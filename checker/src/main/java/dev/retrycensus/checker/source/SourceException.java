package dev.retrycensus.checker.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A part of the tree could not be looked at, so there can be no verdict. */
public final class SourceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SourceException(String message) {
    super(message);
  }

  private SourceException(String message, Throwable cause) {
    super(message, cause);
  }

  static SourceException unreadable(String path, IOException cause) {
    return new SourceException(path + ": cannot be read: " + reason(cause), cause);
  }

  public static SourceException pastLimit(String path, String what) {
    return new SourceException(
        path + ": " + what + "; split it, or leave it out with scope.exclude in the registry");
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName());
  }
}
