package dev.retrycensus.checker.source;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Asks git what to leave out, rather than what to read: whatever goes wrong here can only add files
 * to the census. A folder's name ends in {@code /}.
 */
final class GitListings {
  private GitListings() {}

  /** Ignored untracked paths; empty without a working git. */
  static Optional<Set<String>> ignored(Path root) {
    return listing(root, "--others", "--ignored", "--exclude-standard", "--directory")
        .map(paths -> paths.collect(toSet()))
        // Whoever names an ignored directory as the root wants it read.
        .filter(ignored -> !ignored.contains("./"));
  }

  /** The files that a sparse checkout leaves out, and the submodules that were not fetched. */
  static NavigableSet<String> absent(Path root) {
    NavigableSet<String> absent = new TreeSet<>();
    for (String line : listing(root, "-t", "--stage").map(Stream::toList).orElse(List.of())) {
      String path = line.substring(line.indexOf('\t') + 1);
      if (line.startsWith(Git.SUBMODULE, 2)) {
        if (Files.notExists(root.resolve(path).resolve(".git"))) {
          absent.add(path + "/");
        }
      } else if (line.startsWith("S")) {
        absent.add(path);
      }
    }
    return absent;
  }

  /** It has a {@code .git} of its own, and the repository around it knows nothing of it. */
  static boolean isOtherWorkTree(Path folder) {
    return Files.exists(folder.resolve(".git"))
        && listing(folder.resolve("..").normalize(), "--", ":(literal)" + folder.getFileName())
            .filter(tracked -> tracked.findAny().isEmpty())
            .isPresent();
  }

  private static Optional<Stream<String>> listing(Path folder, String... options) {
    Git git = new Git(folder);
    String[] arguments =
        Stream.concat(Stream.of("ls-files", "-z"), Stream.of(options)).toArray(String[]::new);
    return (git.isInWorkTree() ? git.output(arguments) : Optional.<String>empty())
        .map(
            lines ->
                Stream.of(lines.split("\0", -1))
                    .filter(line -> !line.isEmpty())
                    .map(line -> Normalizer.normalize(line, Normalizer.Form.NFC)));
  }
}
