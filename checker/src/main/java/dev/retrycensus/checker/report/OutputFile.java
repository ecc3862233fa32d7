package dev.retrycensus.checker.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.NoVerdictException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Internal: a file that a front end was asked to put a report in. */
public final class OutputFile {
  private OutputFile() {}

  /** Makes the folders that it needs, and never writes over the registry. */
  public static void write(Path file, String content, Path registry) {
    try {
      if (Files.exists(file) && Files.exists(registry) && Files.isSameFile(file, registry)) {
        throw new NoVerdictException(
            file + ": is the registry; choose another file for the report");
      }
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
