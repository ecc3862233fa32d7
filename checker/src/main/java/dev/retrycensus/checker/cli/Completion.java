package dev.retrycensus.checker.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Internal: the build runs it to put a completion script for bash and zsh in the archive. */
public final class Completion {
  private Completion() {}

  /** Takes the file to write. */
  public static void main(String[] arguments) throws IOException {
    CommandLine commands = Commands.forArguments(new String[0], new StandardStreams().terminal());
    Files.writeString(
        Path.of(arguments[0]), AutoComplete.bash(commands.getCommandName(), commands));
  }
}
