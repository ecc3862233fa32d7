package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.source.DeepStack;
import dev.retrycensus.registry.RegistryFile;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Internal: runs a command in the process of a build tool, whose user typed its arguments as one
 * text.
 */
public final class Embedded {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|[^\\s'\"]++)++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"");
  private static final Set<String> TAKE_A_SITE = Set.of("explain", "classify");

  private Embedded() {}

  /** Split at spaces outside quotes. */
  public static List<String> words(String text) {
    if (!WORD.matcher(text).replaceAll("").isBlank()) {
      throw new NoVerdictException("a quote is not closed in: " + text);
    }
    return WORD.matcher(text)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
        .toList();
  }

  /** Throws {@link NoVerdictException} where the command line would exit with 2. */
  public static void run(
      String command, List<String> arguments, Options options, InputStream in, PrintWriter out) {
    List<String> all = new ArrayList<>(List.of(command));
    all.addAll(arguments);
    if (!options.root().equals(options.workingDirectory())) {
      all.add((TAKE_A_SITE.contains(command) ? "--root=" : "") + options.root());
    }
    if (!options.registry().equals(Options.of(options.root()).registry())) {
      all.add("--registry=" + options.registry());
    }
    if (options.exhaustive()) {
      all.add("--exhaustive");
    }
    StringWriter errors = new StringWriter();
    Terminal terminal =
        new Terminal(
            in,
            out,
            new PrintWriter(errors),
            options.workingDirectory(),
            Map.of(Terminal.FRONT_END, options.frontEnd().label()),
            options.clock(),
            false);
    if (DeepStack.call(() -> Main.run(all.toArray(String[]::new), terminal)) != ExitCode.CLEAN) {
      throw new NoVerdictException(
          errors.toString().strip().replaceFirst("^retry-census: ", "").replaceAll("\\R", " "));
    }
    out.print(errors);
    out.flush();
  }

  /** The nearest folder above the root that has a registry: a module may be built on its own. */
  public static Optional<Path> registryAbove(Options options) {
    return new RegistryFile(options.registry()).folderAbove();
  }
}
