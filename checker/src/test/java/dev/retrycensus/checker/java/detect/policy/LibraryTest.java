package dev.retrycensus.checker.java.detect.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.checker.library.Catalogue;
import dev.retrycensus.checker.library.LibraryRule;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
  @TempDir Path root;

  @Test
  void aChainOrABlockOfSettersIsOneSite() {
    new Sources(root)
        .file(
            "Config.java",
            """
            import dev.failsafe.RetryPolicy;
            import org.springframework.retry.backoff.ExponentialBackOffPolicy;
            import org.springframework.retry.backoff.FixedBackOffPolicy;
            class Config {
              Object failsafe() {
                return RetryPolicy.builder()
                    .withBackoff(1, 30, SECONDS) // site: library
                    .withMaxRetries(3)
                    .build();
              }
              Object spring() {
                ExponentialBackOffPolicy policy = new ExponentialBackOffPolicy(); // site: library
                policy.setMultiplier(2);
                policy.setMaxInterval(9000);
                return policy;
              }
              Object fixed() {
                use(new FixedBackOffPolicy()); // site: fixed
                return RetryPolicy.builder().withDelay(ofSeconds(1)).build(); // site: fixed
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void staticImportsShadedPackagesAndFullNamesCount() {
    new Sources(root)
        .file(
            "A.java",
            """
            import static reactor.util.retry.Retry.backoff;
            class A {
              Object spec = backoff(3, ofSeconds(1)); // site: library
            }
            """)
        .file(
            "B.java",
            """
            import acme.shaded.org.apache.curator.retry.*;
            class B {
              Object policy = new ExponentialBackoffRetry(1000, 3); // site: library
            }
            """)
        .file(
            "C.java",
            """
            class C {
              Object retryer = new feign.Retryer.Default(); // site: library
            }
            """)
        .file(
            "Namesake.java",
            """
            class Namesake {
              Object other = Retry.backoff(car);
            }
            """)
        .assertAsMarked();
  }

  @Test
  void anAnnotationGrowsOnlyWithAMultiplier() {
    new Sources(root)
        .file(
            "Client.java",
            """
            import org.springframework.retry.annotation.*;
            @Retryable(backoff = @Backoff(delay = 5, multiplier = 3)) // site: library
            interface Client {
              @Retryable(backoff = @Backoff(delay = 100, multiplier = 2)) // site: library
              void grows();

              @Retryable(backoff = @Backoff(delay = 100)) // site: fixed
              void fixed();

              @Retryable(backoff = @Backoff(delay = 100, multiplier = 1.0)) // site: fixed
              void timesOne();
            }
            """)
        .assertAsMarked();
  }

  @Test
  void overloadsModesAndChainsThatGiveTheLibraryAway() {
    new Sources(root)
        .file(
            "Config.java",
            """
            import io.github.resilience4j.core.IntervalFunction;
            import software.amazon.awssdk.core.retry.RetryMode;
            class Config {
              Object grows = IntervalFunction.of(first, x -> x * 2); // site: library
              Object fixed = IntervalFunction.of(first); // site: fixed
              Object mode = builder.retryStrategy(RetryMode.STANDARD).build(); // site: library
              Object inner = s3.override(o -> o.retryPolicy(RetryMode.LEGACY)); // site: library
              boolean asked = chosen == RetryMode.ADAPTIVE;
              Object uni = call().onFailure().retry().withBackOff(a, b); // site: library
              Object namesake = other.withBackOff(a);
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aSubclassSetsAPolicyUpThroughSuper() {
    new Sources(root)
        .file(
            "Patient.java",
            """
            import feign.Retryer;
            class Patient extends Retryer.Default implements Cloneable {
              Patient() { super(100, 1000, 5); } // site: library
              Patient(int most) { super(100, 1000, most); } // site: library
              static class Namesake extends Logger.Default {
                Namesake() { super(100); }
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aClientAtItsDefaultsIsNoLikelyRetryAndOneThatIsOffIsSetAside() {
    Sources sources =
        new Sources(root)
            .file(
                "Clients.java",
                """
            import com.openai.client.okhttp.OpenAIOkHttpClient;
            class Clients {
              Object stock = OpenAIOkHttpClient.builder().apiKey(key).timeout(minute).build(); // site: client
              Object tuned = OpenAIOkHttpClient.builder().apiKey(key).maxRetries(5).build(); // site: client
              Object off = OpenAIOkHttpClient.builder().maxRetries(0).build(); // aside: switched-off
            }
            """);

    sources.assertAsMarked();
    assertThat(sources.census().sites())
        .extracting(Site::expression, Site::likelyRetry)
        .containsExactly(
            tuple("OpenAIOkHttpClient.builder()", false),
            tuple("OpenAIOkHttpClient.builder().maxRetries(5)", true));
  }

  @Test
  void configKeysThatSwitchGrowthOn() {
    new Sources(root)
        .members("")
        .file(
            "application.yml",
            """
            resilience4j.retry:
              instances:
                stock:
                  enableExponentialBackoff: true # site: config
                price:
                  enable-exponential-backoff: false # site: fixed
            ---
            spring:
              rabbitmq.listener.simple.retry:
                multiplier: ${FACTOR} # site: config
            """)
        .file("chart.yaml", "{{ if .on }}\nreplicas: [\n")
        .assertAsMarked();
  }

  @Test
  void propertiesAreReadAsTheJdkReadsThem() {
    Census census =
        new Sources(root)
            .members("")
            .file(
                "app.properties",
                """
                # spring.cloud.config.retry.multiplier=3
                spring.ai.retry.backoff.multiplier=1
                shop.Stock/reserve/ExponentialBackoff/factor : \\
                    3
                """)
            .census();

    assertThat(census.sites())
        .extracting(Site::line, Site::expression)
        .containsExactly(tuple(3, "shop.Stock/reserve/ExponentialBackoff/factor=3"));
  }

  @Test
  void aTemplateThatNamesAKeyCannotHide() {
    new Sources(root)
        .members("")
        .file(
            "chart.yaml",
            """
            {{ if .on }} # site: unparsed
            resilience4j.retry.instances.a.enableExponentialBackoff: [
            """)
        .assertAsMarked();
  }

  /** A rule that nothing can match would be a silent hole, so each gets the least code for it. */
  @Test
  void everyRuleOfTheCatalogueFindsItsApi() {
    Sources sources = new Sources(root);
    List<LibraryRule> rules = Catalogue.rules();
    for (int i = 0; i < rules.size(); i++) {
      LibraryRule rule = rules.get(i);
      String value = rule.only().isEmpty() ? "2" : rule.only().get(0).replace("*", "2");
      if (rule.kind() == LibraryRule.Kind.KEY) {
        sources.file(
            i + ".yml",
            rule.target().replace("[*]", "[0]").replace("*", "x")
                + ": "
                + value
                + " # site: "
                + (rule.grows() ? "config" : rule.form().label()));
      } else {
        String source = "import %s.*;\nclass Use {\n%s // site: %s\n}";
        sources.file(
            i + "/Use.java",
            source.formatted(rule.packages().get(0), use(rule, value), rule.form().label()));
      }
    }
    sources.assertAsMarked();
  }

  private static String use(LibraryRule rule, String value) {
    String companion = rule.requires().isEmpty() ? "other" : rule.requires().get(0);
    String arguments =
        String.join(", ", Collections.nCopies(rule.implied() ? 0 : Math.abs(rule.arity()), value));
    String call =
        rule.target().replace("*", "X")
            + "("
            + (rule.takesLambda() ? "it -> {}" : arguments)
            + ")."
            + companion
            + "(2);";
    return switch (rule.kind()) {
      case STATIC -> "Object o = " + call;
      case NEW -> "Object o = new " + call;
      case CALL -> "Object o = builder." + call;
      case PUT -> "Object o = map.put(\"" + rule.target().replace('-', '.') + "\", 2);";
      case FIELD -> "Object o = " + rule.target() + ";";
      case ANNOTATION -> "@" + rule.target() + "(" + companion + " = 2) void m() {}";
      case KEY -> throw new AssertionError(rule);
    };
  }
}
