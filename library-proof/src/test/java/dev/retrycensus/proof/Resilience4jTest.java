package dev.retrycensus.proof;

import io.github.resilience4j.common.CompositeCustomizer;
import io.github.resilience4j.common.retry.configuration.CommonRetryConfigurationProperties;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class Resilience4jTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> code() throws IOException {
    return new Grid(
            root,
            "io.github.resilience4j.core.IntervalFunction",
            "io.github.resilience4j.retry.RetryConfig",
            "java.time.Duration")
        .ofBodies(
            RetryConfig.class,
            Resilience4jTest::run,
            """
            return RetryConfig.custom()<<|.maxAttempts(0)|.maxAttempts(1)|.maxAttempts(8)|.maxAttempts(Integer.MAX_VALUE)>>
                .intervalFunction(IntervalFunction.ofExponential<<Backoff|RandomBackoff>>(
                    <<|200|0|200, 2|200, 2, 900L|Duration.ofSeconds(1), 3, Duration.ofSeconds(5)>>))
                .build();
            """,
            """
            return RetryConfig.custom()<<|.maxAttempts(5)>>
                <<|.waitDuration(Duration.ofMillis(70))|.intervalFunction(IntervalFunction.of(70))|.intervalFunction(IntervalFunction.ofRandomized(200, 0.3))>>.build();
            """,
            """
            return RetryConfig.custom().maxAttempts(6)
                .intervalFunction(IntervalFunction.ofExponentialRandomBackoff(200, 2, <<0.1|0.0|0.2, 900>>))
                .build();
            """);
  }

  @TestFactory
  Stream<DynamicTest> properties() throws IOException {
    return new Grid(root)
        .ofYaml(
            Resilience4jTest::load,
            Resilience4jTest::run,
            """
            resilience4j.retry.instances.stock:
              enable-exponential-backoff: true
              <<|maxAttempts: 7>>
              <<|wait-duration: 1s|wait_duration: ${NO_SUCH_VARIABLE:200}>>
              <<|exponential-backoff-multiplier: 3>>
              <<|exponential-max-wait-duration: PT2S>>
              <<|enable-randomized-wait: true>>
              <<|randomized-wait-factor: 0.1>>
            """,
            """
            resilience4j.retry.instances.stock:
              <<max-attempts: 5|enable-exponential-backoff: false>>
              <<|wait-duration: 70ms>>
              <<|enable-randomized-wait: true>>
            """,
            """
            resilience4j.retry:
              configs:
                <<default|shared>>:
                  max-attempts: 6
                  <<|wait-duration: 300ms>>
                  <<|exponential-backoff-multiplier: 2>>
                  <<|exponential-max-wait-duration: 2s>>
              instances.stock:
                enable-exponential-backoff: true
                <<|wait-duration: 1s>>
            <<|---\nresilience4j.retry.instances.stock.maxAttempts: 4>>
            """,
            """
            resilience4j.retry:
              configs:
                default: {max-attempts: 5}
                shared:
                  enable-exponential-backoff: true
                  wait-duration: 300ms
                  <<|exponential-backoff-multiplier: 2>>
              instances.stock:
                base-config: shared
                <<|wait-duration: 1s>>
                <<|exponential-max-wait-duration: 2s>>
                <<|max-attempts: 8>>
            """);
  }

  /** Spring Boot itself reads the file and binds its keys. */
  private static RetryConfig load(Path folder) {
    StandardEnvironment environment = new StandardEnvironment();
    Map<String, Object> location = Map.of("spring.config.location", folder.toUri().toString());
    environment.getPropertySources().addFirst(new MapPropertySource("location", location));
    ConfigDataEnvironmentPostProcessor.applyTo(environment);
    return Binder.get(environment)
        .bind("resilience4j.retry", CommonRetryConfigurationProperties.class)
        .get()
        .createRetryConfig("stock", new CompositeCustomizer<>(List.of()));
  }

  private static Trace run(RetryConfig config) {
    Retry.AsyncContext<Object> context = Retry.of("stock", config).asyncContext();
    return Trace.of(attempt -> context.onError(new Failure()));
  }
}
