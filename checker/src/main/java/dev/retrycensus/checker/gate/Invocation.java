package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.RegistryFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Internal: spells the commands that a message tells the user to run, for a POSIX shell.
 *
 * @param root as seen from where the user stands; null if that is the root
 * @param registry likewise; null if it is the default one
 */
public record Invocation(@Nullable String root, @Nullable String registry) {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:@%+,-][\\w./:@%+,=#~-]*");

  /** For a user who stands in {@code directory}. All three paths are absolute. */
  public static Invocation from(Path directory, Path root, Path registry) {
    boolean isDefault = registry.equals(root.resolve(RegistryFile.DEFAULT_NAME));
    return new Invocation(
        root.equals(directory) ? null : seenFrom(directory, root),
        isDefault ? null : seenFrom(directory, registry));
  }

  private static String seenFrom(Path directory, Path path) {
    Path shown = path.startsWith(directory) ? directory.relativize(path) : path;
    return shown.toString().replace(File.separatorChar, '/');
  }

  /** A command that takes the root as its operand. */
  public String onTree(String command, String... options) {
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
    if (root != null) {
      words.addAll(List.of("--root", operand(root)));
    }
    return spell(command, words);
  }

  private String spell(String command, List<String> words) {
    if (registry != null) {
      words.addAll(List.of("--registry", operand(registry)));
    }
    StringBuilder line = new StringBuilder("retry-census ").append(command);
    words.forEach(word -> line.append(' ').append(quote(word)));
    return line.toString();
  }

  private static String operand(String path) {
    return path.startsWith("-") ? "./" + path : path;
  }

  private static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
