package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.report.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The top-level command, and the one list of those below it. */
@Command(
    name = "retry-census",
    description = "Keeps a census of retry backoff in Java code, and fails on drift.",
    mixinStandardHelpOptions = true,
    versionProvider = Commands.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100)
final class Commands {
  private Commands() {}

  private static Map<String, Function<Terminal, Object>> all() {
    Map<String, Function<Terminal, Object>> commands = new LinkedHashMap<>();
    commands.put("scan", ScanCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("init", InitCommand::new);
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
    return root.setExecutionExceptionHandler(
        (failure, command, parsed) -> {
          if (!(failure instanceof NoVerdictException)) {
            throw failure;
          }
          terminal
              .err()
              .println("retry-census: " + Text.printable(String.valueOf(failure.getMessage())));
          return ExitCode.NO_VERDICT;
        });
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Commands.class.getPackage().getImplementationVersion();
      return new String[] {"retry-census " + (version == null ? "(unpackaged)" : version)};
    }
  }
}
