package dev.retrycensus.checker.library;

import static dev.retrycensus.checker.library.Policies.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.checker.facts.Schedule;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyKeysTest {
  private static final String STOCK =
      """
      resilience4j.retry.instances.stock:
        wait-duration: 1s
        enable-exponential-backoff: true
        exponential-backoff-multiplier: 2
        exponential-max-wait-duration: 5s
      """;

  @TempDir Path root;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resilience4j.retry.instances.a: {enableExponentialBackoff: true, max_attempts: 7} | 500 500 7 3000 plain +attempts
          resilience4j.retry.instances[b]: {enableExponentialBackoff: true, waitDuration: 1000, exponentialMaxWaitDuration: 1s} | 1000 1500 3 2500 plain +attempts !limit-off
          resilience4j.retry.instances.a: {enableExponentialBackoff: true, waitDuration: 1s, maxAttempts: 2147483647} | 1000 none none none plain !limit-off
          resilience4j.circuitbreaker.instances.a: {enableExponentialBackoff: true, waitDurationInOpenState: 1s} | 1000 none none none plain
          spring.rabbitmq.template.retry: {enabled: true, multiplier: 2, max-attempts: 4} | 1000 4000 4 7000 plain +delay +attempts
          spring.rabbitmq.template.retry: {enabled: true, multiplier: 2, max-retries: 4} | 1000 8000 5 15000 plain +delay +attempts
          spring.rabbitmq.template.retry: {enabled: true, multiplier: 2} | 1000 ? ? ? plain +delay +attempts
          spring.kafka.retry.topic: {enabled: true, attempts: 4, backoff.multiplier: 2} | 1000 4000 4 7000 plain +delay +attempts
          spring.kafka.retry.topic: {enabled: true, attempts: 9, backoff: {multiplier: 2, max-delay: 0}} | 1000 ? 9 ? plain +attempts !limit-off
          spring.ai.retry: {max-attempts: 50, backoff.max-interval: 1h} | 2000 3600000 ? ? plain +delay +attempts
          spring.cloud.config: {fail-fast: true, retry.max-attempts: 3} | 1000 1100 3 2100 plain +delay +attempts
          spring.cloud.stream: {bindings.in.consumer.back-off-multiplier: 3, default.consumer.max-attempts: 4} | 1000 9000 4 13000 plain +delay +attempts
          spring.cloud.gateway.routes[0].filters: [!!str "Retry=3,BAD_GATEWAY,GET,10ms,30ms,2,false"] | 10 30 4 60 plain +delay +attempts
          spring.cloud.loadbalancer.retry.backoff.enabled: true | 8 8 2 8 jitter +attempts
          restart-strategy: {type: exponential-delay, exponential-delay.max-backoff: 2 min} | 1100 120000 none none jitter +delay
          consumer.reconnect.backoff.max.ms: 9000 | 60 9000 none none jitter +delay
          Job/run/ExponentialBackoff/maxDelay: 0 | ? ? ? ? ? !limit-off
          """)
  void figuresLimitsAndCautions(String yaml, String expected) {
    assertThat(summary(new Policies(root).keys(yaml))).isEqualTo(expected);
  }

  @Test
  void aKeyThatTheReleaseNoLongerReadsIsNoLimit() {
    PolicyFacts facts =
        new Policies(root)
            .file(
                "build.gradle.kts",
                "plugins { id(\"org.springframework.boot\") version \"4.0.1\" }")
            .keys(
                "spring.rabbitmq.template.retry: {enabled: true, multiplier: 2, max-attempts: 2}");

    assertThat(summary(facts)).isEqualTo("1000 4000 4 7000 plain +delay +attempts !limit-off");
  }

  @Test
  void theWorstProfileGivesTheFigures() {
    PolicyFacts facts =
        new Policies(root)
            .file("application-prod.yml", "resilience4j.retry.instances.stock.maxAttempts: 9")
            .file(
                "application-test.yml",
                "resilience4j.retry.instances.stock.enable-exponential-backoff: no")
            .keys(STOCK);

    assertThat(summary(facts)).isEqualTo("1000 5000 9 32000 plain +delay +attempts");
    assertThat(facts.schedule().cases())
        .extracting(Schedule.Case::name)
        .containsExactly("the default profile", "profile prod");
  }

  @Test
  void aLimitThatOneProfileSwitchesOffIsNone() {
    PolicyFacts facts =
        new Policies(root)
            .file(
                "application-prod.yml",
                "resilience4j.retry.instances.stock.maxAttempts: 2147483647")
            .keys(STOCK);

    assertThat(summary(facts)).isEqualTo("1000 5000 none none plain +delay !limit-off");
  }

  @Test
  void anotherSpellingOfADurationChangesNothing() {
    Policies policies = new Policies(root);

    assertThat(policies.keys(STOCK.replace("5s", "5000ms")).schedule())
        .isEqualTo(policies.keys(STOCK).schedule());
  }

  @Test
  void aSharedConfigIsAsBadAsTheWorstThatInheritsIt() {
    PolicyFacts facts =
        new Policies(root)
            .keys(
                """
                resilience4j.retry:
                  configs:
                    default: {max-attempts: 4}
                    shared: {enable-exponential-backoff: true, wait-duration: 1s}
                  instances:
                    few: {base-config: shared}
                    many: {base-config: shared, max-attempts: 5}
                    other: {max-attempts: 99}
                """);

    assertThat(summary(facts)).isEqualTo("1000 3375 5 8125 plain +attempts");
    assertThat(facts.schedule().cases()).hasSize(2);
  }

  @Test
  void whatGrowsByDefaultIsOneSiteUnlessAnotherRuleSpeaksForIt() {
    new Sources(root)
        .file(
            "application.yml",
            """
            spring.ai.retry:
              max-attempts: 50 # site: config
              backoff.max-interval: 1h
            spring.cloud.config.retry:
              max-attempts: 9
              multiplier: 2 # site: config
            spring.cloud.stream.bindings:
              fixed.consumer: {max-attempts: 9, back-off-multiplier: 1}
              once.consumer: {max-attempts: 1}
            spring.cloud.gateway.routes:
              - filters:
                  - Retry=3 # site: fixed
                  - AddRequestHeader=${a},b,c,d
                  - Retry=3,BAD_GATEWAY,GET,10ms,50ms,2,false # site: config
            resilience4j.retry.instances.c.enable-exponential-backoff: off # site: fixed
            """)
        .file(
            "Clients.java",
            """
            import com.azure.core.http.policy.*;
            import software.amazon.awssdk.retries.*;
            class Clients {
              Object azure = new RetryPolicy(); // site: library
              Object fixed = new RetryPolicy(new FixedDelay(3, second)); // site: fixed
              Object aws = StandardRetryStrategy.builder().build(); // site: library
              Object given = StandardRetryStrategy.builder()
                  .backoffStrategy(BackoffStrategy.exponentialDelay(a, b)); // site: library
            }
            """)
        .assertAsMarked();
  }
}
