package dev.retrycensus.checker.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.discovery.SetAside;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the sites of a tree.")
final class ScanCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to scan (default: .).")
  private Path root = Path.of(".");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json.")
  private String format = "text";

  @Option(names = "--family", split = ",", paramLabel = "F", description = "Only these families.")
  private List<String> families = new ArrayList<>();

  @Option(names = "--all", description = "Also list what was set aside, with the rule's name.")
  private boolean all;

  @Mixin private TreeOptions tree;

  ScanCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Set<Family> wanted =
        families.stream().map(f -> Family.fromLabel(f).orElseThrow()).collect(Collectors.toSet());
    Census census = new RetryCensus(tree.forRoot(root, terminal)).scan(wanted);
    if (format.equals("json")) {
      writeJson(census);
      return ExitCode.CLEAN;
    }
    for (Site site : census.sites()) {
      terminal
          .out()
          .printf(
              "%s:%s:%s: %s: %s%n",
              site.path(), site.line(), site.column(), site.form(), site.expression());
    }
    for (SetAside aside : all ? census.setAside() : List.<SetAside>of()) {
      terminal
          .out()
          .printf(
              "%s:%s:%s: set aside (%s): %s%n",
              aside.path(), aside.line(), aside.column(), aside.rule(), aside.expression());
    }
    return ExitCode.CLEAN;
  }

  private void writeJson(Census census) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(terminal.out())) {
      json.writeStartObject();
      json.writeNumberField("version", 1);
      json.writeArrayFieldStart("sites");
      for (Site site : census.sites()) {
        json.writeStartObject();
        json.writeStringField("id", site.id().toString());
        json.writeStringField("path", site.path());
        json.writeNumberField("line", site.line());
        json.writeNumberField("column", site.column());
        json.writeStringField("symbol", site.symbol());
        json.writeStringField("family", site.family().label());
        json.writeStringField("form", site.form());
        json.writeStringField("expression", site.expression());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }
}
