package dev.retrycensus.conformance.trace;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Plays one trace against the model. A subclass declares its events, translates them into calls and
 * names the rule behind each answer; it computes no answer itself.
 */
abstract class Interpreter {
  private record Handler(int arguments, Consumer<Event> action) {}

  private final Map<String, Handler> handlers = new HashMap<>();
  private final List<Answer> answers = new ArrayList<>();

  /** Declares an event that has no answer. */
  final void on(String name, int arguments, Consumer<Event> action) {
    handlers.put(name, new Handler(arguments, action));
  }

  /** Declares an event that has one. */
  final void query(String name, int arguments, Function<Event, Answer> query) {
    on(name, arguments, event -> answers.add(query.apply(event)));
  }

  /** Returns the answers, or throws {@link IllegalArgumentException} for a malformed event. */
  final List<Answer> play(List<Event> trace) {
    for (int i = 0; i < trace.size(); i++) {
      Event event = trace.get(i);
      try {
        apply(event);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "event " + (i + 1) + " (" + event.name() + "): " + e.getMessage(), e);
      }
    }
    return answers;
  }

  /** Returns the instant this many seconds from the epoch, or the nearest that exists. */
  static Instant instant(long seconds) {
    return Instant.ofEpochSecond(
        Math.max(Instant.MIN.getEpochSecond(), Math.min(seconds, Instant.MAX.getEpochSecond())));
  }

  private void apply(Event event) {
    Handler handler = handlers.get(event.name());
    if (handler == null) {
      throw new IllegalArgumentException(
          "unknown event; this model has " + String.join(", ", new TreeSet<>(handlers.keySet())));
    }
    int given = event.arguments().size();
    if (given != handler.arguments()) {
      throw new IllegalArgumentException(
          "has " + given + " argument(s), but takes " + handler.arguments());
    }
    handler.action().accept(event);
  }
}
