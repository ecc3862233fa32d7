package dev.retrycensus.conformance.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Proposes simpler traces. Some are malformed; the model sorts those out. */
final class Shrinker {
  private Shrinker() {}

  /** Returns the trace's neighbours, boldest first. Each is strictly simpler, so shrinking ends. */
  static List<List<Event>> simpler(List<Event> trace) {
    List<List<Event>> candidates = new ArrayList<>();
    for (int length = trace.size() - 1; length > 0; length--) {
      for (int from = 0; from + length <= trace.size(); from++) {
        List<Event> shorter = new ArrayList<>(trace);
        shorter.subList(from, from + length).clear();
        candidates.add(shorter);
      }
    }
    // Readings of one clock matter only by their differences, so they must shrink together.
    for (long offset : numbers(trace)) {
      candidates.add(mapNumbers(trace, n -> reaches(n, offset) ? n - offset : n));
    }
    for (int event = 0; event < trace.size(); event++) {
      List<@Nullable Object> arguments = trace.get(event).arguments();
      for (int index = 0; index < arguments.size(); index++) {
        for (Object value : simplerValues(arguments.get(index))) {
          List<Event> changed = new ArrayList<>(trace);
          changed.set(event, trace.get(event).with(index, value));
          candidates.add(changed);
        }
      }
    }
    return candidates;
  }

  private static List<@Nullable Object> simplerValues(@Nullable Object value) {
    List<@Nullable Object> values = new ArrayList<>();
    if (value != null) {
      values.add(null);
    }
    if (value instanceof Long number) {
      for (long step = number; step != 0; step /= 2) {
        values.add(number - step);
      }
    } else if (value instanceof String text
        && Event.AMOUNT.matcher(text).matches()
        && !text.equals("0")) {
      values.add("0");
    }
    return values;
  }

  private static boolean reaches(long number, long offset) {
    return offset > 0 ? number >= offset : number <= offset;
  }

  private static long[] numbers(List<Event> trace) {
    return trace.stream()
        .flatMap(event -> event.arguments().stream())
        .mapToLong(argument -> argument instanceof Long number ? number : 0)
        .filter(number -> number != 0)
        .distinct()
        .toArray();
  }

  private static List<Event> mapNumbers(List<Event> trace, LongUnaryOperator change) {
    List<Event> changed = new ArrayList<>();
    for (Event event : trace) {
      Event mapped = event;
      for (int index = 0; index < event.arguments().size(); index++) {
        if (event.arguments().get(index) instanceof Long number) {
          mapped = mapped.with(index, change.applyAsLong(number));
        }
      }
      changed.add(mapped);
    }
    return changed;
  }
}
