package dev.retrycensus.conformance.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

/** The Retry-After model written a second time, without the library, and with one chosen fault. */
record PlainRetryAfter(Fault fault) implements TraceImplementation {
  enum Fault {
    NONE,
    KEEPS_LAST,
    KEEPS_FIRST,
    MERGES_EQUAL,
    IGNORES_AGE,
    ADDS_AGE_TO_LOCAL_CLOCK,
    IGNORES_DATE,
    LETS_TIME_GO_BACK,
    KEEPS_ADVICE_ACROSS_RESPONSES,
    NEGATIVE_WAIT,
    COUNTS_FROM_NOW,
    OVERFLOWS_32_BITS
  }

  /** Speaks the protocol, with the fault named by the argument. */
  public static void main(String[] arguments) {
    PlainRetryAfter implementation = new PlainRetryAfter(Fault.valueOf(arguments[0]));
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(
            line ->
                System.out.println(Json.write(implementation.answer(Json.trace(Json.read(line))))));
  }

  @Override
  public List<?> answer(List<Event> trace) {
    List<Object> answers = new ArrayList<>();
    List<Long> due = new ArrayList<>();
    long reference = 0;
    long received = 0;
    long now = 0;
    for (Event event : trace) {
      long from = fault == Fault.COUNTS_FROM_NOW ? now : received;
      switch (event.name()) {
        case "response" -> {
          reference = reference(event);
          received = event.number(2);
          now = received;
          if (fault != Fault.KEEPS_ADVICE_ACROSS_RESPONSES) {
            due.clear();
          }
        }
        case "delta" -> advise(due, from + event.number(0));
        case "date" -> advise(due, from + Math.max(0, event.number(0) - reference));
        case "advance" ->
            now =
                fault == Fault.LETS_TIME_GO_BACK ? event.number(0) : Math.max(now, event.number(0));
        default -> answers.add(schedule(due, now));
      }
    }
    return answers;
  }

  private long reference(Event response) {
    long age = fault == Fault.IGNORES_AGE ? 0 : response.number(1);
    if (response.isNull(0) || fault == Fault.IGNORES_DATE) {
      return response.number(3) + (fault == Fault.ADDS_AGE_TO_LOCAL_CLOCK ? age : 0);
    }
    return response.number(0) + age;
  }

  private void advise(List<Long> due, long time) {
    if (fault == Fault.KEEPS_LAST) {
      due.clear();
    }
    boolean dropped =
        fault == Fault.KEEPS_FIRST
            ? !due.isEmpty()
            : fault == Fault.MERGES_EQUAL && due.contains(time);
    if (!dropped) {
      due.add(time);
    }
  }

  private Object schedule(List<Long> due, long now) {
    if (due.size() != 1) {
      return due.isEmpty() ? "missing" : "ambiguous";
    }
    long wait = fault == Fault.NEGATIVE_WAIT ? due.get(0) - now : Math.max(0, due.get(0) - now);
    return fault == Fault.OVERFLOWS_32_BITS ? (int) wait : wait;
  }
}
