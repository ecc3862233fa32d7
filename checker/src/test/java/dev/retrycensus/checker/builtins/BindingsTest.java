package dev.retrycensus.checker.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each way in which a setting reaches a retry gives the right attempts, and the gate holds it.
 *
 * <p>In {@code settings/bindings.txt}, {@code === title: attempts} starts a tree with its file
 * {@code A.java}, and {@code --- path} another file. {@code RETRY(limit)} stands for a method with
 * a retry. After each {@code edit: old => new}, on its own, {@code check} has to fail.
 */
class BindingsTest {
  private static final String LOOP =
      """
      void send(Api api) throws Exception { %s for (int attempt = 1; ; attempt++) { \
      try { api.post(); return; } \
      catch (IOException e) { if (attempt >= %s) throw e; Thread.sleep(100); } } }\
      """;

  record Tree(String title, String attempts, String files, List<String> edits) {
    @Override
    public String toString() {
      return title;
    }
  }

  @TempDir Path root;

  static Stream<Tree> trees() throws IOException {
    try (InputStream in = BindingsTest.class.getResourceAsStream("/settings/bindings.txt")) {
      return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^=== ", -1))
          .skip(1)
          .map(
              section -> {
                String[] head = section.split("\n", 2);
                List<String> parts = List.of(head[1].split("(?m)^edit: ", -1));
                return new Tree(
                    head[0],
                    head[0].replaceFirst(".*: ", ""),
                    parts.get(0),
                    parts.subList(1, parts.size()));
              });
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("trees")
  void inALoop(Tree tree) {
    assertHeld(tree, LOOP.formatted("", "(%s)"), tree.attempts());
  }

  @Tag("slow")
  @ParameterizedTest(name = "{0}")
  @MethodSource("trees")
  void inALibrarysPolicy(Tree tree) {
    assertHeld(
        tree,
        "Object policy() { return reactor.util.retry.Retry.backoff((%s) - 1, Duration.ofMillis(100)); }",
        tree.attempts());
  }

  /** Here no figure changes, so only the normal form can hold the setting. */
  @Tag("slow")
  @ParameterizedTest(name = "{0}")
  @MethodSource("trees")
  void inASumThatIsNotKnown(Tree tree) {
    assertHeld(tree, LOOP.formatted("int most = (%s) + api.spare();", "most"), "unknown");
  }

  private void assertHeld(Tree tree, String retry, String attempts) {
    Project project = new Project(root);
    Map<String, String> files = new LinkedHashMap<>();
    for (String file : ("A.java\n" + expanded(tree.files(), retry)).split("(?m)^--- ", -1)) {
      files.put(file.split("\n", 2)[0], file.split("\n", 2)[1]);
    }
    files.forEach(project::write);
    project.succeeds("init", "--family=retry-loop,policy");

    assertThat(project.json("list").at("/sites/0/schedule/attempts").asText("unknown"))
        .isEqualTo(attempts);
    assertThat(project.findings()).isEmpty();
    for (String edit : tree.edits()) {
      String[] sides = edit.strip().split(" => ", 2);
      files.forEach((path, text) -> project.write(path, text.replace(sides[0], sides[1])));
      assertThat(project.findings()).as(edit).isNotEmpty();
    }
  }

  private static String expanded(String files, String retry) {
    int start = files.indexOf("RETRY(");
    int limit = start + "RETRY(".length();
    int end = limit;
    for (int depth = 1; depth > 0; end++) {
      depth += files.charAt(end) == '(' ? 1 : files.charAt(end) == ')' ? -1 : 0;
    }
    return files.substring(0, start)
        + retry.formatted(files.substring(limit, end - 1))
        + files.substring(end);
  }
}
