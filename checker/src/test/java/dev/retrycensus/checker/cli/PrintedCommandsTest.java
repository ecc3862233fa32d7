package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.registry.Labelled;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each command that check, explain and the page print, on its own copy of the tree. */
@Tag("slow")
class PrintedCommandsTest {
  private static final String FILE = "A.java";
  private static final String SOURCE =
      """
      class A {
        static final int TRIES = 12;
        void send(Api api) throws Exception {
          for (int attempt = 0; attempt < TRIES; attempt++) {
            try { api.post(); return; } catch (IOException e) { Thread.sleep(Math.min(100L << attempt, 2_000)); }
          }
          throw new IOException();
        }
      }
      """;
  private static final String ENDLESS =
      """
      class B {
        void poll(Api api) throws Exception {
          while (true) {
            try { api.get("%s"); return; } catch (IOException e) { Thread.sleep(100); }
          }
        }
      }
      """
          .formatted("long ".repeat(200));
  private static final Pattern COMMAND =
      Pattern.compile(
          "retry-census (check|classify|explain|init|list|review|sync|upgrade)\\b[^`<\n]*");
  private static final int LONGEST_COMMAND = 240;

  /** Each blank that a command may have, with a value that the words before it must offer. */
  private static final Map<String, String> CHOICES =
      Map.of(
          "LIFETIME",
          "in-cycle",
          "CARRIER",
          "max-attempts",
          "FORMATS",
          "seconds",
          "BASIS",
          "idempotent",
          "LINE",
          "site");

  @TempDir Path folder;
  private int copies;

  /** What befalls a tree whose one retry is reviewed, and the finding that it must give. */
  record Case(String finding, String name, Consumer<Project> edit) {
    @Override
    public String toString() {
      return finding + ": " + name;
    }
  }

  /** {@code words} are those that lead to the command. */
  private record Printed(String words, String command) {}

