package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ForkedShop.OF_MAIN;
import static dev.retrycensus.checker.cli.ForkedShop.OF_THE_BRANCH;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code diff} on a branch whose base has moved on. */
class MergeBaseTest {
  private ForkedShop server;
  private Project shop;

  @BeforeEach
  void checkOutTheBranch(@TempDir Path folder) {
    server = ForkedShop.in(folder);
    shop = server.origin().git("checkout", "-q", "feature");
  }

  @Test
  void onlyTheBranchsEditsShowAndTheCommitIsNamed() throws Exception {
    String fork = server.id("fork");
    assertThat(shop.succeeds("diff", "main"))
        .contains(OF_THE_BRANCH)
        .doesNotContain(OF_MAIN)
        .endsWith(
            "Compared with " + fork.substring(0, 12) + ", the merge base of main and HEAD.\n");
    assertThat(shop.json("diff", "main").get("baseCommit").asText()).isEqualTo(fork);
  }

  @Test
  void exactTakesTheRevisionItself() throws Exception {
    assertThat(shop.succeeds("diff", "main", "--exact"))
        .contains(OF_THE_BRANCH, "removed: " + OF_MAIN)
        .endsWith("Compared with " + server.id("main").substring(0, 12) + ", which is main.\n");
  }

  @Test
  void aMergeThatIsNotCommittedYetCounts() {
    shop.git("merge", "-q", "--no-commit", "main");
    assertThat(shop.succeeds("diff", "main")).contains(OF_THE_BRANCH).doesNotContain(OF_MAIN);
  }

  @Test
  void aShallowCloneIsRefusedUntilItReachesTheMergeBase() throws Exception {
    Project clone = server.checkout("clone", "feature", 1);
    clone.git("fetch", "-q", "--depth=1", "origin", "main");
    assertThat(clone.refuses("diff", "origin/main")).contains("git fetch --unshallow", "--exact");
    assertThat(clone.succeeds("diff", "origin/main", "--exact")).contains(OF_MAIN);

    clone.git("fetch", "-q", "--depth=2", "origin", "main", "feature");
    assertThat(clone.root().resolve(".git/shallow")).exists();
    assertThat(clone.succeeds("diff", "origin/main")).doesNotContain(OF_MAIN);
  }

  @Test
  void anOlderAncestorThatAShallowCloneOffersIsNotTaken() throws Exception {
    // Each side reaches the fork by a short way. The way to main's commit lies past the depth.
    shop.git("checkout", "-qb", "long", "main");
    for (String note : new String[] {"Two.", "Three.", "Four."}) {
      shop.write("note.txt", note).commit();
    }
    shop.git("merge", "-q", "--no-edit", "feature");
    Project clone = server.checkout("clone", "long", 3);
    clone.git("fetch", "-q", "--depth=3", "origin", "main", "long");
    clone.git("merge-base", "origin/main", "HEAD");

    assertThat(clone.refuses("diff", "origin/main")).contains("too little history");
  }

  @Test
  void unrelatedHistoriesAreToldOfExact() {
    shop.git("checkout", "-q", "--orphan", "anew").commit();
    assertThat(shop.refuses("diff", "main")).contains("no commit in common", "--exact");
  }
}
