package dev.retrycensus.checker.witness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextWitnessTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.properties | r.max : 3                      | r.max=3   | holds
          a.properties | r.max=3                        | r.max = 3 | holds
          a.properties | r.max=30                       | r.max=3   | line 1 gives the key another value; nearest: r.max=30
          a.properties | r.max=3¶r.max=99               | r.max=3   | line 2 gives the key another value; nearest: r.max=99
          a.properties | r.max=3¶#---¶r.max=99          | r.max=3   | line 3 gives the key another value; nearest: r.max=99
          a.properties | #r.max=3                       | r.max=3   | the key is not set
          a.properties | x=\\¶r.max=3                   | r.max=3   | the key is not set; nearest: x=r.max=3
          a.yml        | r:¶  max: "3" # few            | r.max=3   | holds
          a.yml        | r:¶  - max: 3                  | r[0].max=3 | holds
          a.yml        | r:¶  max: 3                    | max=3     | the key is not set; nearest: r.max=3
          a.yml        | r:¶  max: 3                    | max: 3    | a setting is cited with "code": "full.key=value"; nearest: r.max=3
          a.yml        | r:¶  # max: 3¶  min: 3         | r.max=3   | the key is not set; nearest: r.min=3
          a.yml        | r:¶  max: 3¶  max: 9           | r.max=3   | line 3 gives the key another value; nearest: r.max=9
          a.yml        | max: 3¶---¶spring.config.activate.on-profile: dev¶max: 9 | max=3 | holds
          a.yml        | max: [3                        | max=3     | the file is not well-formed, so its settings cannot be read: line 1 is not valid YAML (expected ',' or ']', but got <stream end>)
          a.conf       | r {¶  max = 3  ¶}              | max = 3   | holds
          a.conf       | max = 30                       | max = 3   | no such line; nearest: max = 30
          a.conf       | # max = 3                      | max = 3   | no such line; nearest: # max = 3
          a.conf       | # max = 3                      | # max = 3 | the line is there only in a comment
          a.xml        | <!--¶<max>3</max>¶-->          | <max>3</max> | the line is there only in a comment
          a.kt         | /*¶val max = 3¶*/              | val max = 3  | the line is there only in a comment
          a.gradle     | include "a/*"¶max = 3          | max = 3   | holds
          """)
  void aSettingOrALineIsMatchedWhole(String path, String content, String code, String verdict) {
    assertThat(new Tree(folder).with(path, content).verdict(Witness.code(path, code)))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c#/a.conf          | holds
          old/a.conf         | no such file; nearest: c#/a.conf
          C#/A.conf          | no such file; nearest: c#/a.conf
          c#/b.conf          | no such file; nearest: c#/a.conf
          ./c#/a.conf        | no such file; nearest: c#/a.conf
          c#\\a.conf         | paths are written with /, not with backslashes; nearest: c#/a.conf
          ../outside.conf    | the path must stay below the root, without ..
          /outside.conf      | the path must be relative to the root
          c#                 | the path names a directory
          c#/a.conf#max      | only Java files have members
          A.java             | a witness in a Java file names a member, as path#Type.member; nearest: A.max
          retry-census.json  | the registry cannot be its own witness
          target/b.txt       | the file is build output
          """)
  void aRefNamesAFileOfTheTree(String ref, String verdict) {
    new Tree(folder).with("outside.conf", "max = 3");
    Tree tree =
        new Tree(folder.resolve("root"))
            .with("c#/a.conf", "max = 3")
            .with("A.java", "class A { int max = 3; }")
            .with("pom.xml", "")
            .with("target/b.txt", "max = 3")
            .with("retry-census.json", "max = 3");
    assertThat(tree.verdict(Witness.code(ref, "max = 3"))).startsWith(verdict);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkOutOfTheRootDoesNotResolve() throws IOException {
    new Tree(folder).with("outside/a.conf", "max = 3");
    Tree tree = new Tree(folder.resolve("root")).with("README", "");
    Files.createSymbolicLink(tree.root().resolve("folder"), folder.resolve("outside"));
    Files.createSymbolicLink(tree.root().resolve("file.conf"), folder.resolve("outside/a.conf"));

    assertThat(tree.verdict(Witness.code("folder/a.conf", "max = 3"))).contains("symbolic link");
    assertThat(tree.verdict(Witness.code("file.conf", "max = 3"))).contains("symbolic link");
  }
}
