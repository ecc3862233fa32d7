package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ForkedShop.MERGE;
import static dev.retrycensus.checker.cli.ForkedShop.OF_MAIN;
import static dev.retrycensus.checker.cli.ForkedShop.OF_THE_BRANCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Replays the steps of action.yml as a runner does, on what actions/checkout leaves. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class GitHubActionTest {
  @TempDir Path folder;
  private ForkedShop server;
  private JsonNode action;
  private final Map<String, String> context = new HashMap<>();

  @BeforeEach
  void readTheAction() throws Exception {
    server = ForkedShop.in(folder);
    ForkedShop.tool(folder.resolve("the action"));
    Object yaml = new Yaml().load(Files.readString(Run.PROJECT_ROOT.resolve("action.yml")));
    action = new ObjectMapper().valueToTree(yaml);
  }

  private void onPullRequest() throws Exception {
    context.put("github.ref", MERGE);
    context.put("github.sha", server.id(MERGE));
    context.put("github.base_ref", "main");
    // Both lag: the event was made before main moved, and before the branch's last push.
    context.put("github.event.pull_request.base.sha", server.id("fork"));
    context.put("github.event.before", server.id("fork"));
  }

  private void onPush(String before) throws Exception {
    context.put("github.ref", "refs/heads/feature");
    context.put("github.sha", server.id("feature"));
    context.put("github.event.before", before);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aPullRequestShowsItsOwnEdits(int depth) throws Exception {
    onPullRequest();
    Project job = server.checkout("job", MERGE, depth);
    String merged = server.id("main");
    server.origin().delete("Mailer.java").delete(Project.SHOP + "Invoice.java").commit();

    assertThat(summary(job))
        .contains(OF_THE_BRANCH, "Retries: 1 changed\n", merged.substring(0, 12));
    assertThat(Files.exists(job.root().resolve(".git/shallow"))).isEqualTo(depth > 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aCheckoutOfTheRequestsHeadGoesByTheMergeBase(int depth) throws Exception {
    onPullRequest();
    assertThat(summary(server.checkout("job", "feature", depth)))
        .contains(OF_THE_BRANCH, "the merge base of `origin/main`")
        .doesNotContain(OF_MAIN);
  }

  @Test
  void aPushIsComparedWithTheCommitBeforeIt() throws Exception {
    onPush(server.id("fork"));
    assertThat(summary(server.checkout("job", "feature", 1))).contains(OF_THE_BRANCH);
  }

  @Test
  void aForcedPushLeavesAFullCloneFull() throws Exception {
    // No branch leads to the merge, as none does to a commit that was pushed over.
    onPush(server.id(MERGE));
    Project job = server.checkout("job", "feature", 0);

    assertThat(summary(job)).contains(OF_MAIN, "Retries: 1 removed\n");
    assertThat(job.root().resolve(".git/shallow")).doesNotExist();
  }

  @Test
  void aFirstPushHasNoSummary() throws Exception {
    onPush("0".repeat(40));
    assertThat(summary(server.checkout("job", "feature", 1))).isEmpty();
  }

  @Test
  void aBaseOfOnesOwnIsFetchedOrMissedAloud() throws Exception {
    onPush("0".repeat(40));
    Project job = server.checkout("job", "feature", 1);
    context.put("inputs.base", "main");
    assertThat(summary(job)).contains(OF_THE_BRANCH).doesNotContain(OF_MAIN);

    context.put("inputs.base", "nowhere");
    assertThat(step("diff", job, 0)).contains("::warning::", "no such revision");
  }

  @Test
  void theCheckNeedsNoInput() throws Exception {
    assertThat(step("check", server.checkout("job", "fork", 1), 0)).contains("Passed.");
  }

  @Test
  void inputsArePassedOnAsText() throws Exception {
    Project job = server.checkout("job", "main", 1).move(Project.REGISTRY, "a $(b).json");
    context.put("inputs.registry", "a $(b).json");
    context.put("inputs.sarif", "c; d.sarif");
    assertThat(step("check", job, 1)).contains("::error file=Mailer.java,");
    assertThat(job.read("c; d.sarif")).contains("Mailer.java");

    context.put("inputs.strict", "yes please");
    assertThat(step("check", job, 2)).contains("--strict");
  }

  private String summary(Project job) throws Exception {
    Path summary = Files.writeString(folder.resolve("summary.md"), "");
    assertThat(step("diff", job, 0)).doesNotContain("::warning::");
    return Files.readString(summary);
  }

  private String step(String id, Project job, int exit) throws Exception {
    JsonNode step =
        action
            .at("/runs/steps")
            .valueStream()
            .filter(one -> one.path("id").asText().equals(id))
            .findFirst()
            .orElseThrow();
    Map<String, String> variables = new HashMap<>();
    variables.put("GITHUB_ACTION_PATH", folder.resolve("the action").toString());
    variables.put("GITHUB_STEP_SUMMARY", folder.resolve("summary.md").toString());
    variables.put("GITHUB_REF", lookUp("github.ref"));
    variables.put("GITHUB_SHA", lookUp("github.sha"));
    variables.put("GITHUB_BASE_REF", lookUp("github.base_ref"));
    step.get("env").forEachEntry((name, value) -> variables.put(name, evaluate(value.asText())));
    Run run = ForkedShop.bash(job, variables, step.get("run").asText());
    assertThat(run.exit()).as(run.out()).isEqualTo(exit);
    return run.out();
  }

  /** Plain text, or an expression of names with {@code ||} between them. */
  private String evaluate(String text) {
    return text.startsWith("${{")
        ? Stream.of(text.substring(3, text.length() - 2).split("\\|\\|"))
            .map(name -> lookUp(name.strip()))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("")
        : text;
  }

  private String lookUp(String name) {
    return context.containsKey(name)
        ? context.get(name)
        : evaluate(action.at("/" + name.replace('.', '/') + "/default").asText());
  }
}
