package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.wire.Recording.Lag;
import dev.retrycensus.model.Request;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A recording written as text, in milliseconds: {@code 0 2000 returned@2010}. A number is a
 * request, with {@code /key} and {@code /key/body} if it has them, and {@code ~} in front on a
 * reused connection. {@code over@N} belongs to the first request, and {@code lag@N+M} is M lost by
 * N.
 */
final class Take {
  /** The first request arrives 400 ms into a second. */
  static final Instant START = Instant.parse("1994-11-06T08:49:37.400Z");

  private Take() {}

  static Scenario scenario(String name, Settings settings) {
    return Scenarios.all(settings).stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Each play of the scenario takes the next of the texts, and the last one is repeated. */
  static ScenarioResult settle(WireKit.Builder kit, String name, String... takes) {
    Settings settings = kit.build().settings();
    Scenario scenario = scenario(name, settings);
    AtomicInteger plays = new AtomicInteger();
    try {
      return Judge.settle(
          scenario,
          settings,
          () ->
              parse(
                  takes[Math.min(plays.getAndIncrement(), takes.length - 1)],
                  scenario,
                  settings.method()));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static Recording parse(String text, Scenario scenario, Method method) {
    List<Attempt> attempts = new ArrayList<>();
    List<Lag> lags = new ArrayList<>();
    Ending ending = Ending.NOT_RUN;
    Duration endedAt = Duration.ZERO;
    for (String word : text.split(" +", -1)) {
      String[] parts = word.replace("~", "").split("[@+/]", -1);
      if (!word.contains("@")) {
        Duration at = millis(parts[0]);
        Optional<String> key =
            Optional.of(parts.length > 1 ? parts[1] : "").filter(value -> !value.isEmpty());
        Request request =
            new Request(
                method.name(), "/call", (parts.length > 2 ? parts[2] : "a").repeat(64), key);
        attempts.add(
            new Attempt(
                at,
                START.plus(at),
                word.startsWith("~"),
                request,
                50,
                scenario.reply(attempts.size(), START.plus(at)),
                Optional.empty()));
      } else if (parts[0].equals("over")) {
        attempts.set(0, attempts.get(0).overAt(millis(parts[1])));
      } else if (parts[0].equals("lag")) {
        lags.add(
            new Lag(millis(parts[1]).minus(millis(parts[2])), millis(parts[1]), millis(parts[2])));
      } else {
        ending =
            new Ending(
                Ending.Kind.valueOf(parts[0].toUpperCase(Locale.ROOT).replace('-', '_')), "");
        endedAt = millis(parts[1]);
      }
    }
    return new Recording(attempts, ending, endedAt, lags);
  }

  private static Duration millis(String text) {
    return Duration.ofMillis(Long.parseLong(text));
  }
}
