package dev.retrycensus.checker.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Internal: the versions of a file that git's index holds during a conflict. */
public final class UnmergedFile {
  public static final int BASE = 1;
  public static final int OURS = 2;
  public static final int THEIRS = 3;

  private UnmergedFile() {}

  /** The content by stage. Empty if the file is absent or merged, or there is no working git. */
  public static Map<Integer, byte[]> stages(Path file) {
    if (!Files.isRegularFile(file)) {
      return Map.of();
    }
    Path real;
    try {
      real = file.toRealPath();
    } catch (IOException e) {
      throw SourceException.unreadable(file.toString(), e);
    }
    Git git = new Git(Objects.requireNonNull(real.getParent()));
    if (!git.isInWorkTree()) {
      return Map.of();
    }
    String listing =
        git.output("ls-files", "--unmerged", "-z", "--", ":(literal)" + real.getFileName())
            .orElse("");
    Map<Integer, byte[]> stages = new HashMap<>();
    for (String line : listing.split("\0", -1)) {
      if (!line.isEmpty()) {
        // The mode, the object and the stage come before the tab.
        String[] fields = line.substring(0, line.indexOf('\t')).split(" ", -1);
        stages.put(
            Integer.valueOf(fields[2]),
            git.bytes("cat-file", "blob", fields[1])
                .orElseThrow(
                    () -> new SourceException(file + ": git cannot read its object " + fields[1])));
      }
    }
    return stages;
  }
}
