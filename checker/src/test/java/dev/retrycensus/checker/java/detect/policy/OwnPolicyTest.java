package dev.retrycensus.checker.java.detect.policy;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnPolicyTest {
  private static final String PACER =
      """
      package shop;
      public class Pacer {
        public long nextDelay(int attempt) {
          return base << attempt; // site: shift
        }
      }
      """;

  @TempDir Path root;

  @Test
  void eachConstructionOfAClassThatHoldsGrowthIsASite() {
    new Sources(root)
        .file("shop/Pacer.java", PACER)
        .file("shop/SlowPacer.java", "package shop; class SlowPacer extends Pacer {}")
        .file(
            "shop/Feed.java",
            """
            package shop;
            class Feed {
              Pacer declaredOnly;
              Pacer a = new Pacer(100, 9000); // site: own
              Pacer b = new SlowPacer(); // site: own
              Supplier<Pacer> c = Pacer::new; // site: own
            }
            """)
        .file("race/Run.java", "package race; class Run { Object namesake = new Pacer(); }")
        .assertAsMarked();
  }

  @Test
  void aSmallClassWhoseJobIsThePauseIsAPolicy() {
    new Sources(root)
        .file(
            "Throttle.java",
            """
            class Throttle {
              void backOff() { Thread.sleep(Math.min(max, base << attempt++)); } // site: shift
            }
            class Brake {
              void pause() { Thread.sleep(next()); }
              private long next() { return base << attempt++; } // site: shift
            }
            class Client {
              void waitForJob() { while (!done()) Thread.sleep(base << attempt++); } // site: shift
            }
            """)
        .members(
            """
            Object a = new Throttle(100, 5000); // site: own
            Object b = Brake.builder().base(100).build(); // site: own
            Object c = new Client(100);
            """)
        .assertAsMarked();
  }

  @Test
  void aSubclassIsASiteWhereItChoosesASetting() {
    new Sources(root)
        .file("shop/Pacer.java", PACER)
        .file(
            "shop/Slow.java",
            """
            package shop;
            class Slow extends Pacer {
              Slow() { super(100, 9000); } // site: own
              Slow(long base, long max) { super(base, max); } // aside: own-builder
            }
            """)
        .assertAsMarked();
  }

  @Test
  void namesFindAPolicyWhoseSourceIsElsewhere() {
    new Sources(root)
        .members(
            """
            void configure(Builder builder) {
              use(new JitteredBackoff(100, 9000)); // site: own
              use(Backoffs.exponential(100)); // site: own
              use(other.exponentialBackoff(1, 2)); // site: own
              use(third.setRetryLogic(BackoffType.EXPONENTIAL)); // site: own
              use(fourth.setInitialBackoffMillis(1).setMaxBackoffMillis(9)); // site: own
              use(new FixedBackOff(100, 3));
              use(new ExponentialDistribution(2));
              use(new BackoffException("no"));
              use(settings.getExponentialBackoff());
            }
            """)
        .assertAsMarked();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new RetryConfig(initialDelay, maxDelay)",
        "RetryConfig.of(3, multiplier)",
        "Delays.linear(5)",
        "use(WaitStrategy.EXPONENTIAL)"
      })
  void aTypeThatOnlySpeaksOfRetryingNeedsAWordOfGrowth(String policy) {
    new Sources(root)
        .members(
            "Object grows = " + policy + "; // site: own\nObject fixed = new RetryConfig(3);\n")
        .assertAsMarked();
  }

  @Test
  void aPolicysOwnBuilderOnlyPassesOnWhatItsCallersChose() {
    new Sources(root)
        .file(
            "ExponentialBackoff.java",
            """
            class ExponentialBackoff {
              static class Builder {
                ExponentialBackoff build() {
                  return new ExponentialBackoff(this); // aside: own-builder
                }
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void theScopeNamesTheRest() {
    new Sources(root)
        .policies("Tasks.retry", "Patience")
        .members(
            """
            void run() {
              Tasks.foreach(items).retry(3).run(task); // site: own
              use(new Patience(3)); // site: own
              Tasks.foreach(items).run(task);
            }
            """)
        .assertAsMarked();
  }
}
