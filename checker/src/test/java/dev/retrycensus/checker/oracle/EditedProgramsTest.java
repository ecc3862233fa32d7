package dev.retrycensus.checker.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.registry.StoredEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An edit that changes what a real run waits never passes the gate. {@code -Dedits.seed} and {@code
 * -Dedits.programs} give other programs, and more.
 */
class EditedProgramsTest {
  private static final long SEED = Long.getLong("edits.seed", 1);

  /** Each is a pattern, and what takes the place of one match. */
  private static final List<List<String>> EDITS =
      List.of(
          List.of("(?<![\\w.])[1-9]\\d*(?![\\w.])", "($0 + 1)"),
          List.of("(?<![\\w.])[1-9]\\d*L", "($0 * 2)"),
          List.of(" >= ", " > "),
          List.of(" < ", " <= "),
          List.of(" > ", " >= "),
          List.of(" \\+ 1\\b", " + 2"),
          List.of("Math\\.min", "Math.max"),
          List.of("TimeUnit\\.MILLISECONDS", "TimeUnit.SECONDS"),
          List.of("catch \\(IllegalStateException", "catch (IllegalArgumentException"));

  /** These need the names and the shapes of plain programs. */
  private static final List<List<String>> EDITS_OF_PLAIN =
      List.of(
          List.of("attempt\\+\\+|\\+\\+attempt|attempt \\+= 1", "attempt += 2"),
          List.of("attempt \\+ 1", "attempt"),
          List.of("sleep\\(delay", "sleep(delay / 2"),
          List.of("if \\((?=.*throw e)", "if (e.getMessage() == null) if ("),
          List.of("backoff \\*= 2;", ""));

  @Test
  void noEditOfPlainProgramsPasses(@TempDir Path root) {
    assertNonePasses(
        Programs.plain(SEED, 24),
        Stream.concat(EDITS.stream(), EDITS_OF_PLAIN.stream()).toList(),
        root);
  }

  @Test
  @Tag("slow")
  void noEditOfAnyShapePasses(@TempDir Path root) {
    assertNonePasses(
        Programs.generate(SEED + 1, Integer.getInteger("edits.programs", 96)), EDITS, root);
  }

  private static void assertNonePasses(
      List<Program> programs, List<List<String>> edits, Path root) {
    Random random = new Random(SEED);
    List<Program> edited = programs.stream().map(program -> edit(program, edits, random)).toList();
    Map<String, List<Recording>> old = RealRuns.of(programs);
    Map<String, List<Recording>> now = RealRuns.of(edited);

    Project project = new Project(root);
    programs.forEach(program -> program.writeTo(root));
    project.succeeds("init");
    // A risk cites no bound, so only the record of its behaviour can fail it.
    project.succeeds(
        Stream.concat(
                Stream.of("classify", "--kind=accepted-risk", "--reason=Generated."),
                project.registry().read().entries().stream().map(StoredEntry::key))
            .toArray(String[]::new));
    assertThat(project.findings()).isEmpty();
    List<String> reviewed =
        project.registry().read().entries().stream()
            .map(entry -> entry.key().replaceFirst("/.*", ""))
            .toList();
    edited.forEach(program -> program.writeTo(root));
    project.succeeds("sync");
    JsonNode findings = project.json("check").get("findings");
    assertThat(findings).isEqualTo(project.json("check", "--exhaustive").get("findings"));
    List<String> failing = findings.findValuesAsText("id");

    assertThat(edited)
        .filteredOn(program -> reviewed.contains(program.name()))
        .filteredOn(program -> !old.get(program.name()).equals(now.get(program.name())))
        .hasSizeGreaterThan(programs.size() / 4)
        .filteredOn(
            program -> failing.stream().noneMatch(id -> id.startsWith(program.name() + "/")))
        .as("edited programs that pass")
        .isEmpty();
  }

  private static Program edit(Program program, List<List<String>> edits, Random random) {
    List<String> types =
        program.files().keySet().stream().filter(type -> !type.startsWith("Neighbour")).toList();
    while (true) {
      String type = types.get(random.nextInt(types.size()));
      String source = program.files().get(type);
      List<String> edit = edits.get(random.nextInt(edits.size()));
      List<MatchResult> places =
          Pattern.compile(edit.get(0))
              .matcher(source)
              .results()
              // A label of a switch has to stay apart from the others.
              .filter(
                  match ->
                      !source
                          .substring(source.lastIndexOf('\n', match.start()) + 1, match.start())
                          .contains("case "))
              .toList();
      if (!places.isEmpty()) {
        MatchResult place = places.get(random.nextInt(places.size()));
        return program.with(
            Map.of(
                type,
                source.substring(0, place.start())
                    + edit.get(1).replace("$0", place.group())
                    + source.substring(place.end())));
      }
    }
  }
}
