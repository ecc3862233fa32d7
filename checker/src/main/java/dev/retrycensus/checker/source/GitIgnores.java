package dev.retrycensus.checker.source;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks git what to leave out, rather than what to read: whatever goes wrong here can only add files
 * to the census.
 */
final class GitIgnores {
  private GitIgnores() {}

  /** Ignored untracked paths, a directory's ending in {@code /}; empty without a working git. */
  static Optional<Set<String>> below(Path root) {
    Git git = new Git(root);
    Optional<String> listing =
        git.isInWorkTree()
            ? git.output(
                "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
            : Optional.empty();
    return listing
        .map(
            paths ->
                Stream.of(paths.split("\0", -1))
                    .filter(path -> !path.isEmpty())
                    .map(path -> Normalizer.normalize(path, Normalizer.Form.NFC))
                    .collect(Collectors.toSet()))
        // Whoever names an ignored directory as the root wants it read.
        .filter(ignored -> !ignored.contains("./"));
  }
}
