package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Globs are stored in users' registries, so their meaning is fixed. */
class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          **/Gen.java     | Gen.java           | true
          src/**/Gen.java | src/Gen.java       | true
          src/**/Gen.java | src/a/b/Gen.java   | true
          vendor          | vendor/a/Bits.java | true
          vendor/         | vendor/Bits.java   | true
          vendor          | vendored/Bits.java | false
          vendor          | Vendor/Bits.java   | false
          *.java          | src/A.java         | false
          A?.{java,kt}    | A1.kt              | true
          [id]/*          | [id]/A.java        | true
          [id]/*          | i/A.java           | false
          {open/*         | {open/A.java       | true
          """)
  void matches(String glob, String path, boolean expected) {
    assertThat(new Glob(glob).matches(path)).isEqualTo(expected);
  }
}
