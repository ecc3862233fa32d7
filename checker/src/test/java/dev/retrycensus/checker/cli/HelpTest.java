package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds for every command there is, so a new one cannot go without. */
class HelpTest {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

  static Stream<String> commands() {
    return withSubcommands(parser()).map(command -> command.getCommandSpec().qualifiedName());
  }

  private static CommandLine parser() {
    return Commands.forArguments(new String[0], new StandardStreams().terminal());
  }

  private static Stream<CommandLine> withSubcommands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(HelpTest::withSubcommands));
  }

  /** What a shell would pass to retry-census. */
  private static String[] arguments(String line) {
    List<String> words = WORD.matcher(line).results().map(word -> word.group()).toList();
    return words.stream()
        .skip(words.indexOf("retry-census") + 1)
        .takeWhile(word -> !word.matches("[|>#]"))
        .map(word -> word.replaceAll("^(['\"])(.*)\\1$", "$2"))
        .toArray(String[]::new);
  }

  private static String output(String line) {
    Run run = Run.in(Path.of("."), arguments(line));
    assertThat(run.err()).isEmpty();
    assertThat(run.exit()).isZero();
    return run.out();
  }

  /** An example that picocli has wrapped cannot be pasted, and so shows up here as a broken one. */
  private static List<String> examples(String help) {
    assertThat(help).contains("\nExamples:\n");
    List<String> examples = new ArrayList<>();
    help.substring(help.indexOf("\nExamples:\n"))
        .replace("\\\n", "")
        .lines()
        .skip(2)
        .takeWhile(line -> !line.isBlank())
        .filter(line -> !line.strip().startsWith("#"))
        .forEach(examples::add);
    return examples;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpHasExamplesThatParse(String command) {
    String help = output(command + " --help");

    assertThat(help).startsWith("Usage: " + command);
    assertThat(examples(help))
        .isNotEmpty()
        .allSatisfy(
            example -> {
              assertThat(example).contains(command);
              parser().parseArgs(arguments(example));
            });
  }

  @ParameterizedTest
  @MethodSource("commands")
  void versionIsOneLine(String command) {
    assertThat(output(command + " --version")).matches("retry-census \\S+\\R");
  }
}