  static Stream<Case> cases() {
    return Stream.of(
        new Case(
            "unclassified", "a long loop with no limit", tree -> tree.write("B.java", ENDLESS)),
        new Case(
            "unclassified",
            "a retry over a limit",
            tree ->
                limit(
                    tree.write("C.java", SOURCE.replace("class A", "class C").replace("12", "40")),
                    "attempts=20")),
        new Case(
            "unclassified",
            "arithmetic",
            tree ->
                tree.write(
                    "E.java", "class E { double ease(double t) { return Math.pow(t, 3); } }")),
        new Case(
            "unclassified",
            "a helper from a jar",
            tree ->
                tree.write(
                    "H.java", "class H { void f() { Retries.withRetry(3, () -> api.get()); } }")),
        new Case(
            "unclassified",
            "Retry-After",
            tree ->
                tree.write(
                    "R.java", "class R { void f() { pace(r.getHeader(\"Retry-After\")); } }")),
        new Case(
            "unclassified",
            "an unsafe replay",
            tree -> tree.write("P.java", ReplayBasisTest.POSTS)),
        new Case(
            "behaviour-changed",
            "an unsafe replay",
            tree -> {
              tree.write("P.java", ReplayBasisTest.POSTS.replace("postFor", "ask"))
                  .succeeds("classify", "P.send", "--as-proposed");
              tree.write("P.java", ReplayBasisTest.POSTS);
            }),
        new Case(
            "invalid-entry",
            "no basis for a replay",
            tree -> {
              tree.write("P.java", ReplayBasisTest.POSTS)
                  .succeeds(
                      ClassifyCommandTest.words(
                          "classify P.send --lifetime in-cycle --candidate 1 --replay idempotent --witness 6"));
              tree.changeEntry("P.send", entry -> entry.toBuilder().replay(null).build());
            }),
        new Case(
            "behaviour-changed", "a longer cap", tree -> tree.replace(FILE, "2_000", "200_000")),
        new Case(
            "behaviour-changed",
            "a cap over a limit",
            tree -> limit(tree.replace(FILE, "2_000", "200_000"), "longestWait=1m")),
        new Case(
            "behaviour-changed",
            "a lost cap",
            tree -> tree.replace(FILE, "Math.min(100L << attempt, 2_000)", "100L << attempt")),
        new Case("behaviour-changed", "a constant", tree -> tree.replace(FILE, "= 12", "= 14")),
        new Case(
            "behaviour-changed",
            "a constant and a cap",
            tree -> tree.replace(FILE, "= 12", "= 14").replace(FILE, "2_000", "3_000")),
        new Case(
            "behaviour-changed", "another test", tree -> tree.replace(FILE, "< TRIES", "<= 20")),
        new Case(
            "behaviour-changed",
            "a count that is reset",
            tree -> tree.replace(FILE, "api.post();", "attempt = 0; api.post();")),
        new Case(
            "behaviour-changed",
            "the backlog",
            tree -> {
              tree.delete(REGISTRY).succeeds("init");
              tree.replace(FILE, "= 12", "= 14");
            }),
        new Case("stale", "a move", tree -> tree.move(FILE, "net/A.java")),
        new Case("stale", "a retry that is gone", tree -> tree.write(FILE, "class A {}")),
        new Case(
            "unresolved-witness",
            "other code",
            tree -> tree.replace(REGISTRY, "\"attempt < TRIES\"", "\"attempt < MOST\"")),
        new Case(
            "invalid-entry",
            "no record",
            tree -> tree.changeEntry("A.send", entry -> entry.toBuilder().reviewed(null).build())),
        new Case(
            "invalid-entry",
            "no lifetime",
            tree -> tree.changeEntry("A.send", entry -> entry.toBuilder().lifetime(null).build())),
        new Case(
            "invalid-entry",
            "no id",
            tree ->
                tree.replace(
                    REGISTRY, "\"sites\": {", "\"sites\": {\"old one\": {\"kind\": \"backlog\"},")),
        new Case("over-limit", "two limits", tree -> limit(tree, "attempts=5,jitter=true")),
        new Case(
            "over-limit",
            "an unknown figure",
            tree -> {
              tree.replace(FILE, "static final int TRIES = 12;", "final int most = Far.most();")
                  .replace(FILE, "TRIES", "most");
              tree.succeeds("classify", "A.send", "--lifetime", "in-cycle", "--candidate", "1");
              limit(tree, "attempts=10");
            }),
        new Case("accepted-risk", "in a strict check", PrintedCommandsTest::acceptARisk),
        new Case(
            "expired", "a past day", tree -> acceptARisk(tree).replace(REGISTRY, "2031-", "2029-")),
        new Case(
            "expired",
            "and changed",
            tree ->
                acceptARisk(tree)
                    .replace(REGISTRY, "2031-", "2029-")
                    .replace("B.java", "(100)", "(200)")));
  }

  private static void limit(Project tree, String limits) {
    tree.succeeds("init", "--extend", "--limit", limits);
  }

  private static Project acceptARisk(Project tree) {
    tree.write("B.java", ENDLESS)
        .succeeds(
            "classify", "B.poll", "--kind=accepted-risk", "--reason=Old.", "--until=2031-01-01");
    return tree;
  }

