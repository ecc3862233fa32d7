package dev.retrycensus.checker.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Explained;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Reviewed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reviews the marked site of each tree in {@code gate/edits.txt} as {@code explain} proposes, and
 * then edits it.
 *
 * <p>{@code === title} starts a tree with its file {@code A.java}, and {@code --- path} another
 * file. An edit is a line {@code fails: title}, or {@code passes: title}, and below it lines {@code
 * old => new}. They apply to each file that holds the old text; {@code path: => text} writes a
 * file.
 */
@Tag("slow")
class EditsTest {
  private static final Pattern MARKER = Pattern.compile(" +(//|#) site$", Pattern.MULTILINE);

  record Edit(String title, String tree, boolean passes, List<String> changes) {
    @Override
    public String toString() {
      return title;
    }
  }

  @TempDir Path root;

  static Stream<Edit> edits() throws IOException {
    try (InputStream in = EditsTest.class.getResourceAsStream("/gate/edits.txt")) {
      return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^=== ", -1))
          .skip(1)
          .flatMap(
              section -> {
                String[] parts = section.split("(?m)^(?=fails: |passes: )", -1);
                String[] tree = parts[0].split("\n", 2);
                return Stream.of(parts)
                    .skip(1)
                    .map(edit -> edit.lines().filter(line -> !line.isBlank()).toList())
                    .map(
                        lines ->
                            new Edit(
                                tree[0] + ", " + lines.get(0),
                                tree[1],
                                lines.get(0).startsWith("passes"),
                                lines.subList(1, lines.size())));
              });
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("edits")
  void theGateTellsAChangeOfBehaviourFromOneOfSpelling(Edit edit) {
    Project project = new Project(root);
    List<String> paths = review(edit.tree(), project);
    if (!edit.passes()) {
      spareTheBacklog(project);
    }
    edit.changes().forEach(change -> apply(change, paths, project));

    if (edit.passes()) {
      assertThat(project.json("check").get("findings").findValuesAsText("message")).isEmpty();
      project.succeeds("sync");
      assertThat(project.succeeds("check")).doesNotContain("note:");
    } else {
      project.succeeds("sync");
      assertThat(project.findings()).contains("behaviour-changed");
    }
  }

  private static List<String> review(String tree, Project project) {
    List<String> paths = new ArrayList<>();
    String site = "";
    for (String file : ("A.java\n" + tree).split("(?m)^--- ", -1)) {
      String[] parts = file.split("\n", 2);
      Matcher marker = MARKER.matcher(parts[1]);
      site =
          marker.find()
              ? parts[0] + ":" + parts[1].substring(0, marker.end()).lines().count()
              : site;
      project.write(parts[0], marker.replaceAll(""));
      paths.add(parts[0]);
    }
    project.succeeds("init");
    JsonNode explained = project.json("explain", site);
    List<String> command = new ArrayList<>(List.of("classify", site));
    Pattern.compile("--(lifetime|candidate|accepts) (\\S+)")
        .matcher(new Explained(explained).command())
        .results()
        .forEach(
            flag ->
                command.add(
                    "--" + flag.group(1) + "=" + flag.group(2).replace("LIFETIME", "in-cycle")));

    project.succeeds(command.toArray(String[]::new));
    return paths;
  }

  /** So that only the marked site can fail. */
  private static void spareTheBacklog(Project project) {
    project
        .registry()
        .update(
            registry -> {
              Registry.Editor editor = registry.edit();
              registry.entries().stream()
                  .filter(entry -> entry.is(Kind.BACKLOG))
                  .forEach(
                      entry ->
                          editor.put(
                              entry.id().orElseThrow(),
                              withoutFigures(entry.entry().orElseThrow())));
              return editor.build();
            });
  }

  private static Entry withoutFigures(Entry entry) {
    Reviewed old = entry.reviewed();
    return entry.toBuilder()
        .reviewed(
            new Reviewed(
                old.analysis(),
                Map.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                old.site(),
                null,
                null,
                Map.of()))
        .build();
  }

  private static void apply(String change, List<String> paths, Project project) {
    String[] sides = change.strip().split(" ?=> ?", 2);
    if (sides[0].matches("[\\w-]+\\.(java|properties):")) {
      project.write(sides[0].replace(":", ""), sides[1]);
      return;
    }
    List<String> holding =
        paths.stream().filter(path -> project.read(path).contains(sides[0])).toList();
    assertThat(holding).as(change).isNotEmpty();
    holding.forEach(path -> project.replace(path, sides[0], sides[1]));
  }
}
