package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * Asks git what to leave out, rather than what to read: whatever goes wrong here can only add files
 * to the census.
 */
final class GitIgnores {
  private GitIgnores() {}

  /** Ignored untracked paths, a directory's ending in {@code /}; empty without a working git. */
  static Optional<Set<String>> below(Path root) {
    if (!insideWorkTree(root)) {
      return Optional.empty();
    }
    // A repository's own configuration can name a program as its fsmonitor.
    ProcessBuilder git =
        new ProcessBuilder("git", "-c", "core.fsmonitor=false", "ls-files", "-z")
            .directory(root.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    git.command().addAll(List.of("--others", "--ignored", "--exclude-standard", "--directory"));
    // A hook's environment points at the repository being committed, which need not be this one.
    git.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    try {
      Process process = git.start();
      String listing = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        return Optional.empty();
      }
      Set<String> ignored = new HashSet<>();
      StringTokenizer paths = new StringTokenizer(listing, "\0");
      while (paths.hasMoreTokens()) {
        ignored.add(Normalizer.normalize(paths.nextToken(), Normalizer.Form.NFC));
      }
      // Whoever names an ignored directory as the root wants it read.
      return ignored.contains("./") ? Optional.empty() : Optional.of(ignored);
    } catch (IOException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private static boolean insideWorkTree(Path root) {
    for (Path directory = root; directory != null; directory = directory.getParent()) {
      if (Files.exists(directory.resolve(".git"))) {
        return true;
      }
    }
    return false;
  }
}
