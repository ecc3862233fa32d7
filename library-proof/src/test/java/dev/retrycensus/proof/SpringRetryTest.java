package dev.retrycensus.proof;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.retry.annotation.AnnotationAwareRetryOperationsInterceptor;
import org.springframework.retry.backoff.SleepingBackOffPolicy;
import org.springframework.retry.support.RetryTemplate;

class SpringRetryTest {
  private static final StandardEnvironment ENVIRONMENT = new StandardEnvironment();

  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> annotations() throws IOException {
    Grid.nameReleases(root);
    String method = " public void run(Runnable operation) { operation.run(); }";
    return new Grid(root, "org.springframework.retry.annotation.*")
        .ofMembers(
            SpringRetryTest::runAnnotated,
            """
            @Retryable(<<|maxAttempts = 9,|maxAttempts = Integer.MAX_VALUE,>> backoff = @Backoff(
                <<|delay = 100,|value = 5000,>> <<|maxDelay = 0,|maxDelay = 800,|maxDelay = 5000,>>
                <<multiplier = 2|multiplier = 1.5, random = true>>))
            """
                + method,
            """
            @Retryable(<<|backoff = @Backoff(70)|backoff = @Backoff(delay = 0)|backoff = @Backoff(delay = 800, maxDelay = 900)|backoff = @Backoff(delay = 900, maxDelay = 100)>>)
            """
                + method,
            """
            @Retryable(maxAttempts = 4, backoff = @Backoff(delayExpression = "<<${delay:790}|#{790}>>"
                <<|, maxDelay = 900|, maxDelay = 1010|, maxDelayExpression = "${cap:900}"|, maxDelayExpression = "#{900}">>))
            """
                + method,
            """
            @Retryable(maxAttempts = 3, maxAttemptsExpression = "<<${tries:7}|#{6}>>",
                backoff = @Backoff(delayExpression = "<<${delay:200}|#{200}|${delay:3000}>>", multiplierExpression = "${by:3}",
                    maxDelay = <<800|2000>><<|, maxDelayExpression = "${cap:100}"|, maxDelayExpression = "#{100}">>))
            """
                + method);
  }

  @TestFactory
  Stream<DynamicTest> templates() throws IOException {
    return new Grid(
            root,
            "java.time.Duration",
            "org.springframework.retry.backoff.*",
            "org.springframework.retry.policy.*",
            "org.springframework.retry.support.*")
        .ofBodies(
            RetryTemplate.class,
            SpringRetryTest::run,
            """
            return RetryTemplate.builder()<<|.maxAttempts(1)|.maxAttempts(8)|.infiniteRetry()>>
                .exponentialBackoff(<<100, 2, 900|100, 2, 100|100, 1.5, 9000, true|Duration.ofSeconds(1), 3, Duration.ofSeconds(20)>>)
                .build();
            """,
            "return RetryTemplate.builder()<<|.maxAttempts(5)>>.fixedBackoff(70).build();",
            """
            ExponentialBackOffPolicy backOff = new ExponentialBackOffPolicy();
            <<|backOff.setInitialInterval(0);|backOff.setInitialInterval(40000);>>
            <<|backOff.setMultiplier(0.5);|backOff.setMultiplier(3);>>
            <<|backOff.setMaxInterval(0);|backOff.setMaxInterval(500);>>
            RetryTemplate template = new RetryTemplate();
            <<|template.setRetryPolicy(new SimpleRetryPolicy(6));>>
            template.setBackOffPolicy(backOff);
            return template;
            """);
  }

  private static Trace run(RetryTemplate template) throws ReflectiveOperationException {
    Trace trace = new Trace();
    // The builder takes no sleeper, and the template does not hand out its policy.
    Field backOff = RetryTemplate.class.getDeclaredField("backOffPolicy");
    backOff.setAccessible(true);
    template.setBackOffPolicy(
        ((SleepingBackOffPolicy<?>) backOff.get(template)).withSleeper(trace::waited));
    template.execute(context -> attempt(trace), exhausted -> null);
    return trace;
  }

  private static Trace runAnnotated(Object sample) throws ReflectiveOperationException {
    Trace trace = new Trace();
    DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
    beans.addEmbeddedValueResolver(ENVIRONMENT::resolvePlaceholders);
    AnnotationAwareRetryOperationsInterceptor retries =
        new AnnotationAwareRetryOperationsInterceptor();
    retries.setBeanFactory(beans);
    retries.setSleeper(trace::waited);
    ProxyFactory proxies = new ProxyFactory(sample);
    proxies.addAdvisor(new DefaultPointcutAdvisor(retries));
    Object proxy = proxies.getProxy(sample.getClass().getClassLoader());
    try {
      Runnable operation = () -> attempt(trace);
      sample.getClass().getMethod("run", Runnable.class).invoke(proxy, operation);
    } catch (InvocationTargetException thrown) {
      if (!(thrown.getCause() instanceof Failure)) {
        throw thrown;
      }
    }
    return trace;
  }

  private static Void attempt(Trace trace) {
    if (trace.attempt()) {
      throw new Failure();
    }
    return null;
  }
}
