package dev.retrycensus.maven;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.cli.Embedded;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * A goal that is the command of its name. It prints to standard output, so that `mvn -q` gives just
 * that.
 */
abstract class CommandMojo extends CensusMojo {
  /** The command's arguments, as on the command line. --help lists them. */
  @Parameter(property = "retry-census.args")
  private @Nullable String args;

  abstract String command();

  /** What the goal's own parameters stand for, ahead of the words of {@code args}. */
  List<String> leadingArguments(List<String> typed) {
    return List.of();
  }

  @Override
  final List<Object> parameters() {
    return List.of(arguments());
  }

  @Override
  final void run(Options options) {
    Embedded.run(
        command(),
        arguments(),
        options,
        System.in,
        new PrintWriter(new OutputStreamWriter(System.out, Charset.defaultCharset()), true));
  }

  private List<String> arguments() {
    List<String> typed = Embedded.words(args == null ? "" : args);
    List<String> all = new ArrayList<>(leadingArguments(typed));
    all.addAll(typed);
    return all;
  }
}
