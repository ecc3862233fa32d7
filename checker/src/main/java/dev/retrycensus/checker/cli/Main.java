package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.source.DeepStack;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** The command line's entry point. */
public final class Main {
  private static final Set<String> READ_A_TREE =
      Set.of("scan", "list", "diff", "check", "init", "explain", "classify");

  /** A JVM that cannot start exits with 1 too, so the run scripts ask for another code. */
  private static final String FINDINGS_EXIT = "retry-census.findings-exit";

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0 && READ_A_TREE.contains(arguments[0])) {
      WarmUp.inBackground();
    }
    StandardStreams streams = new StandardStreams();
    Terminal terminal = streams.terminal();
    // Witnesses and explanations parse on the command's thread, so it needs a parser's stack too.
    int exit = DeepStack.call(() -> run(arguments, terminal));
    Optional<IOException> lost = streams.lostOutput();
    if (lost.isPresent()) {
      Failures.say("cannot write to standard output: " + lost.get().getMessage(), terminal);
      exit = ExitCode.NO_VERDICT;
    }
    System.exit(exit == ExitCode.FINDINGS ? Integer.getInteger(FINDINGS_EXIT, exit) : exit);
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