  @Test
  void theCasesHaveEachKindOfFinding() {
    assertThat(cases().map(Case::finding)).containsAll(Labelled.labels(Finding.Type.class));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachCommandRunsAndLeavesNoFindingUnsaid(Case one) {
    Project tree = new Project(folder.resolve("tree")).write(FILE, SOURCE);
    tree.succeeds("init");
    tree.succeeds("classify", "A.send", "--as-proposed");
    one.edit().accept(tree);
    JsonNode findings = tree.json("check", "--strict").get("findings");
    assertThat(findings.findValuesAsText("type")).contains(one.finding());
    assertThat(findings.findValuesAsText("advice"))
        .allSatisfy(advice -> assertThat(advice.lines()).hasSizeBetween(1, 9));
    tree.succeeds("report", "--output", "../page.html");

    Deque<Printed> waiting = new ArrayDeque<>(commandsIn(tree.run("check", "--strict").out()));
    assertThat(waiting).isNotEmpty();
    waiting.addAll(commandsIn(textOf(tree.read("../page.html"))));
    Set<Printed> done = new HashSet<>();
    Set<String> explained = new HashSet<>();
    for (Printed next = waiting.poll(); next != null; next = waiting.poll()) {
      boolean explains = next.command().startsWith("retry-census explain");
      if (explains ? explained.add(next.command()) : done.add(next)) {
        Run run = run(next, tree);
        waiting.addAll(explains ? commandsIn(run.out()) : List.of());
      }
    }
  }

  @Test
  void explainSaysWhatComesFirstWhereThereIsNoRegistry() {
    Project tree = new Project(folder).write(FILE, SOURCE);
    List<Printed> all = commandsIn(tree.succeeds("explain", "A.send"));

    tree.succeeds(filled(all.get(0)));
    tree.succeeds(filled(all.get(all.size() - 1)));

    assertThat(tree.findings("--strict")).isEmpty();
  }

  private Run run(Printed printed, Project tree) {
    assertThat(printed.command()).hasSizeLessThan(LONGEST_COMMAND);
    Project copy = Project.copyOf(tree.root(), folder.resolve("copy" + copies++));
    String[] arguments = filled(printed);
    Run run = copy.run(arguments);
    assertThat(run.exit())
        .as("%s: %s", printed, run.err())
        .isLessThan(arguments[0].equals("check") ? 2 : 1);
    if (Set.of("classify", "sync", "upgrade").contains(arguments[0])) {
      JsonNode left = copy.json("check").get("findings");
      List<String> ids = left.findValuesAsText("id");
      boolean remains =
          arguments[0].equals("classify") ? ids.contains(arguments[1]) : !ids.isEmpty();
      assertThat(remains)
          .as("%s leaves %s", printed, left)
          .isEqualTo(printed.words().contains("will still fail"));
    }
    return run;
  }

  private static String[] filled(Printed printed) {
    List<String> words = Embedded.words(printed.command());
    return words.stream().skip(1).map(word -> filled(word, printed.words())).toArray(String[]::new);
  }

  /** Fails on a blank that the words before the command do not name. */
  private static String filled(String word, String said) {
    if (word.isEmpty() || word.endsWith("=")) {
      assertThat(said).contains("reason");
      return word + "It is meant.";
    }
    String blank = word.substring(word.indexOf('=') + 1);
    if (!blank.matches("[A-Z]+(-[A-Z]+)*")) {
      return word;
    }
    assertThat(said)
        .containsPattern("\\b" + blank + "\\b")
        .contains(CHOICES.getOrDefault(blank, ""));
    return switch (blank) {
      case "N" -> "1";
      case "VALUE" -> word.replace(blank, "5");
      case "YYYY-MM-DD" -> "2031-01-01";

      default -> CHOICES.getOrDefault(blank, blank);
    };
  }

  private static List<Printed> commandsIn(String text) {
    Stream.Builder<Printed> all = Stream.builder();
    Matcher command = COMMAND.matcher(text);
    int from = 0;
    while (command.find()) {
      String before = text.substring(from, command.start()).stripTrailing();
      all.add(
          new Printed(
              before.substring(before.lastIndexOf("\n\n") + 1).replaceAll("\\s+", " "),
              command.group().strip()));
      from = command.end();
    }
    return all.build().toList();
  }

  private static String textOf(String page) {
    return Pattern.compile("&#(x?)(\\p{XDigit}+);")
        .matcher(
            page.replaceAll("(?s)<(script|style)\\b.*?</\\1>", "")
                .replaceAll("\\s*\n\\s*", "\n")
                .replaceAll("(<[^>]*>\\s*)+", "\n"))
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    Character.toString(
                        Integer.parseInt(code.group(2), code.group(1).isEmpty() ? 10 : 16))))
        .replace("&quot;", "\"")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
  }
}
