package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.RegistryFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Internal: spells the commands that a message tells the user to run, for a POSIX shell.
 *
 * @param root as seen from where the user stands; null if that is the root
 * @param registry likewise; null if it is the default one
 */
public record Invocation(FrontEnd frontEnd, @Nullable String root, @Nullable String registry) {
  private static final Set<String> GOALS_WITH_ARGS = Set.of("list", "review");
  private static final Pattern NAMED = Pattern.compile("`retry-census ([a-z]+)`");
  private static final Pattern PLAIN = Pattern.compile("[\\w./:@%+,-][\\w./:@%+,=#~-]*");

  /** For a user who stands in {@code directory}. All three paths are absolute. */
  public static Invocation from(FrontEnd frontEnd, Path directory, Path root, Path registry) {
    boolean isDefault = registry.equals(root.resolve(RegistryFile.DEFAULT_NAME));
    return new Invocation(
        frontEnd,
        root.equals(directory) ? null : seenFrom(directory, root),
        isDefault ? null : seenFrom(directory, registry));
  }

  private static String seenFrom(Path directory, Path path) {
    Path shown = path.startsWith(directory) ? directory.relativize(path) : path;
    return shown.toString().replace(File.separatorChar, '/');
  }

  /** Respells the commands that a fixed text names, as in "run `retry-census init`". */
  public static String inText(FrontEnd frontEnd, String text) {
    Invocation here = new Invocation(frontEnd, null, null);
    return NAMED
        .matcher(text)
        .replaceAll(named -> Matcher.quoteReplacement("`" + here.onTree(named.group(1)) + "`"));
  }

  /** A command that takes the root as its operand. */
  public String onTree(String command, String... options) {
    if (frontEnd == FrontEnd.MAVEN) {
      boolean takesArgs = options.length > 0 && GOALS_WITH_ARGS.contains(command);
      return goal(
          command,
          takesArgs
              ? List.of("args=" + inOneArgument(List.of(options)))
              : properties(List.of(options)));
    }
    List<String> words = new ArrayList<>();
    if (root != null) {
      words.add(operand(root));
    }
    words.addAll(List.of(options));
    return spell(command, words);
  }

  /** A command that takes a site as its operand. */
  public String onSite(String command, Site site, String... options) {
    List<String> words = new ArrayList<>();
    // An id that begins with a dash would pass for an option; any unique part of it serves.
    words.add(site.id().toString().replaceFirst("^-+", ""));
    words.addAll(List.of(options));
    if (frontEnd == FrontEnd.MAVEN) {
      return goal(command, List.of("args=" + inOneArgument(words)));
    }
    if (root != null) {
      words.addAll(List.of("--root", operand(root)));
    }
    return spell(command, words);
  }

  private String spell(String command, List<String> words) {
    if (registry != null) {
      words.addAll(List.of("--registry", operand(registry)));
    }
    if (frontEnd == FrontEnd.GRADLE || frontEnd == FrontEnd.GRADLE_WRAPPER) {
      return task(command, words);
    }
    words.add(0, command);
    return "retry-census " + words.stream().map(Invocation::quote).collect(Collectors.joining(" "));
  }

  /** The colon names the top project's task, from whichever folder of the build. */
  private String task(String command, List<String> words) {
    return (frontEnd == FrontEnd.GRADLE_WRAPPER ? "./gradlew" : "gradle")
        + " -q :retryCensus"
        + Character.toUpperCase(command.charAt(0))
        + command.substring(1)
        + (words.isEmpty() ? "" : " --args=" + quoteWhole(inOneArgument(words)));
  }

  private String goal(String command, List<String> properties) {
    List<String> all = new ArrayList<>(properties);
    Optional.ofNullable(root).ifPresent(path -> all.add("root=" + path));
    Optional.ofNullable(registry).ifPresent(path -> all.add("registry=" + path));
    StringBuilder line = new StringBuilder("mvn retry-census:" + command);
    for (String property : all) {
      int value = property.indexOf('=') + 1;
      line.append(" -Dretry-census.")
          .append(
              value == 0
                  ? property
                  : property.substring(0, value) + quoteWhole(property.substring(value)));
    }
    return line.toString();
  }

  /** {@code --extend --family x} as {@code extend} and {@code family=x}. */
  private static List<String> properties(List<String> options) {
    List<String> properties = new ArrayList<>();
    for (String word : options) {
      properties.add(
          word.startsWith("--")
              ? word.substring(2)
              : properties.remove(properties.size() - 1) + "=" + word);
    }
    return properties;
  }

  /** Both build tools split it at spaces, know both kinds of quotes, and know no backslash. */
  private static String inOneArgument(List<String> words) {
    return words.stream()
        .map(
            word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\"'\"'") + "'")
        .collect(Collectors.joining(" "));
  }

  /** Double quotes read better around single ones, where the shell leaves the text alone. */
  private static String quoteWhole(String text) {
    return (text.contains("'") && text.chars().noneMatch(c -> "\"$`\\!".indexOf(c) >= 0))
        ? '"' + text + '"'
        : quote(text);
  }

  private static String operand(String path) {
    return path.startsWith("-") ? "./" + path : path;
  }

  private static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
