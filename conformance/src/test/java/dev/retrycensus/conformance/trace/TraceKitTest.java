package dev.retrycensus.conformance.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.conformance.trace.TraceVerdict.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceKitTest {
  private static final TraceImplementation RIGHT = new PlainRetryAfter(PlainRetryAfter.Fault.NONE);

  @TestFactory
  Stream<DynamicTest> independentImplementationsPass() {
    return Stream.of(
            TraceTests.of(TraceModel.RETRY_AFTER, RIGHT),
            TraceTests.of(TraceModel.DEADLINE, new PlainDeadline(PlainDeadline.Fault.NONE)),
            TraceTests.of(TraceModel.REPLAY, new PlainReplay(PlainReplay.Fault.NONE)))
        .flatMap(tests -> tests);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      KEEPS_LAST,                    even if they are equal
      KEEPS_FIRST,                   even if they are equal
      MERGES_EQUAL,                  even if they are equal
      IGNORES_AGE,                   Date plus its Age
      ADDS_AGE_TO_LOCAL_CLOCK,       Age is ignored
      IGNORES_DATE,                  not from the local clock
      LETS_TIME_GO_BACK,             Time never goes back
      KEEPS_ADVICE_ACROSS_RESPONSES, forgets all earlier advice
      NEGATIVE_WAIT,                 No time is negative
      COUNTS_FROM_NOW,               counts from the receipt
      """)
  void rejectsAWrongRetryAfter(PlainRetryAfter.Fault fault, String rule) throws Exception {
    assertRejected(TraceModel.RETRY_AFTER, new PlainRetryAfter(fault), rule);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      IGNORES_PROGRESS,         restart the transport timeout
      PROGRESS_RENEWS_DEADLINE, renews
      RETRY_RENEWS_DEADLINE,    renews
      CLAMPS_OVERRIDE,          kept exactly
      BLAMES_THE_PEER,          Passing the deadline
      CANCEL_IS_A_TIMEOUT,      Cancellation propagates
      WAITS_PAST_DEADLINE,      would end past the deadline
      IGNORES_UNCERTAIN_COST,   uncertain cost
      RETRY_RESETS_SPENDING,    no retry resets them
      IGNORES_CEILING,          up to its ceiling
      """)
  void rejectsAWrongDeadline(PlainDeadline.Fault fault, String rule) throws Exception {
    assertRejected(TraceModel.DEADLINE, new PlainDeadline(fault), rule);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      ERROR_MEANS_NO_EFFECT,   is reconciled
      TRUSTS_PARTIAL_EVIDENCE, covers the path
      TRUSTS_ANY_KEY,          known to honour its key
      REPLAYS_PATCH,           mechanism
      ALLOWS_A_FRESH_KEY,      keeps the method
      REVIVES_EXPIRED_GRANT,   An expired grant
      REUSES_SINGLE_USE_GRANT, refuses a second send
      """)
  void rejectsAWrongReplay(PlainReplay.Fault fault, String rule) throws Exception {
    assertRejected(TraceModel.REPLAY, new PlainReplay(fault), rule);
  }

  /** The random traces must find the fault by themselves too, or they add nothing. */
  private static void assertRejected(TraceModel model, TraceImplementation wrong, String rule)
      throws Exception {
    TraceVerdict verdict = TraceKit.of(model).judge(wrong);
    assertShortDisagreement(verdict);
    assertThat(line(verdict, "rule:")).as(verdict.report()).contains(rule);
    for (long seed = 2; seed <= 6; seed++) {
      assertShortDisagreement(
          new Judge(model, Subject.of(wrong)).checkRandom(seed, 10_000).orElseThrow());
    }
  }

  private static void assertShortDisagreement(TraceVerdict verdict) {
    assertThat(verdict.kind()).isEqualTo(Kind.DISAGREED);
    assertThat(Json.trace(Json.read(line(verdict, "trace:")))).hasSizeLessThanOrEqualTo(5);
  }

  private static String line(TraceVerdict verdict, String label) {
    return verdict
        .report()
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith(label))
        .findFirst()
        .orElseThrow()
        .substring(label.length());
  }

  @Test
  void aFailingDynamicTestShowsTheTraceBothAnswersAndTheRule() {
    DynamicTest test =
        TraceTests.of(TraceModel.RETRY_AFTER, new PlainRetryAfter(PlainRetryAfter.Fault.KEEPS_LAST))
            .filter(each -> each.getDisplayName().equals("repeated-advice-then-reset"))
            .findFirst()
            .orElseThrow();
    assertThatThrownBy(test.getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
        retry-after: disagreed on reference trace "repeated-advice-then-reset", shrunk from 6 events
          trace:          [["delta",0],["delta",0],["schedule"]]
          model:          ["ambiguous"]
          implementation: [0]
          rule:           Two or more advices are "ambiguous", even if they are equal.\
        """);
  }

  @Test
  void theRandomDynamicTestCanFail() {
    List<DynamicTest> tests =
        TraceTests.of(
                TraceModel.RETRY_AFTER, new PlainRetryAfter(PlainRetryAfter.Fault.COUNTS_FROM_NOW))
            .toList();
    assertThat(tests).hasSize(9);
    assertThatThrownBy(tests.get(8).getExecutable()::execute)
        .hasMessageContaining("disagreed on random trace");
  }

  @Test
  void aNumberShrinksToTheSmallestThatFails() throws Exception {
    TraceVerdict verdict =
        TraceKit.of(TraceModel.RETRY_AFTER)
            .judge(new PlainRetryAfter(PlainRetryAfter.Fault.OVERFLOWS_32_BITS));
    assertThat(line(verdict, "model:").strip()).isEqualTo("[2147483648]");
  }

  @Test
  void answeringNothingIsNoPass() throws Exception {
    assertThat(TraceKit.of(TraceModel.REPLAY).judge(trace -> List.of()).report())
        .contains("one answer for each query");
  }

  @Test
  void aNumberMayBeAFloatButNoString() throws Exception {
    TraceKit kit = new TraceKit(TraceModel.RETRY_AFTER, 1, 100);
    assertThat(
            kit.judge(
                    trace ->
                        RIGHT.answer(trace).stream()
                            .map(a -> a instanceof Long n ? (Object) n.doubleValue() : a)
                            .toList())
                .kind())
        .isEqualTo(Kind.PASSED);
    assertThat(
            kit.judge(trace -> RIGHT.answer(trace).stream().map(String::valueOf).toList()).kind())
        .isEqualTo(Kind.DISAGREED);
  }

  @Test
  void anExceptionIsACrash() throws Exception {
    TraceVerdict verdict =
        TraceKit.of(TraceModel.REPLAY)
            .judge(
                trace -> {
                  throw new IOException("no disk");
                });
    assertThat(verdict.kind()).isEqualTo(Kind.CRASHED);
    assertThat(verdict.report()).contains("threw java.io.IOException: no disk");
  }

  @Test
  void stateThatOutlivesATraceIsPointedOut() throws Exception {
    List<Object> everyAnswer = new ArrayList<>();
    TraceVerdict verdict =
        TraceKit.of(TraceModel.RETRY_AFTER)
            .judge(
                trace -> {
                  everyAnswer.addAll(RIGHT.answer(trace));
                  return everyAnswer;
                });
    assertThat(verdict.report()).contains("each trace must start afresh");
  }

  @Test
  void theSeedPicksTheTraces() {
    Function<Long, String> first =
        seed -> new RandomTraces(seed).next(TraceModel.RETRY_AFTER).toString();
    assertThat(first.apply(7L)).isEqualTo(first.apply(7L)).isNotEqualTo(first.apply(8L));
  }
}
