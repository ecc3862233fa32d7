package dev.retrycensus.conformance.trace;

import dev.retrycensus.conformance.internal.Labels;
import dev.retrycensus.model.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Well-formed random traces. Values lie close together, since mistakes hide where two are equal.
 * Some pass 32 bits, and none passes the 53 that every JSON library reads exactly.
 */
final class RandomTraces {
  private static final int MAX_EVENTS = 16;
  private static final List<Long> LARGE =
      List.of(86_400L, 1_900_000_000L, 2_147_483_640L, 4_294_967_296L, 9_999_999_999L);
  private static final List<String> AMOUNTS =
      List.of(
          "0", "0.1", "0.2", "0.3", "0.30000001", "1", "12.21728", "128.20996350", "300", "500");
  private static final List<String> METHODS =
      List.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE", "PATCH", "CONNECT");

  /** Its sequence for a seed is specified, so a seed means the same on every JVM. */
  private final Random random;

  RandomTraces(long seed) {
    random = new Random(seed);
  }

  List<Event> next(TraceModel model) {
    return switch (model) {
      case RETRY_AFTER -> retryAfter();
      case DEADLINE -> deadline();
      case REPLAY -> replay();
    };
  }

  private List<Event> retryAfter() {
    long wall = oneIn(2) ? 0 : pick(LARGE);
    long monotonic = oneIn(2) ? 0 : pick(LARGE) * (oneIn(2) ? 1 : -1);
    Supplier<Event> response =
        () ->
            new Event(
                "response",
                oneIn(3) ? null : wall + upTo(20),
                seconds(8),
                monotonic + upTo(8),
                wall + upTo(20));
    List<Event> trace = new ArrayList<>();
    for (int round = random.nextInt(3); round >= 0; round--) {
      if (!oneIn(8)) {
        trace.add(response.get());
      }
      // Mostly one advice, and anywhere among the rest: with none or two, no arithmetic is tested.
      int start = trace.size();
      for (int count = random.nextInt(5); count > 0; count--) {
        trace.add(
            oneIn(3) ? new Event("schedule") : new Event("advance", monotonic + upTo(20) - 2));
      }
      for (int count = pick(List.of(0, 1, 1, 1, 1, 1, 2, 3)); count > 0; count--) {
        Event advice =
            oneIn(2) ? new Event("delta", seconds(20)) : new Event("date", wall + seconds(40));
        trace.add(start + random.nextInt(trace.size() - start + 1), advice);
      }
      trace.add(new Event("schedule"));
    }
    return trace;
  }

  private List<Event> deadline() {
    List<Event> trace = new ArrayList<>(List.of(start()));
    boolean aboutMoney = oneIn(4);
    long time = 0;
    for (int count = random.nextInt(MAX_EVENTS); count > 0; count--) {
      if (oneIn(3)) {
        time += seconds(7) - 1;
        trace.add(new Event("advance", time));
      } else if (oneIn(40)) {
        time = 0;
        trace.add(start());
      } else {
        trace.add(aboutMoney ? budgetEvent() : operationEvent());
      }
    }
    trace.add(new Event(aboutMoney ? "spent" : "outcome"));
    return trace;
  }

  private Event start() {
    return new Event(
        "start", seconds(20), seconds(10), oneIn(4) ? seconds(20) : null, pick(AMOUNTS));
  }

  private Event operationEvent() {
    if (oneIn(6)) {
      return new Event("wait", seconds(12));
    }
    return new Event(
        pick(
            List.of(
                "progress",
                "progress",
                "progress",
                "retry",
                "retry",
                "complete",
                "cancel",
                "outcome",
                "outcome",
                "remaining",
                "timeout-can-fire")));
  }

  private Event budgetEvent() {
    return switch (random.nextInt(6)) {
      case 0 -> new Event("spend", pick(AMOUNTS));
      case 1 -> new Event("uncertain", pick(AMOUNTS));
      case 2 -> new Event("authorize", pick(AMOUNTS), pick(AMOUNTS));
      case 3 -> new Event(pick(List.of("retry", "retry", "cancel", "spent")));
      default -> new Event("afford", pick(AMOUNTS));
    };
  }

  private List<Event> replay() {
    Event earlier = attempt();
    List<Event> trace = new ArrayList<>(List.of(earlier));
    for (int count = random.nextInt(MAX_EVENTS); count > 0; count--) {
      Event event =
          switch (random.nextInt(8)) {
            case 0 -> attempt();
            case 1 -> new Event("honours-key", !oneIn(3));
            case 2 -> new Event("grant", seconds(10), oneIn(2));
            case 3 -> new Event("advance", seconds(12));
            case 4, 5 -> new Event("send");
            default -> decide(earlier);
          };
      earlier = event.name().equals("attempt") ? event : earlier;
      trace.add(event);
    }
    trace.add(decide(earlier));
    return trace;
  }

  private Event attempt() {
    return new Event(
        "attempt",
        oneIn(2) ? "POST" : pick(METHODS),
        pick(List.of("/a", "/b")),
        pick(List.of("x", "y")),
        oneIn(3) ? null : pick(List.of("k1", "k2")),
        Labels.of(pick(List.of(Evidence.values()))));
  }

  /** Asks about the same request again, or about one that differs in a single part. */
  private Event decide(Event earlier) {
    Event same = new Event("decide", earlier.arguments().subList(0, 4).toArray());
    int part = random.nextInt(4);
    return oneIn(2) ? same : same.with(part, attempt().arguments().get(part));
  }

  private long seconds(int usuallyUpTo) {
    return upTo(usuallyUpTo) + (oneIn(20) ? pick(LARGE) : 0);
  }

  private long upTo(int most) {
    return random.nextInt(most + 1);
  }

  private boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
