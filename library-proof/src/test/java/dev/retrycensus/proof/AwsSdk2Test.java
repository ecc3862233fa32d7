package dev.retrycensus.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.retry.RetryPolicy;
import software.amazon.awssdk.core.retry.RetryPolicyContext;
import software.amazon.awssdk.retries.api.AcquireInitialTokenRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenRequest;
import software.amazon.awssdk.retries.api.RefreshRetryTokenResponse;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.retries.api.RetryToken;
import software.amazon.awssdk.retries.api.TokenAcquisitionFailedException;

class AwsSdk2Test {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> strategies() throws IOException {
    return new Grid(
            root,
            "java.time.Duration",
            "software.amazon.awssdk.retries.*",
            "software.amazon.awssdk.retries.api.*")
        .ofBodies(
            RetryStrategy.class,
            AwsSdk2Test::run,
            """
            return <<StandardRetryStrategy.builder|LegacyRetryStrategy.builder|DefaultRetryStrategy.standardStrategyBuilder>>()
                <<|.maxAttempts(1)|.maxAttempts(10)>>
                .retryOnException(e -> true).treatAsThrottling(e -> true).build();
            """,
            """
            return <<Standard|Legacy>>RetryStrategy.builder()<<|.maxAttempts(8)>>
                .backoffStrategy(BackoffStrategy.exponentialDelay<<|HalfJitter|WithoutJitter>>(
                    Duration.ofMillis(300), <<Duration.ofSeconds(5)|Duration.ofMillis(200)>>))
                .retryOnException(e -> true).treatAsThrottling(e -> false).build();
            """);
  }

  @TestFactory
  Stream<DynamicTest> policiesUnderThrottling() throws IOException {
    return new Grid(
            root,
            "java.time.Duration",
            "software.amazon.awssdk.core.retry.*",
            "software.amazon.awssdk.core.retry.backoff.*")
        .ofBodies(
            RetryPolicy.class,
            AwsSdk2Test::runThrottled,
            """
            return RetryPolicy.builder(RetryMode.<<LEGACY|STANDARD>>)<<|.numRetries(0)|.numRetries(7)>>.build();
            """,
            """
            return RetryPolicy.builder(RetryMode.LEGACY)<<|.numRetries(5)>>
                .throttlingBackoffStrategy(<<Full|Equal>>JitterBackoffStrategy.builder()
                    .baseDelay(Duration.ofSeconds(2)).maxBackoffTime(Duration.ofSeconds(<<1|20>>)).build())
                .build();
            """);
  }

  private static Trace run(RetryStrategy strategy) {
    AtomicReference<RetryToken> token =
        new AtomicReference<>(
            strategy.acquireInitialToken(AcquireInitialTokenRequest.create("test")).token());
    return Trace.of(
        attempt -> {
          try {
            RefreshRetryTokenResponse next =
                strategy.refreshRetryToken(
                    RefreshRetryTokenRequest.builder()
                        .token(token.get())
                        .failure(new Failure())
                        .build());
            token.set(next.token());
            return next.delay().toMillis();
          } catch (TokenAcquisitionFailedException exhausted) {
            return Trace.STOP;
          }
        });
  }

  private static Trace runThrottled(RetryPolicy policy) {
    return Trace.of(
        attempt -> {
          RetryPolicyContext context =
              RetryPolicyContext.builder().retriesAttempted(attempt - 1).build();
          return attempt > policy.numRetries()
              ? Trace.STOP
              : policy.throttlingBackoffStrategy().computeDelayBeforeNextRetry(context).toMillis();
        });
  }
}
