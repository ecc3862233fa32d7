package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.report.Text;
import dev.retrycensus.conformance.wire.Level;
import dev.retrycensus.conformance.wire.Method;
import dev.retrycensus.conformance.wire.WireKit;
import dev.retrycensus.conformance.wire.WireReport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    description = {
      "Runs an HTTP client against a scripted server, and judges its retries.",
      "The command runs for each scenario, against 127.0.0.1. In its arguments, {url} becomes the URL to call, {warmup} one to call first, {body} 50 bytes to post, and {key} an Idempotency-Key or nothing. Exits 1 if a scenario fails; otherwise 2 if one is inconclusive or none passes."
    },
    customSynopsis = "retry-census conform wire [OPTIONS] -- COMMAND...",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census conform wire -- curl -sSL --retry 2 {warmup} {url}",
      "  retry-census conform wire --scenario 'skew-*' --format json -- python3 fetch.py {url}",
      "  retry-census conform wire --method POST --receiver-honours-key -- \\",
      "      curl -sS --retry 2 -d {body} -H 'Idempotency-Key: {key}' {warmup} {url}",
      "  retry-census conform wire --method POST --list"
    })
final class ConformWireCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    JUNIT
  }

  private final Terminal terminal;

  @Parameters(
      paramLabel = "COMMAND",
      description = "The program and its arguments, run without a shell.")
  private List<String> command = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "GET|POST",
      description = "What the command sends (default: GET).")
  private Method method = Method.GET;

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      split = ",",
      description = "Runs only these; * stands for any text.")
  private List<String> scenarios = new ArrayList<>();

  @Option(names = "--list", description = "Lists the scenarios, and runs nothing.")
  private boolean list;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, json or junit (default: text).")
  private Format format = Format.TEXT;

  @Option(
      names = "--level",
      paramLabel = "rfc|model",
      description = "With rfc, only RFC 9110's rules decide the exit code (default: model).")
  private Level level = Level.MODEL;

  @Option(
      names = "--max-attempts",
      paramLabel = "N",
      description = "The most requests that one call may make (default: 10).")
  private Optional<Integer> maxAttempts = Optional.empty();

  @Option(
      names = "--transport-timeout",
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "Declares how long the client lets an attempt be silent.")
  private Optional<Duration> transportTimeout = Optional.empty();

  @Option(
      names = "--deadline",
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "Declares how long the client lets a whole call take.")
  private Optional<Duration> deadline = Optional.empty();

  @Option(
      names = "--receiver-honours-key",
      description = "Declares that the real receiver applies a request once per Idempotency-Key.")
  private boolean receiverHonoursKey;

  @Option(
      names = "--gave-up-exit",
      paramLabel = "CODE",
      split = ",",
      description = "Declares the exit codes that mean giving up, and no crash.")
  private List<Integer> gaveUpExits = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "How late a request may come (default: 1.5).")
  private Optional<Duration> tolerance = Optional.empty();

  @Option(
      names = "--cut-off",
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "How long to wait after the latest request (default: 8).")
  private Optional<Duration> cutOff = Optional.empty();

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "How many scenarios run at once (default: all).")
  private Optional<Integer> jobs = Optional.empty();

  ConformWireCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try {
      WireKit kit = kit();
      if (list) {
        kit.scenarios()
            .forEach((name, script) -> terminal.out().printf("%-21s %s%n", name, script));
        return ExitCode.CLEAN;
      }
      if (terminal.interactive() && !command.isEmpty()) {
        String count = Text.count(kit.scenarios().size(), "scenario");
        terminal.err().println("Playing " + count + " in real time...");
        terminal.err().flush();
      }
      return print(kit.judge(command, terminal.workingDirectory()));
    } catch (IOException | IllegalArgumentException e) {
      Failures.say(String.valueOf(e.getMessage()), terminal);
      return ExitCode.NO_VERDICT;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Failures.say("interrupted", terminal);
      return ExitCode.NO_VERDICT;
    }
  }

  private WireKit kit() {
    WireKit.Builder kit = WireKit.builder().method(method).level(level);
    scenarios.forEach(kit::scenarios);
    gaveUpExits.forEach(kit::gaveUpExit);
    maxAttempts.ifPresent(kit::maxAttempts);
    transportTimeout.ifPresent(kit::transportTimeout);
    deadline.ifPresent(kit::deadline);
    tolerance.ifPresent(kit::tolerance);
    cutOff.ifPresent(kit::cutOff);
    jobs.ifPresent(kit::jobs);
    if (receiverHonoursKey) {
      kit.receiverHonoursKey();
    }
    return kit.build();
  }

  private int print(WireReport report) {
    terminal
        .out()
        .print(
            switch (format) {
              case TEXT -> report.text();
              case JSON -> report.json();
              case JUNIT -> report.junitXml();
            });
    return switch (report.verdict()) {
      case PASS -> ExitCode.CLEAN;
      case FAIL -> ExitCode.FINDINGS;
      default -> ExitCode.NO_VERDICT;
    };
  }

  static final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
        throw new TypeConversionException(
            "'" + text + "' is no number of seconds, such as 2 or 0.5");
      }
      return Duration.parse("PT" + text + "S");
    }
  }
}
