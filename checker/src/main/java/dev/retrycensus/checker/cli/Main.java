package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.source.Workers;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** The command line's entry point. */
public final class Main {
  private static final Set<String> READ_A_TREE =
      Set.of("scan", "check", "init", "explain", "classify");

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length > 0 && READ_A_TREE.contains(arguments[0])) {
      WarmUp.inBackground();
    }
    StandardStreams streams = new StandardStreams();
    Terminal terminal = streams.terminal();
    AtomicInteger exit = new AtomicInteger(ExitCode.NO_VERDICT);
    // Witnesses and explanations parse on this thread, so it needs a parser's stack too.
    Runnable command = () -> exit.set(run(arguments, terminal));
    Thread thread = new Thread(null, command, "retry-census", Workers.STACK_BYTES);
    thread.start();
    thread.join();
    Optional<IOException> lost = streams.lostOutput();
    if (lost.isPresent()) {
      Failures.say("cannot write to standard output: " + lost.get().getMessage(), terminal);
      exit.set(ExitCode.NO_VERDICT);
    }
    System.exit(exit.get());
  }

  static int run(String[] arguments, Terminal terminal) {
    try {
      return Commands.forArguments(arguments, terminal).execute(arguments);
    } catch (RuntimeException | Error failure) {
      return Failures.noVerdict(failure, terminal);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }
}
