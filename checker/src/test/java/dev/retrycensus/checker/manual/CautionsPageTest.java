package dev.retrycensus.checker.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CautionsPageTest {
  private static final Page PAGE = new Page("cautions.md");
  private static final String AROUND =
      """
      import dev.retrycensus.model.*;
      import java.io.*;
      import java.net.*;
      import java.net.http.*;
      import java.time.*;
      import java.util.concurrent.*;
      import org.eclipse.microprofile.faulttolerance.*;
      public class A {
        %s
      }
      """;

  @TempDir Path root;

  @Test
  void theTableIsThatOfTheSource() {
    PAGE.assertHasTable(
        "cautions",
        Stream.concat(
            Stream.of("| Kind | So | Repair |", "|---|---|---|"),
            Stream.of(Fault.values())
                .map(
                    fault ->
                        "| [`%1$s`](#%1$s) | %2$s | %3$s |"
                            .formatted(
                                fault.kind().label(), fault.consequence(), fault.repair()))));
  }

  @ParameterizedTest
  @EnumSource
  void theFaultyExampleHasTheCautionAndTheRepairedOneHasNone(Caution.Kind kind) {
    Matcher example =
        Pattern.compile("(?s)\n## `" + kind.label() + "`\n\n[^\n]*\n\n```diff\n(.*?)```")
            .matcher(PAGE.text());
    assertThat(example.find()).isTrue();

    assertThat(cautionsOf(example.group(1), "+")).contains(kind);
    assertThat(cautionsOf(example.group(1), "-")).isEmpty();
  }

  private List<Caution.Kind> cautionsOf(String diff, String leftOut) {
    String code =
        diff.lines()
            .filter(line -> !line.startsWith(leftOut))
            .map(line -> line.substring(1))
            .collect(Collectors.joining("\n"));
    String members = code.contains("void ") ? code : "void run() throws Exception {" + code + "}";
    new Project(root).write("A.java", AROUND.formatted(members));
    List<Listing> rows = new RetryCensus(Options.of(root)).list();
    assertThat(rows).isNotEmpty();
    return rows.stream()
        .flatMap(row -> row.behaviour().cautions().stream())
        .map(Caution::kind)
        .toList();
  }
}
