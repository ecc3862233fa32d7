package dev.retrycensus.checker.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListCommandTest {
  private static final String ADVICE =
      """
      class Advice {
        String header(Response response) { return response.getHeader("Retry-After"); }
      }
      """;

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void startEmpty() {
    project = new Project(root);
  }

  /** A class whose line 5 waits so long after each attempt that the condition allows. */
  private static String retry(String name, String condition, String delay) {
    return """
        class %s {
          void send(int given) throws Exception {
            for (int attempt = 0; %s; attempt++) {
              try { server.send(); return; } catch (IOException e) {
                Thread.sleep(%s);
              }
            }
            throw new IllegalStateException();
          }
        }
        """
        .formatted(name, condition, delay);
  }

  private void writeMail(String path) {
    project.write(path, retry("Mail", "attempt < 3", "100L << attempt"));
  }

  private List<String> each(String field, String... arguments) {
    return project
        .json(arguments)
        .get("sites")
        .valueStream()
        .filter(site -> !site.get("role").asText().equals("part"))
        .map(site -> site.get(field).asText())
        .toList();
  }

  @Test
  void textHasALineForEachRetryAndSaysWhatWasRead() {
    writeMail("Mail.java");
    project
        .write("Advice.java", ADVICE)
        .write("Wide.java", retry("Wide", "true", "Math.min(1000 << attempt, 8000)"));

    assertThat(project.succeeds("list"))
        .isEqualTo(
            """
            Advice.java:2: Retry-After: a read with an unknown outcome
            Mail.java:3: 3 attempts, waits 100 ms to 400 ms, 700 ms in all, no jitter; repeats send on IOException
            Wide.java:3: no limit seen on attempts, waits 1 s to 8 s, no jitter; repeats send on IOException; take care: overflow

            2 retries, 1 use of Retry-After; 1 with a caution.
            Read 3 Java files and 0 config files; 0 excluded. Without git, no file counts as ignored.

            The worst, if every attempt fails:
              1. Wide.send (Wide.java, line 3): It keeps trying, up to 8 s apart, and no limit on attempts was seen.
                 Usual repair: Limit the attempts or set a deadline; if it must go on, back off and add jitter.
              2. Mail.send (Mail.java, line 3): It gives up after 3 attempts and 700 ms of waiting.
            """);
  }

  @Test
  void jsonHasTheFieldsOfScanAndWhatTheSiteDoes() {
    writeMail("Mail.java");

    JsonNode list = project.json("list");
    JsonNode site = list.at("/sites/0");

    assertThat(list.get("version").asInt()).isEqualTo(1);
    assertThat(site.properties()).containsAll(project.json("scan").at("/sites/0").properties());
    assertThat(site.get("root").asText()).isEqualTo(".");
    assertThat(site.get("standing").asText()).isEqualTo("unclassified");
    assertThat(site.get("cautions").toString()).isEqualTo("[]");
    assertThat(site.get("schedule").toString().replace('"', '\''))
        .startsWith(
            "{'operation':'send','retriesOn':['IOException'],'firstWaitMs':100,'longestWaitMs':400,'attempts':3,'totalWaitMs':700,'jitter':false,");
  }

  @Test
  void jsonTellsNoLimitFromUnknown() {
    project
        .write("Endless.java", retry("Endless", "true", "Math.min(1000 << attempt, 8000)"))
        .write("Open.java", retry("Open", "attempt < given", "100L * attempt"));

    JsonNode sites = project.json("list").get("sites");

    assertThat(sites.at("/0/schedule/attempts").asText()).isEqualTo("no-limit-seen");
    assertThat(sites.at("/0/cautions/0").toString().replace('"', '\''))
        .startsWith("{'kind':'overflow','text':'the wait turns negative at attempt 23")
        .endsWith("'path':'Endless.java','line':3}");
    assertThat(sites.at("/2/schedule/attempts").isNull()).isTrue();
    assertThat(sites.at("/2/schedule/lacks").toString()).contains("--assume given=");
  }

  @Test
  void aTimeoutOnTheRequestOfAnInnerRetryEndsOnlyItsAttempts() {
    assertThat(Project.example(root.resolve("shop")).succeeds("list"))
        .contains("6 calls in 2 layers, 16 s for an attempt, over in 1 min 2 s");
  }

  @Test
  void csvHasAHeaderAndQuotesEveryCell() {
    writeMail("Mail.java");
    String id = each("id", "list").get(0);

    assertThat(project.succeeds("list", "--format=csv").replace('"', '\''))
        .startsWith(
            "'root','path','line','id','family','form','standing','firstWaitMs','longestWaitMs',"
                + "'attempts','totalWaitMs','jitter','cautions','expression','advice','role','partOf','uses','operation','retriesOn','calls','attemptTimeoutMs','deadlineMs','elapsedMs'\r\n"
                + "'.','Mail.java','3','"
                + id
                + "','retry-loop','exception','unclassified','100','400','3','700','false','',")
        .endsWith(
            "'Thread.sleep(100L << attempt)','','part','"
                + id
                + "','','send','IOException','3','no-limit-seen','no-limit-seen','no-limit-seen'\r\n");
  }

  @Test
  void csvDoublesQuotesAndLeavesUnknownFiguresEmpty() {
    project.write("Advice.java", ADVICE);

    assertThat(project.succeeds("list", "--format=csv"))
        .contains("\"unclassified\",\"\",\"\",\"\",\"\",\"\",")
        .contains("\"response.getHeader(\"\"Retry-After\"\")\",");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=sum", "+sum", "-sum", "@sum", " =sum"})
  void csvKeepsASpreadsheetFromRunningACell(String folder) {
    writeMail(folder + "/Mail.java");

    assertThat(project.succeeds("list", "--format=csv"))
        .contains(",\"'" + folder + "/Mail.java\",")
        .doesNotContain(",\"" + folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "csv", "json"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A file's name cannot hold them there.")
  void controlCharactersAreEscaped(String format) {
    writeMail("red\033[31m\tand\nmore/Mail.java");

    assertThat(project.succeeds("list", "--format=" + format))
        .containsIgnoringCase("red\\u001b[31m")
        .contains("and\\nmore")
        .doesNotContain("\033", "\t");
  }

  @ParameterizedTest
  @CsvSource({
    "longest,  Endless Slow Long Many Open",
    "total,    Endless Long Slow Many Open",
    "attempts, Endless Many Long Slow Open",
    "risk,     Endless Many Long Slow Open"
  })
  void sortPutsNoLimitFirstAndUnknownLast(String figure, String order) {
    project
        .write("Endless.java", retry("Endless", "true", "(long) Math.pow(2, attempt)"))
        .write("Long.java", retry("Long", "attempt < 10", "1000L * attempt"))
        .write("Many.java", retry("Many", "attempt < 20", "10L * attempt"))
        .write("Open.java", retry("Open", "attempt < given", "100L * attempt"))
        .write("Slow.java", retry("Slow", "attempt < 2", "10_000L << attempt"));

    assertThat(String.join(" ", each("path", "list", "--sort", figure)).replace(".java", ""))
        .isEqualTo(order);
  }

  @Test
  void severalRootsAreListedInTheirOrderAndSortedTogether() {
    writeMail("shipping/Mail.java");
    project.write("billing/Slow.java", retry("Slow", "attempt < 2", "10_000L << attempt"));

    assertThat(each("root", "list", "shipping", "billing")).containsExactly("shipping", "billing");
    assertThat(each("path", "list", "shipping", "billing", "--sort=total"))
        .containsExactly("Slow.java", "Mail.java");
    assertThat(project.succeeds("list", "shipping", "billing"))
        .startsWith("shipping/Mail.java:3: ")
        .contains("\nbilling/Slow.java:3: ");
  }

  @Test
  void eachOfSeveralRootsHasOneLineWithWhatWasNotRead() {
    writeMail("shipping/Mail.java");
    project.write("billing/Plain.java", "class Plain {}").write("billing/Job.clj", "(retry)");

    assertThat(project.succeeds("list", "shipping", "billing").lines())
        .contains("In all: 1 retry; 0 with a caution.")
        .anyMatch(line -> line.startsWith("shipping: 1 retry; 0 with a caution. Read 1 Java file"))
        .anyMatch(
            line ->
                line.startsWith("billing: 0 retries;") && line.contains("Not read: 1 .clj file"))
        .anyMatch(line -> line.startsWith("  1. Mail.send (shipping, Mail.java, line 3): "));
  }

  @Test
  void familyTakesThePlaceOfTheScope() {
    writeMail("Mail.java");
    project.write("Advice.java", ADVICE);

    assertThat(each("family", "list")).containsExactly("retry-after", "retry-loop");
    assertThat(each("family", "list", "--family=growth,retry-after"))
        .containsExactly("retry-after", "growth");
  }

  @Test
  void theStandingComesFromTheRegistryIfThereIsOne() {
    writeMail("Mail.java");
    assertThat(each("standing", "list")).containsExactly("unclassified");
    assertThat(root.resolve(Project.REGISTRY)).doesNotExist();

    project.succeeds("init");
    project.write("Slow.java", retry("Slow", "attempt < 2", "10_000L << attempt"));

    assertThat(each("standing", "list")).containsExactly("backlog", "unclassified");
  }

  @Test
  void anEntryThatFailsIsListedAndTheExitCodeIsZero() {
    Project.example(root);
    assertThat(each("standing", "list"))
        .contains("bounded", "not-a-retry")
        .doesNotContain("failing");

    project.replace(Project.SHOP + "Outbox.java", "attempt <= maxRetries", "true");

    assertThat(project.run("check").exit()).isEqualTo(1);
    assertThat(project.succeeds("list")).contains("(failing)");
  }

  @Test
  void aTreeWithNoSitesIsNoFailure() {
    project.write("Plain.java", "class Plain {}");

    assertThat(project.succeeds("list"))
        .startsWith("0 retries; 0 with a caution.\nRead 1 Java file");
    assertThat(each("id", "list")).isEmpty();
    assertThat(project.succeeds("list", "--format=csv")).hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "--format=xml", "--sort=name", "--family=loops"})
  void badUsageExitsWithTwoAndListsNothing(String argument) {
    writeMail("Mail.java");

    Run run = project.run("list", ".", argument);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains(argument.substring(argument.indexOf('=') + 1))
        .doesNotContain("internal error");
  }

  @Test
  void aRegistryThatCannotBeReadExitsWithTwo() {
    writeMail("Mail.java");
    project.write(Project.REGISTRY, "{");

    assertThat(project.refuses("list")).contains(Project.REGISTRY);
  }

  @Test
  void aRetryWithTooManyWaitsIsUnknownAndStillHeld(@TempDir Path root) {
    String waits =
        IntStream.range(1, 40)
            .mapToObj(n -> "Thread.sleep(" + n + "L << attempt);")
            .collect(joining("\n"));
    Project crowd =
        new Project(root)
            .write(
                "A.java", "class A { void f(int attempt) throws Exception {\n" + waits + "\n} }");
    crowd.succeeds("init");
    assertThat(crowd.succeeds("explain", "A.java:2")).contains("its retry has more than 32 waits");

    crowd.succeeds("classify", "A.java:2", "--kind", "accepted-risk", "--reason", "Generated.");
    crowd.replace("A.java", "Exception {", "Exception { attempt = 60;");
    assertThat(crowd.findings()).contains("behaviour-changed");
  }
}
