package dev.retrycensus.checker.report;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Internal: a check's report, and the file that it goes to. */
public record Output(Format format, Path file) {

  /**
   * Reads FORMAT=FILE as a user gave it.
   *
   * @throws IllegalArgumentException with a message for that user
   */
  public static Output parse(String formatAndFile) {
    int equals = formatAndFile.indexOf('=');
    if (equals < 0) {
      throw new IllegalArgumentException("expected FORMAT=FILE, such as sarif=census.sarif");
    }
    String format = formatAndFile.substring(0, equals);
    String file = formatAndFile.substring(equals + 1);
    Format found = Labelled.find(Format.class, format.toLowerCase(Locale.ROOT)).orElse(null);
    if (found == null) {
      String known = String.join(", ", Labelled.labels(Format.class));
      throw new IllegalArgumentException("no format is called '" + format + "'; use " + known);
    }
    if (file.isEmpty()) {
      throw new IllegalArgumentException("the " + found + " report needs a file");
    }
    return new Output(found, Path.of(file));
  }

  /** Writes none of them if two name the same file, or one names a file that must stay. */
  public static void writeAll(List<Output> outputs, Verdict verdict, Path root, Path registry)
      throws IOException {
    Set<Path> files = new HashSet<>();
    for (Output output : outputs) {
      OutputFile.requireReplaceable(output.file(), registry);
      if (!files.add(output.file().normalize())) {
        throw new NoVerdictException(output.file() + ": is named for two reports");
      }
    }
    for (Output output : outputs) {
      StringWriter report = new StringWriter();
      output.format().write(verdict, root, report);
      OutputFile.write(output.file(), report.toString(), registry);
    }
  }
}
