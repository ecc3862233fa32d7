package dev.retrycensus.checker.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.cli.Run;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page of the manual. With {@code -Dmanual.update}, its generated tables are written anew. */
record Page(String name) {
  private static final Project MANUAL = new Project(Run.PROJECT_ROOT.resolve("docs"));

  String text() {
    return MANUAL.read(name);
  }

  void assertHasTable(String table, Stream<String> rows) {
    String start = "<!-- generated: " + table + " -->\n";
    String text = text();
    assertThat(text).contains(start);
    int from = text.indexOf(start) + start.length();
    int to = text.indexOf("<!-- end -->", from);
    String generated = rows.collect(Collectors.joining("\n", "", "\n"));
    if (Boolean.getBoolean("manual.update")) {
      MANUAL.write(name, text.substring(0, from) + generated + text.substring(to));
    } else {
      assertThat(text.substring(from, to))
          .as("the table %s in %s; -Dmanual.update writes it", table, name)
          .isEqualTo(generated);
    }
  }
}
