package dev.retrycensus.checker.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.source.Language;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Internal: a file that a front end was asked to put a report in. */
public final class OutputFile {
  private OutputFile() {}

  /** Refuses the registry, and an existing file of source code, settings or build instructions. */
  public static void requireReplaceable(Path file, Path registry) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    try {
      if (Files.exists(registry) && Files.isSameFile(file, registry)) {
        throw new NoVerdictException(
            file + ": is the registry; choose another file for the report");
      }
      if (isSource(file) || (Files.isSymbolicLink(file) && isSource(file.toRealPath()))) {
        throw new NoVerdictException(
            file + ": is a source file; choose another file for the report");
      }
    } catch (IOException e) {
      throw new NoVerdictException(file + ": cannot be written: " + reason(e), e);
    }
  }

  private static boolean isSource(Path file) {
    String name = String.valueOf(file.getFileName());
    return Language.of(name) != Language.OTHER || name.matches("pom\\.xml|.*\\.(gradle|kts)");
  }

  /** Makes the folders that it needs, and never writes over the registry or a source file. */
  public static void write(Path file, String content, Path registry) {
    requireReplaceable(file, registry);
    try {
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, content.getBytes(UTF_8));
    } catch (IOException e) {
      throw new NoVerdictException(file + ": cannot be written: " + reason(e), e);
    }
  }

  private static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileSystemException system) {
      String reason = system.getReason();
      return reason == null ? system.getFile() + " cannot be created" : reason;
    }
    return String.valueOf(failure.getMessage());
  }
}
