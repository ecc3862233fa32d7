package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs git in one folder. */
record Git(Path folder) {
  /** The mode that git lists a submodule with. */
  static final String SUBMODULE = "160000";

  /** What it printed; empty if it failed, or cannot be run. */
  Optional<String> output(String... arguments) {
    return bytes(arguments).map(printed -> new String(printed, UTF_8));
  }

  /** As {@link #output}, not decoded. */
  Optional<byte[]> bytes(String... arguments) {
    try {
      Process process = command(arguments).start();
      byte[] output = process.getInputStream().readAllBytes();
      return process.waitFor() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException noGit) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  ProcessBuilder command(String... arguments) {
    // A repository's own configuration can name a program as its fsmonitor.
    ProcessBuilder git =
        new ProcessBuilder("git", "-c", "core.fsmonitor=false")
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    git.command().addAll(List.of(arguments));
    // A hook's environment points at the repository being committed, which need not be this one.
    git.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    return git;
  }

  /** The full id of the commit that a revision names. */
  Optional<String> commit(String revision) {
    return revision.startsWith("-")
        ? Optional.empty()
        : output("rev-parse", "--verify", "--quiet", revision + "^{commit}")
            .map(String::strip)
            .filter(id -> id.matches("[0-9a-f]+"));
  }

  boolean isShallow() {
    return output("rev-parse", "--is-shallow-repository").orElse("").strip().equals("true");
  }

  boolean isInWorkTree() {
    for (Path directory = folder; directory != null; directory = directory.getParent()) {
      if (Files.exists(directory.resolve(".git"))) {
        return true;
      }
    }
    return false;
  }
}
