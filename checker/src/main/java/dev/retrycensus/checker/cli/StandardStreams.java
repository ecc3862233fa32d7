package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The process's own streams, and what became of the writing to them. */
final class StandardStreams {
  private static final int FILE_TYPE_BITS = 0xF000;
  private static final Set<Integer> PIPE_TYPES = Set.of(0x1000, 0xC000);

  private volatile @Nullable IOException writeFailure;

  Terminal terminal() {
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    return new Terminal(
        System.in,
        new PrintWriter(watchedOutput(), false, UTF_8),
        err,
        Path.of("").toAbsolutePath(),
        System.getenv(),
        Clock.systemUTC(),
        isTerminal(1),
        isTerminal(2) ? new ProgressLine(err, System::nanoTime) : ProgressLine.hidden());
  }

  /** Why the report is incomplete. A reader that left early, as {@code head} does, is no fault. */
  Optional<IOException> lostOutput() {
    return Optional.ofNullable(writeFailure).filter(failure -> !isClosedPipe(failure));
  }

  /** A PrintWriter keeps only the fact of a failure, and a full disk is not a closed pipe. */
  private OutputStream watchedOutput() {
    return new FilterOutputStream(new FileOutputStream(FileDescriptor.out)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          out.write(bytes, offset, length);
        } catch (IOException e) {
          writeFailure = e;
          throw e;
        }
      }
    };
  }

  private static boolean isClosedPipe(IOException failure) {
    try {
      int mode = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode");
      return PIPE_TYPES.contains(mode & FILE_TYPE_BITS);
    } catch (IOException | UnsupportedOperationException notUnix) {
      return String.valueOf(failure.getMessage()).contains("pipe");
    }
  }

  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException notLinux) {
      return hasConsole();
    }
  }

  /** Java 22 to 24 have a console even in a pipe, and a method to say so. */
  @SuppressWarnings("SystemConsoleNull") // Both cases are handled; isTerminal is not in Java 17.
  private static boolean hasConsole() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
