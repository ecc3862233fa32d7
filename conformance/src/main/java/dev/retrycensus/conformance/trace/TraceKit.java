package dev.retrycensus.conformance.trace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.retrycensus.conformance.internal.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Drives an implementation through a model's reference traces and then through random ones, and
 * stops at the first failure. A disagreement is shrunk until no event can be left out.
 *
 * @param seed the same seed gives the same random traces
 * @param randomTraces how many; zero or more
 */
public record TraceKit(TraceModel model, long seed, int randomTraces) {
  /** The seed of {@link #of}. It is fixed, so that a build does not fail by chance. */
  public static final long DEFAULT_SEED = 1;

  /** The number of random traces of {@link #of}. */
  public static final int DEFAULT_RANDOM_TRACES = 10_000;

  public TraceKit {
    requireNonNull(model, "model");
    if (randomTraces < 0) {
      throw new IllegalArgumentException(
          "the number of traces must not be negative: " + randomTraces);
    }
  }

  /** Returns the kit for a model, with the default seed and number of traces. */
  public static TraceKit of(TraceModel model) {
    return new TraceKit(model, DEFAULT_SEED, DEFAULT_RANDOM_TRACES);
  }

  /** Judges a Java implementation, on the calling thread. */
  public TraceVerdict judge(TraceImplementation implementation) throws InterruptedException {
    return run(Subject.of(implementation));
  }

  /**
   * Judges a command that speaks the protocol on its standard input and output. It is started once,
   * without a shell, and has been ended with its children when this returns.
   *
   * @param directory where the command runs
   * @param timeout how long one answer may take; the first includes the command's start
   * @throws IOException if the command cannot be started
   */
  public TraceVerdict judge(List<String> command, Path directory, Duration timeout)
      throws IOException, InterruptedException {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the timeout must be above zero");
    }
    ChildProcess child = ChildProcess.start(command, directory, Map.of());
    TraceVerdict verdict;
    try (CommandSubject subject = new CommandSubject(child, timeout)) {
      verdict = run(subject);
      if (verdict.passed()) {
        subject.dismiss();
        return verdict;
      }
    }
    return new TraceVerdict(verdict.kind(), verdict.report() + quote(child.errorTail()));
  }

  private TraceVerdict run(Subject subject) throws InterruptedException {
    Judge judge = new Judge(model, subject);
    List<ReferenceTrace> references = ReferenceTrace.of(model);
    for (ReferenceTrace reference : references) {
      Optional<TraceVerdict> failure = judge.check(reference);
      if (failure.isPresent()) {
        return failure.get();
      }
    }
    String summary =
        model
            + ": passed "
            + references.size()
            + " reference traces and "
            + randomTraces
            + " random traces of seed "
            + seed;
    return judge
        .checkRandom(seed, randomTraces)
        .orElse(new TraceVerdict(TraceVerdict.Kind.PASSED, summary));
  }

  /**
   * The bar and the lack of control characters keep a terminal or a CI log from obeying the text.
   */
  private static String quote(String errors) {
    return errors.isBlank()
        ? ""
        : errors
            .lines()
            .map(line -> "    | " + line.replaceAll("[\\p{Cc}&&[^\\t]]", "?"))
            .collect(joining("\n", "\n  the end of its standard error:\n", ""));
  }
}
