package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final String TEXT =
      """
      {"sites": {
      \t"src/A.java#A.wait:0123abcd":
          {"witnesses": [
            {"ref": "T.java#T.eases"}],
           "reason": "Größe", "kind": "not-a-retry"}},
       "scope": {"families": ["retry-loop", "growth"], "policies": ["Tasks.retry"],
                 "exclude": [{"reason": "vendored", "glob": "lib/**"}]},
       "version": 1, "$schema": "schema.json"}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void encodingLineEndsAndKeyOrderMakeNoDifference(String charset) {
    for (String mark : List.of("", "\uFEFF")) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        Registry registry =
            Samples.read((mark + TEXT.replace("\n", lineEnd)).getBytes(Charset.forName(charset)));
        StoredEntry stored = registry.entries().iterator().next();

        assertThat(stored.problems()).isEmpty();
        assertThat(stored.line()).isEqualTo(2);
        assertThat(stored.entry().orElseThrow().reason()).isEqualTo("Größe");
        assertThat(stored.citations())
            .containsExactly(new StoredEntry.Citation(Witness.test("T.java#T.eases"), 4));
        assertThat(registry.scope().families()).containsExactly(Family.GROWTH, Family.RETRY_LOOP);
        assertThat(registry.scope().policies()).containsExactly("Tasks.retry");
        assertThat(registry.scope().exclude())
            .containsExactly(new Scope.Exclusion("lib/**", "vendored"));
      }
    }
  }

  @Test
  void anotherEncodingIsRefusedRatherThanGarbled() {
    assertThatThrownBy(() -> Samples.read(TEXT.getBytes(ISO_8859_1)))
        .hasMessage("r.json:5:19: this character is not valid UTF-8; save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ^^                                       | 1:1: the file is empty
          []                                       | 1:1: the registry must be an object
          {`version`: 1,¶ `sites`: {},¶}           | 2:13: malformed JSON: trailing comma before }
          {`a`: [1, ]}                             | 1:9: malformed JSON: trailing comma before ]
          {¶  // why¶}                             | 2:3: malformed JSON: JSON has no comments; put the text in the entry's `note`
          {`a`: 1 /* why */}                       | 1:9: malformed JSON: JSON has no comments
          {'a': 1}                                 | 1:2: malformed JSON: keys and strings take straight double quotes
          {“a”: 1}                                 | 1:2: malformed JSON: keys and strings take straight double quotes
          {`a`: 1¶ `b`: 2}                         | 2:2: malformed JSON: expected a comma
          {`a`: `src\\main`}                       | 1:12: malformed JSON: a backslash starts an escape; write paths with /
          {`a`: `open¶}                            | 1:12: malformed JSON: the line ends inside a string
          {`a`: {¶                                 | 1:8: malformed JSON: the file ends early
          {} {}                                    | 1:4: malformed JSON: more text follows
          {`a`: 1,¶ `a`: 2}                        | 2:2: duplicate key `a`, first on line 1
          {¶<<<<<<< HEAD¶=======¶>>>>>>> b¶}       | 2:1: merge-conflict marker
          {`novel`: 0, `version`: 4}               | 1:14: version 4 is newer than this release reads (3)
          {`version`: `1`, `sites`: {}}            | 1:2: `version` must be the number 3
          {`sites`: {}}                            | 1:1: the registry needs `version`
          {`version`: 1}                           | 1:1: the registry needs `sites`
          {`version`: 1, `sites`: [1]}             | 1:16: `sites` must be an object
          {`version`: 1, `Sites`: {}}              | 1:16: unknown key `Sites` in the registry; did you mean `sites`?
          """)
  void aFaultOutsideTheEntriesNamesPlaceAndCause(String text, String message) {
    assertThatThrownBy(() -> Samples.read(text.replace('¶', '\n')))
        .isInstanceOf(RegistryException.class)
        .hasMessageStartingWith("r.json:" + message.replace('`', '"'));
  }

  @Test
  void aFaultFarIntoALargeFileKeepsItsPlace() {
    String text = "{`a`: [\n" + "`some padding`,\n".repeat(10_000) + "]}";
    assertThatThrownBy(() -> Samples.read(text))
        .hasMessageStartingWith("r.json:10001:15: malformed JSON: trailing comma");
  }

  @Test
  void depthAndNumberOfValuesAreLimited() {
    assertThatThrownBy(() -> Samples.read("[".repeat(100_000)))
        .hasMessageContaining("nested more than 32 deep");
    assertThatThrownBy(() -> Samples.read("[" + "0,".repeat(JsonReader.MAX_VALUES) + "0]"))
        .hasMessageContaining("its own root and registry");
  }
}
