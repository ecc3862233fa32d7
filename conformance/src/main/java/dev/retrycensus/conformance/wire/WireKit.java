package dev.retrycensus.conformance.wire;

import static java.util.Objects.requireNonNull;

import dev.retrycensus.model.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a client against scripted servers on 127.0.0.1, and judges what arrives by the models.
 *
 * <pre>{@code
 * WireReport report = WireKit.builder().method(Method.POST).build().judge(url -> orders.post(url));
 * }</pre>
 *
 * <p>A kit is immutable. A run takes real time, and leaves no command running and no port open.
 */
public final class WireKit {
  private final Settings settings;
  private final List<Scenario> scenarios;
  private final int jobs;
  private final Set<Integer> gaveUpExits;
  private final List<Class<? extends RuntimeException>> gaveUpOn;

  private WireKit(Builder builder) {
    settings =
        new Settings(
            builder.method,
            builder.level,
            builder.maxAttempts,
            builder.tolerance,
            builder.cutOff,
            Optional.ofNullable(builder.transportTimeout),
            Optional.ofNullable(builder.deadline),
            builder.receiver);
    scenarios = Selection.of(builder.patterns, settings);
    jobs = builder.jobs;
    gaveUpExits = Set.copyOf(builder.gaveUpExits);
    gaveUpOn = List.copyOf(builder.gaveUpOn);
  }

  /** Starts from every GET scenario, with nothing declared about the client. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns what the server does in each scenario that is picked, by its name, in order. */
  public Map<String, String> scenarios() {
    Map<String, String> descriptions = new LinkedHashMap<>();
    scenarios.forEach(scenario -> descriptions.put(scenario.name(), scenario.description()));
    return descriptions;
  }

  /**
   * Judges Java code.
   *
   * @throws IOException if no port can be opened
   */
  public WireReport judge(WireClient client) throws IOException, InterruptedException {
    requireNonNull(client, "client");
    return judge((url, key) -> client.call(url));
  }

  /**
   * Judges Java code that takes an idempotency key.
   *
   * @throws IOException if no port can be opened
   */
  public WireReport judge(KeyedWireClient client) throws IOException, InterruptedException {
    return new Player(new JavaSubject(requireNonNull(client, "client"), gaveUpOn), settings)
        .play(scenarios, jobs);
  }

  /**
   * Judges a command, which is run without a shell for each scenario. In its arguments, {@code
   * {url}} becomes the URL to call, {@code {warmup}} one to call first, {@code {body}} 50 bytes to
   * post, and {@code {key}} an idempotency key or nothing.
   *
   * @param directory where the command runs
   * @throws IllegalArgumentException if no argument holds {@code {url}}
   * @throws IOException if the command cannot be started, or no port can be opened
   */
  public WireReport judge(List<String> command, Path directory)
      throws IOException, InterruptedException {
    return new Player(new CommandSubject(command, directory, gaveUpExits), settings)
        .play(scenarios, jobs);
  }

  Settings settings() {
    return settings;
  }

  /**
   * Picks scenarios, and declares what the client is meant to do. Declaring a limit does not
   * configure the client. A value out of range gets an {@link IllegalArgumentException}: durations
   * must be above zero and at most a day, and counts at least 1.
   */
  public static final class Builder {
    private final List<String> patterns = new ArrayList<>();
    private final Set<Integer> gaveUpExits = new HashSet<>();
    private final List<Class<? extends RuntimeException>> gaveUpOn = new ArrayList<>();
    private Method method = Method.GET;
    private Level level = Level.MODEL;
    private int maxAttempts = 10;
    private int jobs = Integer.MAX_VALUE;
    private Duration tolerance = Duration.ofMillis(1500);
    private Duration cutOff = Duration.ofSeconds(8);
    private @Nullable Duration transportTimeout;
    private @Nullable Duration deadline;
    private Replay.Receiver receiver = Replay.Receiver.UNVERIFIED;

    private Builder() {}

    /** Sets the method that the client sends. The default is GET. */
    public Builder method(Method method) {
      this.method = requireNonNull(method, "method");
      return this;
    }

    /** Picks scenarios by name, where {@code *} stands for any text. The default is all. */
    public Builder scenarios(String... patterns) {
      this.patterns.addAll(List.of(patterns));
      return this;
    }

    /** Sets which verdicts the run's own depends on. The default, {@link Level#MODEL}, is all. */
    public Builder level(Level level) {
      this.level = requireNonNull(level, "level");
      return this;
    }

    /** Sets the most requests that one call may make. The default is 10. */
    public Builder maxAttempts(int maxAttempts) {
      this.maxAttempts = atLeastOne(maxAttempts, "the number of attempts");
      return this;
    }

    /** Declares how long the client lets one attempt be silent. */
    public Builder transportTimeout(Duration timeout) {
      this.transportTimeout = inRange(timeout, "the transport timeout");
      return this;
    }

    /** Declares how long the client lets a whole call take, with its retries. */
    public Builder deadline(Duration deadline) {
      this.deadline = inRange(deadline, "the deadline");
      return this;
    }

    /** Declares that the real receiver applies a request once for each Idempotency-Key. */
    public Builder receiverHonoursKey() {
      this.receiver = Replay.Receiver.HONOURS_KEY;
      return this;
    }

    /** Declares an exit code with which a command gives up, as opposed to crashing. */
    public Builder gaveUpExit(int code) {
      gaveUpExits.add(atLeastOne(code, "an exit code for giving up"));
      return this;
    }

    /** Declares an unchecked exception with which Java code gives up, as opposed to crashing. */
    public Builder gaveUpOn(Class<? extends RuntimeException> type) {
      gaveUpOn.add(requireNonNull(type, "type"));
      return this;
    }

    /** Sets how late a request may come. The default is 1.5 s. */
    public Builder tolerance(Duration tolerance) {
      this.tolerance = inRange(tolerance, "the tolerance");
      return this;
    }

    /** Sets how long to wait for a client after its latest request. The default is 8 s. */
    public Builder cutOff(Duration cutOff) {
      this.cutOff = inRange(cutOff, "the cut-off");
      return this;
    }

    /** Sets how many scenarios run at once. The default is all. */
    public Builder jobs(int jobs) {
      this.jobs = atLeastOne(jobs, "the number of jobs");
      return this;
    }

    /**
     * Returns the kit.
     *
     * @throws IllegalArgumentException if a pattern matches no scenario of the method, or the
     *     cut-off is less than the tolerance plus 4 s
     */
    public WireKit build() {
      return new WireKit(this);
    }

    private static int atLeastOne(int value, String name) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be at least 1, but is " + value);
      }
      return value;
    }

    private static Duration inRange(Duration value, String name) {
      if (value.isNegative() || value.isZero() || value.compareTo(Duration.ofDays(1)) > 0) {
        throw new IllegalArgumentException(name + " must be above zero and at most a day");
      }
      return value;
    }
  }
}
