package dev.retrycensus.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
  private static final SiteId ID = SiteId.parse(Samples.ID).orElseThrow();

  @Test
  void theLayoutIsFixedAndKeepsWhatItDoesNotUnderstand() {
    Registry registry =
        Samples.read(
            """
            {`sites`: {`z`: 7, `a`: {`owner`: [1.50, null], `note`: `é`, `kind`: `backlgo`}},
             `scope`: {`families`: [`growth`, `policy`]}, `version`: 1, `$schema`: `s.json`}
            """);

    assertThat(registry.edit().put(ID, Samples.growth()).build().toJson())
        .isEqualTo(
            """
            {
              "$schema": "s.json",
              "version": 1,
              "scope": {
                "families": ["growth", "policy"]
              },
              "sites": {
                "a": {
                  "kind": "backlgo",
                  "note": "é",
                  "owner": [
                    1.50,
                    null
                  ]
                },
                "src/A.java#A.wait:0123abcd": {
                  "kind": "retry-growth",
                  "expression": "d *= 2",
                  "lifetime": "in-cycle",
                  "bounds": [
                    {
                      "carrier": "max-attempts",
                      "witnesses": [
                        {
                          "ref": "A.java#A.run",
                          "code": "n < 3"
                        }
                      ]
                    }
                  ]
                },
                "z": 7
              }
            }
            """);
  }

  @Test
  void classifyingAndMovingKeepTheNoteAndUnknownKeys() {
    Registry before =
        Samples.read(Samples.holding("{`kind`: `backlog`, `note`: `ask ops`, `owner`: `ops`}"));

    Registry after =
        before.edit().put(ID, Samples.growth()).move(Samples.ID, Samples.id(1)).build();

    assertThat(after.find(ID)).isEmpty();
    assertThat(after.find(Samples.id(1)).orElseThrow().entry())
        .contains(Samples.growth().toBuilder().note("ask ops").build());
    assertThat(after.toJson()).contains("\"owner\": \"ops\"");
    assertThat(before.find(ID).orElseThrow().is(Kind.BACKLOG)).isTrue();
  }

  @Test
  void aMoveNeverOverwrites() {
    Registry.Editor editor =
        Registry.empty().edit().put(ID, Samples.growth()).put(Samples.id(1), Entry.backlog("x"));
    assertThatIllegalArgumentException().isThrownBy(() -> editor.move(Samples.ID, Samples.id(1)));
    assertThat(editor.remove(Samples.ID).build().entries()).hasSize(1);
  }

  @Test
  void witnessesAreRewrittenInInvalidEntriesToo() {
    String entry =
        "{`kind`: `?`, `bounds`: [{`witnesses`: [{`ref`: `old`}, {`ref`: `old`, `x`: 1}]}]}";

    Registry after =
        Samples.read(Samples.holding(entry))
            .edit()
            .rewriteWitnesses(w -> Witness.test("new"))
            .build();

    assertThat(after.toJson())
        .isEqualTo(Samples.read(Samples.holding(entry.replaceFirst("old", "new"))).toJson());
  }

  @Test
  void aScopeReadsBack() {
    Scope scope =
        new Scope(
            Set.of(Family.RETRY_LOOP),
            List.of("A.b"),
            List.of(new Scope.Exclusion("x/**", "why")),
            List.of("lib"));
    assertThat(Samples.read(Registry.empty().edit().scope(scope).build().toJson()).scope())
        .isEqualTo(scope);
  }

  @Test
  void reviewsOfNeighbouringSitesMergeInGit(@TempDir Path folder) throws Exception {
    Registry.Editor editor = Registry.empty().edit();
    for (int i = 0; i < 4; i++) {
      editor.put(Samples.id(i), Entry.backlog("d *= 2"));
    }
    Registry base = editor.build();
    Files.writeString(folder.resolve("base"), base.toJson());
    for (int i = 0; i < 3; i++) {
      Registry ours = base.edit().put(Samples.id(i), Samples.growth()).build();
      Registry theirs = base.edit().put(Samples.id(i + 1), Samples.growth()).build();
      Files.writeString(folder.resolve("ours"), ours.toJson());
      Files.writeString(folder.resolve("theirs"), theirs.toJson());

      assertThat(gitMerge(folder)).isZero();
      assertThat(folder.resolve("ours"))
          .hasContent(ours.edit().put(Samples.id(i + 1), Samples.growth()).build().toJson());
    }
  }

  private static int gitMerge(Path folder) throws InterruptedException {
    try {
      return new ProcessBuilder("git", "merge-file", "ours", "base", "theirs")
          .directory(folder.toFile())
          .start()
          .waitFor();
    } catch (IOException e) {
      return Assumptions.abort("git is not installed");
    }
  }
}
