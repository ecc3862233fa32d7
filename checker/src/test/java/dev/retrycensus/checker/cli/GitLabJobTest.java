package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ForkedShop.MERGE;
import static dev.retrycensus.checker.cli.ForkedShop.OF_THE_BRANCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Replays the job in docs/ci.md in each kind of pipeline, with the variables that GitLab sets. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class GitLabJobTest {
  private ForkedShop server;
  private JsonNode job;
  private final Map<String, String> variables = new HashMap<>();

  @BeforeEach
  void readTheJob(@TempDir Path folder) throws Exception {
    server = ForkedShop.in(folder);
    Project tool = ForkedShop.tool(folder.resolve("tool")).git("init", "-q").commit();
    variables.put("RETRY_CENSUS_URL", tool.root().toUri().toString());
    variables.put("RETRY_CENSUS_COMMIT", "HEAD");
    String page = Files.readString(Run.PROJECT_ROOT.resolve("docs/ci.md"));
    int start = page.indexOf("retry-census:\n  image:");
    Object yaml = new Yaml().load(page.substring(start, page.indexOf("```", start)));
    job = new ObjectMapper().<JsonNode>valueToTree(yaml).get("retry-census");
  }

  @Test
  void aBranchPipeline() throws Exception {
    variables.put("CI_PIPELINE_SOURCE", "push");
    variables.put("CI_COMMIT_BRANCH", "feature");
    reportsOnlyTheRaisedCap("feature");
  }

  @Test
  void aMergeRequestPipeline() throws Exception {
    inMergeRequest("");
    reportsOnlyTheRaisedCap("feature");
  }

  @Test
  void aMergedResultsPipeline() throws Exception {
    inMergeRequest(server.id("main"));
    reportsOnlyTheRaisedCap(MERGE);
  }

  private void inMergeRequest(String mergedTarget) throws Exception {
    variables.put("CI_PIPELINE_SOURCE", "merge_request_event");
    variables.put("CI_MERGE_REQUEST_DIFF_BASE_SHA", server.id("fork"));
    variables.put("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", mergedTarget);
    // The request's edit is not in its last commit.
    server.origin().git("checkout", "-q", "feature").write("more.txt", "More.").commit();
  }

  private void reportsOnlyTheRaisedCap(String revision) throws Exception {
    assertThat(job.path("rules").findValuesAsText("if")).anyMatch(this::holds);
    Project build = server.checkout("build", revision, job.at("/variables/GIT_DEPTH").asInt(20));
    String script =
        job.get("script").valueStream().map(JsonNode::asText).collect(Collectors.joining("\n"));

    Run run = ForkedShop.bash(build, variables, script);

    assertThat(run.exit()).as(run.out()).isEqualTo(1);
    assertThat(build.read(job.at("/artifacts/paths/0").asText()))
        .contains(OF_THE_BRANCH, "Retries: 1 changed\n");
    assertThat(job.at("/artifacts/reports"))
        .hasSize(2)
        .allSatisfy(file -> assertThat(build.read(file.asText())).contains("behaviour-changed"));
  }

  /** {@code $NAME}, or {@code $NAME == "text"}. */
  private boolean holds(String rule) {
    String[] sides = rule.split(" == ", -1);
    String value = variables.getOrDefault(sides[0].substring(1), "");
    return sides.length == 1 ? !value.isEmpty() : sides[1].equals('"' + value + '"');
  }
}
