package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.report.DiffFormat;
import dev.retrycensus.checker.report.Format;
import dev.retrycensus.checker.report.ListFormat;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.ScopeType;

/** The top-level command, and the one list of those below it. */
@Command(
    name = "retry-census",
    description = "Keeps a census of retry backoff in Java code, and fails on drift.",
    mixinStandardHelpOptions = true,
    versionProvider = Commands.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census init",
      "  retry-census check",
      "  retry-census check --help",
      "%nExit code: 0 with no finding, 1 with findings, 2 if there is no verdict."
    })
final class Commands {
  private Commands() {}

  private static Map<String, Function<Terminal, Object>> all() {
    Map<String, Function<Terminal, Object>> commands = new LinkedHashMap<>();
    commands.put("scan", ScanCommand::new);
    commands.put("list", ListCommand::new);
    commands.put("diff", DiffCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("init", InitCommand::new);
    commands.put("explain", ExplainCommand::new);
    commands.put("classify", ClassifyCommand::new);
    commands.put("review", ReviewCommand::new);
    commands.put("sync", SyncCommand::new);
    commands.put("upgrade", UpgradeCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("model", ModelCommand::new);
    commands.put("conform", ConformCommand::withKits);
    return commands;
  }

  /**
   * Builds only the command that was asked for, since picocli reflects on each that it is given.
   */
  static CommandLine forArguments(String[] arguments, Terminal terminal) {
    CommandLine root = new CommandLine(new Commands());
    Map<String, Function<Terminal, Object>> commands = all();
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().removeIf(name -> !name.equals(arguments[0]));
    }
    commands.forEach((name, command) -> root.addSubcommand(name, command.apply(terminal)));
    Help.Ansi ansi = terminal.colours() ? Help.Ansi.ON : Help.Ansi.OFF;
    return root.setOut(terminal.out())
        .setErr(terminal.err())
        .setColorScheme(Help.defaultColorScheme(ansi))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Format.class, Labels.of(Format.class))
        .registerConverter(Family.class, Labels.of(Family.class))
        .registerConverter(Kind.class, Labels.of(Kind.class))
        .registerConverter(Lifetime.class, Labels.of(Lifetime.class))
        .registerConverter(Carrier.class, Labels.of(Carrier.class))
        .registerConverter(Replay.Basis.class, Labels.of(Replay.Basis.class))
        .registerConverter(HeaderFormat.class, Labels.of(HeaderFormat.class))
        .registerConverter(LocalDate.class, Labels::date)
        .registerConverter(ScanCommand.Style.class, Labels.of(ScanCommand.Style.class))
        .registerConverter(DiffFormat.class, Labels.of(DiffFormat.class))
        .registerConverter(ListFormat.class, Labels.of(ListFormat.class))
        .registerConverter(Listing.Order.class, Labels.of(Listing.Order.class))
        .setParameterExceptionHandler((failure, given) -> Failures.badUsage(failure, terminal))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.noVerdict(failure, terminal));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Commands.class.getPackage().getImplementationVersion();
      return new String[] {"retry-census " + (version == null ? "(unpackaged)" : version)};
    }
  }
}
