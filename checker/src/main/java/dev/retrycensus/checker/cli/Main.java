package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;

/** The command line's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Terminal terminal =
        new Terminal(
            System.in,
            new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
            new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Path.of("").toAbsolutePath(),
            System.getenv(),
            Clock.systemUTC(),
            false);
    System.exit(run(arguments, terminal));
  }

  static int run(String[] arguments, Terminal terminal) {
    try {
      return Commands.forArguments(arguments, terminal)
          .setOut(terminal.out())
          .setErr(terminal.err())
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExitCodeExceptionMapper(failure -> ExitCode.NO_VERDICT)
          .execute(arguments);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }
}
