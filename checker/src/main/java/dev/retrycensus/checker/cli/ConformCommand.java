package dev.retrycensus.checker.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Judges another implementation against the models.",
    synopsisSubcommandLabel = "KIT",
    commandListHeading = "Kits:%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census conform trace retry-after -- python3 adapter.py",
      "  retry-census conform wire -- curl -sS --retry 2 {url}"
    })
final class ConformCommand {
  private ConformCommand() {}

  static CommandLine withKits(Terminal terminal) {
    return new CommandLine(new ConformCommand())
        .addSubcommand("trace", new ConformTraceCommand(terminal))
        .addSubcommand("wire", new ConformWireCommand(terminal));
  }
}
