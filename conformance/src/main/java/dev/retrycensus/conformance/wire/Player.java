package dev.retrycensus.conformance.wire;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.retrycensus.conformance.wire.Scenario.Trait;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** Plays scenarios side by side against one client, in real time. */
final class Player {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration TIME_TO_START = Duration.ofSeconds(30);
  private static final Duration LONGEST_TURN = Duration.ofSeconds(3);
  private static final Duration LISTENING = Duration.ofMillis(500);

  private final Subject subject;
  private final Settings settings;

  /**
   * Clients take turns to start, each until its first request arrives. Forty virtual machines
   * starting at once would overload the machine that is to time them.
   */
  private final Semaphore turns =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

  Player(Subject subject, Settings settings) {
    this.subject = subject;
    this.settings = settings;
  }

  WireReport play(List<Scenario> scenarios, int jobs) throws IOException, InterruptedException {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            Math.min(jobs, scenarios.size()), Daemons.named("wire scenario"));
    try (LoadProbe probe = LoadProbe.open()) {
      List<Future<ScenarioResult>> pending = new ArrayList<>();
      for (Scenario picked : scenarios) {
        Scenario scenario =
            picked.skippedIf(
                picked.is(Trait.REUSED) && !subject.warmsUp(),
                "the command has no {warmup}, so there is no connection to reuse");
        pending.add(
            pool.submit(() -> Judge.settle(scenario, settings, () -> record(scenario, probe))));
      }
      List<ScenarioResult> results = new ArrayList<>();
      for (Future<ScenarioResult> result : pending) {
        results.add(await(result));
      }
      return new WireReport(Judge.compare(results), settings);
    } finally {
      // Each scenario ends its client and closes its port when it is interrupted.
      pool.shutdownNow();
      pool.awaitTermination(TIME_TO_START.toNanos(), NANOSECONDS);
    }
  }

  private Recording record(Scenario scenario, LoadProbe probe)
      throws IOException, InterruptedException {
    try (ScriptedServer server = ScriptedServer.start(scenario)) {
      if (scenario.is(Trait.NO_CLIENT)) {
        NANOSECONDS.sleep(LISTENING.toNanos());
        return new Recording(server.attempts(), Ending.NOT_RUN, server.now(), List.of());
      }
      try (Subject.Call call = startInTurn(scenario, server)) {
        Duration startLimit = server.now().plus(TIME_TO_START);
        boolean ended;
        do {
          ended = call.await(POLL);
        } while (!ended && worthWaiting(scenario, server, startLimit));

        // Taken before the client is cut off, which the server would see as its own doing.
        Duration endedAt = server.now();
        List<Attempt> attempts =
            server.attempts().stream().limit(settings.maxAttempts() + 1L).toList();
        Ending ending =
            call.ending(!attempts.isEmpty() && attempts.get(attempts.size() - 1).unanswered());
        if (!ended) {
          ending = new Ending(Ending.Kind.CUT_OFF, ending.report());
        }
        return new Recording(attempts, ending, endedAt, probe.lagsSince(server.startNanos()));
      }
    }
  }

  private Subject.Call startInTurn(Scenario scenario, ScriptedServer server)
      throws IOException, InterruptedException {
    Optional<String> key =
        scenario.is(Trait.KEYED) ? Optional.of(UUID.randomUUID().toString()) : Optional.empty();
    turns.acquire();
    try {
      Duration limit = server.now().plus(LONGEST_TURN);
      Subject.Call call = subject.start(scenario, server.url(), server.warmupUrl(), key);
      try {
        boolean ended;
        do {
          ended = call.await(POLL);
        } while (!ended && server.attempts().isEmpty() && server.now().compareTo(limit) < 0);
        return call;
      } catch (InterruptedException e) {
        call.close();
        throw e;
      }
    } finally {
      turns.release();
    }
  }

  /** The cut-off counts from the latest request, so that a client's whole series is seen. */
  private boolean worthWaiting(Scenario scenario, ScriptedServer server, Duration startLimit) {
    List<Attempt> attempts = server.attempts();
    Duration limit =
        attempts.isEmpty()
            ? startLimit
            : attempts
                .get(attempts.size() - 1)
                .at()
                .plus(settings.cutOff())
                .plus(scenario.extraPatience());
    return attempts.size() <= settings.maxAttempts() && server.now().compareTo(limit) < 0;
  }

  private static ScenarioResult await(Future<ScenarioResult> result)
      throws IOException, InterruptedException {
    try {
      return result.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cannotStart) {
        throw cannotStart;
      }
      if (e.getCause() instanceof InterruptedException interrupted) {
        throw interrupted;
      }
      throw new IllegalStateException("a scenario could not be played", e);
    }
  }
}
