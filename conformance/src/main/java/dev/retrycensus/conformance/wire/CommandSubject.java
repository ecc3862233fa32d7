package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.internal.ChildProcess;
import dev.retrycensus.conformance.internal.OutputTail;
import dev.retrycensus.conformance.wire.Ending.Kind;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A command that is run once for each call, with its placeholders filled in.
 *
 * @param gaveUpExits the exit codes that are declared to mean giving up
 */
record CommandSubject(List<String> command, Path directory, Set<Integer> gaveUpExits)
    implements Subject {
  /** Fifty bytes that need no quoting anywhere. */
  static final String BODY = "order=0001-recorded-by-the-receiver-before-a-reply";

  /** From here on, a code stands for a signal. */
  private static final int FIRST_SIGNAL_EXIT = 128;

  CommandSubject {
    command = List.copyOf(command);
    if (command.stream().noneMatch(argument -> argument.contains("{url}"))) {
      throw new IllegalArgumentException(
          "the command must hold {url}, which is replaced by the server's address");
    }
  }

  @Override
  public boolean warmsUp() {
    return command.stream().anyMatch(argument -> argument.contains("{warmup}"));
  }

  @Override
  public Call start(Scenario scenario, URI url, URI warmup, Optional<String> key)
      throws IOException {
    List<String> filled =
        command.stream()
            .map(
                argument ->
                    argument
                        .replace("{url}", url.toString())
                        .replace("{warmup}", warmup.toString())
                        .replace("{body}", BODY)
                        .replace("{key}", key.orElse("")))
            .toList();
    Map<String, String> environment = new HashMap<>();
    for (String name : List.of("no_proxy", "NO_PROXY")) {
      String hosts = Objects.requireNonNullElse(System.getenv(name), "");
      environment.put(
          name,
          hosts.isEmpty()
              ? url.getHost()
              : hosts.equals("*") ? hosts : hosts + "," + url.getHost());
    }
    if (scenario.is(Scenario.Trait.OBSOLETE_DATE)) {
      // In UTC, a client that takes such a date for local time is right by luck.
      environment.put("TZ", "Asia/Tokyo");
    }
    return new Running(ChildProcess.start(filled, directory, environment));
  }

  /** With nothing declared, an error exit is taken for giving up only where there was no answer. */
  Kind kindOf(int exit, boolean unanswered) {
    if (exit == 0) {
      return Kind.RETURNED;
    }
    boolean gaveUp =
        gaveUpExits.isEmpty()
            ? unanswered && exit > 0 && exit < FIRST_SIGNAL_EXIT
            : gaveUpExits.contains(exit);
    return gaveUp ? Kind.GAVE_UP : Kind.CRASHED;
  }

  private final class Running implements Call {
    private final ChildProcess child;
    private final OutputTail output;

    Running(ChildProcess child) {
      this.child = child;
      this.output = OutputTail.of(child.output());
      try {
        child.input().close();
      } catch (IOException alreadyGone) {
        // Closed only so that a command that reads its input does not wait for it.
      }
    }

    @Override
    public boolean await(Duration patience) throws InterruptedException {
      return child.awaitExit(patience).isPresent();
    }

    @Override
    public Ending ending(boolean unanswered) throws InterruptedException {
      OptionalInt exit = child.awaitExit(Duration.ZERO);
      child.close();
      List<String> report = new ArrayList<>();
      Kind kind = exit.isPresent() ? kindOf(exit.getAsInt(), unanswered) : Kind.CUT_OFF;
      exit.ifPresent(code -> report.add(describe(code, kind)));
      lastLine(output.text()).ifPresent(report::add);
      lastLine(child.errorTail()).ifPresent(report::add);
      return new Ending(kind, String.join("; ", report));
    }

    @Override
    public void close() {
      child.close();
    }
  }

  private static String describe(int exit, Kind kind) {
    return kind == Kind.CRASHED && exit < FIRST_SIGNAL_EXIT
        ? "exit " + exit + " (if that is how it gives up, declare --gave-up-exit " + exit + ")"
        : "exit " + exit;
  }

  /** Indented lines are passed over: in a stack trace, they are the frames. */
  private static Optional<String> lastLine(String text) {
    return text.lines()
        .filter(line -> !line.isEmpty() && !Character.isWhitespace(line.charAt(0)))
        .reduce((earlier, later) -> later)
        .map(Text::quote);
  }
}
