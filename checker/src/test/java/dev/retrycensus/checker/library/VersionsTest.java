package dev.retrycensus.checker.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionsTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          pom.xml | <artifactId>core</artifactId> <version>3.8.1.RELEASE</version>
          pom.xml | <v.core>3.8.1</v.core> <artifactId>core</artifactId><version>${v.core}</version>
          pom.xml | <!-- <artifactId>core</artifactId><version>2</version> --> core:3.8.1
          build.gradle | api 'io:extra-core:1.0'; api 'io:core:3.8.1'
          build.gradle | ext.coreVersion = '3.8.1'; api "io:core:$coreVersion"
          build.gradle | api group: 'io', name: 'core', version: '3.8.1'
          build.gradle.kts | id("core") version "3.8.1"
          gradle.properties | core=3.8.1
          gradle/libs.versions.toml | c = "3.8.1" x = { module = "io:core", version.ref = "c" }
          """)
  void theWaysToNameAVersion(String path, String text) {
    Versions versions = Versions.of(new Policies(root).file(path, text).tree());

    assertThat(versions.versionOf("core", "app/Job.java")).contains("3.8.1");
  }

  @Test
  void theNearestFileWinsAndOthersCountOnlyIfTheyAgree() {
    Versions versions =
        Versions.of(
            new Policies(root)
                .file("old/build.gradle", "api 'io:core:2.0'; api 'io:util:5.0'")
                .file("new/build.gradle", "api 'io:core:3.0'")
                .tree());

    assertThat(versions.versionOf("core", "old/Job.java")).contains("2.0");
    assertThat(versions.versionOf("core", "third/Job.java")).isEmpty();
    assertThat(versions.versionOf("util", "third/Job.java")).contains("5.0");
  }
}
