package dev.retrycensus.checker.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sets the tool's figures beside those of real runs. A figure may be unknown, and never wrong. */
class DifferentialTest {
  @TempDir Path root;

  @Test
  void figuresAreTheRealOnes() {
    assertAgreement(Sample.quick(120));
  }

  @Test
  @Tag("slow")
  void figuresAreTheRealOnesInManyPrograms() {
    assertAgreement(Sample.large(1_000));
  }

  private void assertAgreement(Sample sample) {
    Score score = Score.of(sample.programs(), root);

    assertAll(
        score.toString(),
        () -> sample.assertNone("have a wrong figure", score.wrongPrograms()),
        () ->
            assertThat(score.shareKnown()).as("share of known figures").isGreaterThanOrEqualTo(0.9),
        () ->
            assertThat(score.withoutSite().size())
                .as("programs with no site")
                .isLessThanOrEqualTo(Math.max(2, sample.count() / 20)));
  }
}
