package dev.retrycensus.checker.library;

import static dev.retrycensus.checker.library.Policies.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.library.Limit.InCall;
import dev.retrycensus.registry.Lifetime;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyScheduleTest {
  private Policies policies;

  @BeforeEach
  void emptyTree(@TempDir Path root) {
    policies = new Policies(root);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvFileSource(resources = "/library/policies.txt", delimiter = '|', quoteCharacter = '`')
  void figuresLimitsAndCautions(String library, String calls, String expected) {
    PolicyFacts facts = policies.code(library, calls);

    assertThat(summary(facts)).isEqualTo(expected);
    assertThat(facts.schedule().lacks().isEmpty())
        .as("every unknown figure has its reason")
        .isEqualTo(facts.schedule().figures().stream().noneMatch(figure -> figure.isUnknown()));
  }

  @Test
  void aLimitCitesItsArgumentAndADefaultTheSite() {
    assertThat(policies.code("Failsafe", "builder() withBackoff(1, 9, SECONDS)").limits())
        .extracting(Limit::reason, Limit::origin)
        .containsExactly(
            tuple("argument 2 is 9", new InCall(1, 1)),
            tuple(
                "Failsafe's default is 3 attempts, unless it is set elsewhere",
                new InCall(1, InCall.NO_ARGUMENT)));
  }

  @Test
  void aVoidLimitSaysWhichAndWhy() {
    assertThat(policies.code("Failsafe", "withBackoff(1s, 9s) withMaxRetries(-1)").cautions())
        .extracting(Caution::text, Caution::line)
        .containsExactly(
            tuple(
                "withMaxRetries is -1, which has no effect as a limit: -1 means no limit, so a lasting"
                    + " failure has nothing here to stop it. Give it a real value, or add a deadline.",
                2));
  }

  @Test
  void aCapThatAnUnknownDelayMayVoidHasACondition() {
    PolicyFacts facts =
        policies.code("Spring Retry", "Backoff() delay(base) maxDelay(5000) multiplier(2)");

    assertThat(facts.limits().get(0).when().orElseThrow()).contains("not above the delay");
    assertThat(facts.schedule().longestWaitMs().isUnknown()).isTrue();
  }

  @Test
  void anUnknownArgumentNamesItsAssumption() {
    assertThat(policies.code("Reactor", "Retry.backoff(most, 1s)").schedule().lacks())
        .contains("the number of attempts needs --assume most=VALUE")
        .noneMatch(lack -> lack.startsWith("the first wait"));
  }

  @Test
  void aPlaceholderGivesOneCaseForEachProfile() {
    Schedule schedule =
        policies
            .file("application.properties", "tries=2")
            .file("application-prod.properties", "tries=4")
            .code("Spring Retry", "maxAttemptsExpression(\"${tries}\") Backoff() multiplier(2)")
            .schedule();

    assertThat(schedule.cases())
        .extracting(Schedule.Case::name)
        .containsExactly("the default profile", "profile prod");
    assertThat(schedule.restsOn())
        .contains(new Schedule.Input("tries = 4", "application-prod.properties", 1));
  }

  @Test
  void aBuildFileTellsReleasesApart() {
    String calls = "Retry.backoff(3, 1s) multiplier(1.5) jitter(0.0)";
    assertThat(policies.code("Reactor", calls).schedule().lacks())
        .contains(
            "the total depends on whether this is Reactor 3.8 or later, which no build file shows");

    policies.file("build.gradle", "implementation 'io.projectreactor:reactor-core:3.7.6'");
    assertThat(summary(policies.code("Reactor", calls))).startsWith("1000 2000 4 4000");

    policies.file("build.gradle", "implementation 'io.projectreactor:reactor-core:3.8.0'");
    assertThat(summary(policies.code("Reactor", calls))).startsWith("1000 2250 4 4750");
  }

  @Test
  void theLifetimeIsTheLibrarysWhereItKeepsTheCount() {
    assertThat(policies.code("Temporal", "MethodRetry()").lifetime()).contains(Lifetime.PERSISTED);
    assertThat(policies.code("Feign", "DefaultRetryer()").lifetime()).contains(Lifetime.IN_CYCLE);
    assertThat(policies.code("gRPC", "ExponentialBackoffPolicy()").lifetime())
        .contains(Lifetime.PROCESS_LOCAL);
    assertThat(policies.code("Kafka", "ExponentialBackoff(1, 2, 9, 0)").lifetime()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Failsafe                     | RetryPolicy.builder() withMaxDuration(9s) Timeout.of(2s)              | 2000 9000
      Failsafe                     | RetryPolicy.builder()                                                 | none none
      Failsafe                     | withBackoff(1s, 9s)                                                   | ? ?
      MicroProfile Fault Tolerance | Timeout() Timeout.value(2) Timeout.unit(SECONDS) Retry()              | 2000 180000
      Resilience4j                 | TimeLimiter() Retry()                                                 | 1000 none
      guava-retrying               | RetryerBuilder.newBuilder() fixedTimeLimit(3, SECONDS)                | 3000 none
      guava-retrying               | RetryerBuilder.newBuilder() withAttemptTimeLimiter(limiter)           | ? none
      AWS SDK 2                    | RetryPolicy.builder(LEGACY) apiCallAttemptTimeout(1s) apiCallTimeout(8s) | 1000 8000
      Google GAX                   | RetrySettings.newBuilder() setInitialRpcTimeout(4s) setTotalTimeout(9s) | 4000 9000
      OkHttp                       | OkHttpClient.Builder() readTimeout(1s) callTimeout(5, SECONDS)        | none 5000
      Kafka                        | Properties() KafkaProducer(settings)                                  | 30000 120000
      OpenAI SDK                   | OpenAIOkHttpClient.fromEnv()                                          | 600000 none
      Spring Framework backoff     | ExponentialBackOff() setMaxElapsedTime(9000)                          | none none
      """)
  void timeoutsOfOneAttemptAndOfAll(String library, String calls, String expected) {
    Timeouts timeouts = policies.code(library, calls).timeouts();
    assertThat(Policies.word(timeouts.attemptMs()) + " " + Policies.word(timeouts.deadlineMs()))
        .isEqualTo(expected);
  }
}
