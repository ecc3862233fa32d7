package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;

/** One run of the command line in this process, on 1 June 2030. */
public record Run(int exit, String out, String err) {
  public static final Path PROJECT_ROOT = Path.of(System.getProperty("project.root", ".."));

  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2030-06-01T12:00:00Z"), ZoneOffset.UTC);

  public static Run in(Path directory, String... arguments) {
    return withInput("", directory, arguments);
  }

  public static Run withInput(String input, Path directory, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            directory.toAbsolutePath(),
            Map.of(),
            CLOCK,
            false);
    int exit = Main.run(arguments, terminal);
    return new Run(exit, out.toString(), err.toString());
  }
}
