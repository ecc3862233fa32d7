package dev.retrycensus.checker.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.registry.Lifetime;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way from Java code to a formula: which calls belong to a policy, and with what values. */
class PolicyCodeTest {
  @TempDir Path root;

  @Test
  void settersCountInAConstructorAndInAHelper() {
    String members =
        """
        final ExponentialBackOff field = new ExponentialBackOff(100, 2);
        Job() { field.setMaxAttempts(2); }
        Object local() {
          ExponentialBackOff local = new ExponentialBackOff(100, 2);
          tune(local);
          return local;
        }
        void tune(ExponentialBackOff given) { given.setMaxAttempts(3); }
        """;
    assertThat(figures("org.springframework.util.backoff", members))
        .containsExactly("100 200 3 300", "100 400 4 700");
  }

  @Test
  void aVariableMayHoldTwoPoliciesInTurn() {
    String members =
        """
        void both() {
          var policy = new ExponentialBackOff(100, 2);
          policy.setMaxAttempts(2);
          use(policy);
          policy = new ExponentialBackOff(100, 2);
          policy.setMaxAttempts(3);
          use(policy);
        }
        """;
    assertThat(figures("org.springframework.util.backoff", members))
        .containsExactly("100 200 3 300", "100 400 4 700");
  }

  @Test
  void aSubclassSetsItselfUp() {
    String members =
        """
        Object unnamed = new ExponentialBackOff(100, 2) {{ setMaxAttempts(2); }};
        class Named extends ExponentialBackOff {
          Named() { super(100, 2); setMaxAttempts(3); }
        }
        """;
    assertThat(figures("org.springframework.util.backoff", members))
        .containsExactly("100 200 3 300", "100 400 4 700");
  }

  @Test
  void aLimitMayComeFromAHelperByWayOfABuilder() {
    String members =
        """
        StopStrategy stop() { return StopStrategies.stopAfterAttempt(3); }
        Object retryer() {
          RetryerBuilder<Boolean> builder = RetryerBuilder.newBuilder();
          builder.withWaitStrategy(WaitStrategies.exponentialWait(100, 1, TimeUnit.SECONDS));
          builder.withStopStrategy(stop());
          return builder.build();
        }
        """;
    assertThat(figures("com.github.rholder.retry", members)).containsExactly("200 400 3 600");
  }

  @Test
  void policiesInOneStatementKeepTheirOwnValues() {
    String members =
        """
        Object all = Map.of(
            "a", RetryOptions.newBuilder().setMaximumAttempts(2).build(),
            "b", RetryOptions.newBuilder().setMaximumAttempts(3).build());
        """;
    assertThat(figures("io.temporal.common", members))
        .containsExactly("1000 1000 2 1000", "1000 2000 3 3000");
  }

  @Test
  void aCircuitBreakersDelayIsNotTheRetrys() {
    String members =
        """
        Object executor = Failsafe.with(
            RetryPolicy.builder().withBackoff(1, 9, ChronoUnit.SECONDS).build(),
            CircuitBreaker.builder().withDelay(Duration.ofMinutes(1)).build());
        """;
    assertThat(figures("dev.failsafe", members)).containsExactly("1000 2000 3 3000");
  }

  @Test
  void aSetterUnderAConditionGivesTheWorseCase() {
    String members =
        """
        Object options(boolean patient) {
          RetryOptions.Builder builder = RetryOptions.newBuilder();
          if (patient) { builder.setMaximumAttempts(3); } else { builder.setMaximumAttempts(2); }
          return builder.build();
        }
        """;
    assertThat(figures("io.temporal.common", members)).containsExactly("1000 2000 3 3000");
  }

  @Test
  void anImmutablePolicyChangesOnlyIfTheResultIsKept() {
    String members =
        """
        Object spec() {
          RetryBackoffSpec spec = Retry.backoff(2, Duration.ofSeconds(1));
          spec = spec.jitter(0);
          spec.maxBackoff(Duration.ofSeconds(1));
          return spec;
        }
        """;
    assertThat(figures("reactor.util.retry", members)).containsExactly("1000 2000 3 3000");
  }

  @Test
  void aPolicyMayStandInATernaryInALambda() {
    String members =
        """
        Object all = ids.concatMap(id -> dry ? none() : load(id).retryWhen(
            Retry.backoff(2, Duration.ofSeconds(1)).jitter(0)));
        """;
    assertThat(figures("reactor.util.retry", members)).containsExactly("1000 2000 3 3000");
  }

  @Test
  void theAnnotationBesideTheSiteGivesItsAttributes() {
    String members =
        """
        @Retry(maxRetries = 2, delay = 100, jitter = 0)
        @CircuitBreaker(delay = 5000)
        @ExponentialBackoff
        void load() {}
        """;
    assertThat(figures("io.smallrye.faulttolerance.api", members)).containsExactly("100 200 3 300");
  }

  @Test
  void aLibrarysOwnDurationTypeHasAValue() {
    String members =
        """
        static final TimeValue FIRST = TimeValue.timeValueMillis(50);
        Object policy = BackoffPolicy.exponentialBackoff(FIRST, 3);
        """;
    assertThat(figures("org.elasticsearch.action.bulk", members)).containsExactly("50 80 4 190");
  }

  @Test
  void aBuilderThatIsNamedForBackoffHasItsFormula() {
    String members = "Object b = BackOff.builder().delay(1000).multiplier(10.0).maxDelay(10000);";
    assertThat(figures("org.apache.camel.util.backoff", members))
        .containsExactly("10000 100000 none none");
  }

  @Test
  void theCountThatAPolicyIsAskedWithGivesTheLifetime() {
    write(
        "org.apache.kafka.common.utils",
        """
        final ExponentialBackoff backoff = new ExponentialBackoff(100, 2, 1000, 0);
        int attempts;
        long next() { return backoff.backoff(attempts++); }
        """);
    assertThat(new Reviews(Options.of(root)).explain("Job.backoff", Map.of()).lifetime())
        .contains(Lifetime.PROCESS_LOCAL);
  }

  /** The first wait, the longest, the attempts and the total of each site. */
  private List<String> figures(String library, String members) {
    write(library, members);
    return new RetryCensus(Options.of(root))
        .list().stream()
            .map(row -> row.behaviour().schedule().orElseThrow().figures())
            .map(figures -> String.join(" ", figures.stream().map(Policies::word).toList()))
            .toList();
  }

  private void write(String library, String members) {
    String imports =
        "import java.time.*; import java.time.temporal.*; import java.util.concurrent.*;";
    new Policies(root)
        .file("Job.java", "import %s.*; %s\nclass Job {\n%s}".formatted(library, imports, members));
  }
}
