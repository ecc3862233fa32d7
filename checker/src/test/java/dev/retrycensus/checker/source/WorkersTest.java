package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkersTest {
  private List<SourceFile> files;

  @BeforeEach
  void listThreeFiles(@TempDir Path root) {
    new Project(root).write("A.java", "").write("B.java", "").write("C.java", "");
    files = Workspace.listTree(root, List.of()).files(Role.PRODUCTION, Language.JAVA);
  }

  /** With two threads, B is finished before C starts, and A waits for that. */
  private static <R> Function<SourceFile, R> withAAfterB(Function<SourceFile, R> work) {
    Semaphore reachedC = new Semaphore(0);
    return file -> {
      if (file.path().equals("A.java")) {
        reachedC.acquireUninterruptibly();
      } else if (file.path().equals("C.java")) {
        reachedC.release();
      }
      return work.apply(file);
    };
  }

  @Test
  void resultsAndProgressComeInTheOrderOfTheFiles() {
    List<String> heard = new ArrayList<>();
    Workers workers = new Workers(2, (done, total) -> heard.add(done + "/" + total));

    assertThat(workers.map(files, withAAfterB(SourceFile::path)))
        .containsExactly("A.java", "B.java", "C.java");
    assertThat(heard).containsExactly("1/3", "2/3", "3/3");
  }

  @Test
  void theFirstFilesFailureIsThrownThoughItCameLater() {
    Function<SourceFile, String> overflow =
        file -> {
          throw new StackOverflowError();
        };

    assertThatThrownBy(() -> new Workers(2, Progress.NONE).map(files, withAAfterB(overflow)))
        .isInstanceOf(SourceException.class)
        .hasMessageStartingWith("A.java: an expression nests too deeply");
  }
}
