package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.retrycensus.conformance.trace.TraceModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Answers traces of events as a model does.",
      "Each line of standard input is a JSON array of events, and gets one line: a JSON array of answers, or {\"error\": cause}. Exits 2 if any line was malformed."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  echo '[[\"delta\",5],[\"advance\",2],[\"schedule\"]]' | retry-census model retry-after",
      "  echo '[[\"start\",600,120,null,\"0\"],[\"advance\",121],[\"outcome\"]]' | retry-census model deadline",
      "  echo '[[\"grant\",60,true],[\"send\"],[\"send\"]]' | retry-census model replay"
    })
final class ModelCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "MODEL",
      description = ModelName.DESCRIPTION,
      converter = ModelName.class)
  private @Nullable TraceModel model;

  ModelCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    BufferedReader in = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
    try {
      return requireNonNull(model).serve(in, terminal.out()) ? ExitCode.CLEAN : ExitCode.NO_VERDICT;
    } catch (IOException e) {
      terminal.err().println("retry-census: cannot read standard input: " + e.getMessage());
      return ExitCode.NO_VERDICT;
    }
  }
}
