package dev.retrycensus.checker.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A regular file below the root.
 *
 * @param path relative to the root, with {@code /}
 */
public record SourceFile(String path, Path location, long size, Language language, Role role) {

  /** Why a file is, or is not, part of the census. */
  public enum Role {
    PRODUCTION,
    TEST,
    BUILD_OUTPUT,
    /** Java code of {@code scope.sources}. It is followed, and has no sites. */
    DEPENDENCY,
    /** Production code that {@code scope.exclude} leaves out. */
    EXCLUDED
  }

  /** Reads the file anew. */
  public SourceText read() {
    if (size > Limits.FILE_MEGABYTES * 1024L * 1024) {
      throw SourceException.pastLimit(path, "larger than " + Limits.FILE_MEGABYTES + " MB");
    }
    try {
      return SourceText.of(
          Dependencies.isInJar(this) ? Dependencies.read(this) : Files.readAllBytes(location));
    } catch (IOException e) {
      throw SourceException.unreadable(path, e);
    }
  }

  SourceFile withRole(Role newRole) {
    return new SourceFile(path, location, size, language, newRole);
  }
}
