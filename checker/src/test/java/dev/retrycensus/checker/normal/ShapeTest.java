package dev.retrycensus.checker.normal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShapeTest {
  @Test
  void aConstantOfTheJdkIsSpelledAlikeInEveryJvm() {
    assertThat(Shape.constant(String.CASE_INSENSITIVE_ORDER).label)
        .isEqualTo("java.lang.String$CaseInsensitiveComparator");
  }
}
