package dev.retrycensus.checker.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Run;
import dev.retrycensus.checker.facts.Form;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
  private static final Path ROOT = Run.PROJECT_ROOT;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")), docs)
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyRelativeLinkAndAnchorResolves(Path page) throws IOException {
    for (MatchResult link : find("]\\((?!\\w+:)([^)#]*)#?([^)]*)\\)", prose(page))) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("%s in %s", link.group(), page).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(find("(?m)^#+ (.*)", prose(target)))
            .as("%s in %s", link.group(), page)
            .map(heading -> anchor(heading.group(1)))
            .contains(link.group(2));
      }
    }
  }

  /** A console block is a command and its output, with {@code ...} for lines left out. */
  @ParameterizedTest
  @MethodSource("pages")
  void everyConsoleBlockIsWhatTheToolPrints(Path page) throws IOException {
    for (MatchResult block : find("(?s)```console\n\\$ (\\S+) (.*?)\n(.*?)```", text(page))) {
      Path folder = block.group(1).startsWith("./") ? ROOT : ROOT.resolve("src/examples");

      Run run = Run.in(folder, block.group(2).split(" ", -1));

      assertThat(run.out().lines())
          .containsSubsequence(block.group(3).lines().filter(line -> !line.equals("...")).toList());
    }
  }

  @Test
  void everyFormIsNamed() {
    assertThat(new Page("discovery.md").text())
        .contains(Stream.of(Form.values()).map(form -> "`" + form.label() + "`").toList());
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static String prose(Path page) throws IOException {
    return text(page).replaceAll("(?s)```.*?```", "");
  }

  private static String text(Path page) throws IOException {
    return Files.readString(page).replace("\r", "");
  }

  private static List<MatchResult> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().toList();
  }
}
