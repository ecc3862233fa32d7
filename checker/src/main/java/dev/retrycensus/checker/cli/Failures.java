package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.Text;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says why a run has no verdict. Whatever went wrong, the exit code is neither 0 nor 1. */
final class Failures {
  private static final String DEBUG = "RETRY_CENSUS_DEBUG";

  private Failures() {}

  static int badUsage(ParameterException failure, Terminal terminal) {
    CommandLine command = failure.getCommandLine();
    say(String.valueOf(failure.getMessage()), terminal);
    UnmatchedArgumentException.printSuggestions(failure, terminal.err());
    String help = "See `" + command.getCommandSpec().qualifiedName() + " --help`.";
    terminal
        .err()
        .println(
            terminal.frontEnd() == FrontEnd.COMMAND_LINE
                ? help
                : "For its options, run it with --help as its args.");
    return ExitCode.NO_VERDICT;
  }

  static int noVerdict(Throwable failure, Terminal terminal) {
    terminal.progress().clear();
    if (failure instanceof NoVerdictException) {
      say(String.valueOf(failure.getMessage()), terminal);
    } else if (failure instanceof OutOfMemoryError) {
      say("out of memory; give Java a larger heap (-Xmx in JAVA_OPTS)", terminal);
    } else if (terminal.environment().containsKey(DEBUG)) {
      failure.printStackTrace(terminal.err());
    } else {
      say("internal error: " + failure + " (set " + DEBUG + "=1 for the stack trace)", terminal);
    }
    return ExitCode.NO_VERDICT;
  }

  static void say(String message, Terminal terminal) {
    terminal
        .err()
        .println(
            "retry-census: " + Text.printable(Invocation.inText(terminal.frontEnd(), message)));
  }
}
