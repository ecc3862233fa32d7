package dev.retrycensus.checker.cli;

import static java.util.Objects.requireNonNull;

import dev.retrycensus.conformance.trace.TraceKit;
import dev.retrycensus.conformance.trace.TraceModel;
import dev.retrycensus.conformance.trace.TraceVerdict;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Compares a command's answers to traces with a model's.",
      "The command gets the reference traces and then random ones, and must answer each as 'retry-census model' does. A disagreement is shrunk to a minimal trace. Exits 1 if the command disagrees, hangs, crashes or prints anything else, and 2 if it cannot be started."
    },
    customSynopsis = "retry-census conform trace [OPTIONS] MODEL -- COMMAND...",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census conform trace retry-after -- python3 adapter.py",
      "  retry-census conform trace deadline --seed 7 --traces 100000 -- ./adapter"
    })
final class ConformTraceCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = ModelName.DESCRIPTION,
      converter = ModelName.class)
  private @Nullable TraceModel model;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The program and its arguments, run without a shell.")
  private List<String> command = new ArrayList<>();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the random traces (default: ${DEFAULT-VALUE}).")
  private long seed = TraceKit.DEFAULT_SEED;

  @Option(
      names = "--traces",
      paramLabel = "N",
      description = "How many random traces to try (default: ${DEFAULT-VALUE}).")
  private int traces = TraceKit.DEFAULT_RANDOM_TRACES;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "How long one answer may take; the first includes the command's start (default: ${DEFAULT-VALUE}).")
  private int timeoutSeconds = 10;

  ConformTraceCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try {
      TraceVerdict verdict =
          new TraceKit(requireNonNull(model), seed, traces)
              .judge(command, terminal.workingDirectory(), Duration.ofSeconds(timeoutSeconds));
      terminal.out().println(verdict.report());
      return verdict.passed() ? ExitCode.CLEAN : ExitCode.FINDINGS;
    } catch (IOException | IllegalArgumentException e) {
      Failures.say(String.valueOf(e.getMessage()), terminal);
      return ExitCode.NO_VERDICT;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Failures.say("interrupted", terminal);
      return ExitCode.NO_VERDICT;
    }
  }
}
