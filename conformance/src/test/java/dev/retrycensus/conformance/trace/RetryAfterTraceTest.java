package dev.retrycensus.conformance.trace;

import dev.retrycensus.model.RetryAfter;
import dev.retrycensus.model.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The manual's example of an adapter: it turns each event into a call of the code under test. */
class RetryAfterTraceTest {
  @TestFactory
  Stream<DynamicTest> followsTheModel() {
    return TraceTests.of(TraceModel.RETRY_AFTER, RetryAfterTraceTest::answer);
  }

  static List<?> answer(List<Event> trace) {
    List<Object> answers = new ArrayList<>();
    RetryAfter advice = RetryAfter.undated(Instant.EPOCH);
    long received = 0;
    for (Event event : trace) {
      switch (event.name()) {
        case "response" -> {
          received = event.number(2);
          advice =
              event.isNull(0)
                  ? RetryAfter.undated(Instant.ofEpochSecond(event.number(3)))
                  : RetryAfter.dated(
                      Instant.ofEpochSecond(event.number(0)), Duration.ofSeconds(event.number(1)));
        }
        case "delta" -> advice = advice.withDelay(Duration.ofSeconds(event.number(0)));
        case "date" -> advice = advice.withDate(Instant.ofEpochSecond(event.number(0)));
        case "advance" -> advice = advice.advanceTo(Duration.ofSeconds(event.number(0) - received));
        case "schedule" ->
            answers.add(
                advice.schedule() instanceof Schedule.Wait wait
                    ? wait.remaining().toSeconds()
                    : advice.schedule() instanceof Schedule.Missing ? "missing" : "ambiguous");
        default -> throw new IllegalArgumentException(event.name());
      }
    }
    return answers;
  }
}
