package dev.retrycensus.checker.source;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tree's Maven and Gradle files. It reads nothing until it is asked, and may be shared between
 * threads.
 */
public final class BuildFiles {
  private static final Pattern NAME =
      Pattern.compile("pom\\.xml|.*\\.gradle(\\.kts)?|gradle\\.properties|.*\\.versions\\.toml");
  private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->|(?m:^\\s*(//|#).*?$)");

  private final SourceTree tree;
  private final Map<String, String> texts = new ConcurrentHashMap<>();
  private volatile @Nullable List<SourceFile> files;

  public BuildFiles(SourceTree tree) {
    this.tree = tree;
  }

  /** The deepest first. */
  public List<SourceFile> all() {
    List<SourceFile> known = files;
    if (known == null) {
      known =
          tree.files().stream()
              .filter(file -> file.role() == SourceFile.Role.PRODUCTION && isBuildFile(file.path()))
              .sorted(Comparator.comparing(file -> -folder(file).length()))
              .toList();
      files = known;
    }
    return known;
  }

  /** Those that serve the file at this path, the nearest first. */
  public List<SourceFile> above(String path) {
    return all().stream().filter(file -> path.startsWith(folder(file))).toList();
  }

  /** Without its comments. */
  public String text(SourceFile file) {
    return texts.computeIfAbsent(
        file.path(), path -> COMMENT.matcher(file.read().toString()).replaceAll(""));
  }

  private static boolean isBuildFile(String path) {
    return !path.endsWith(".java")
        && NAME.matcher(path.substring(path.lastIndexOf('/') + 1)).matches();
  }

  /** A version catalogue stands in {@code gradle/} and serves the folder above. */
  private static String folder(SourceFile file) {
    String folder = file.path().substring(0, file.path().lastIndexOf('/') + 1);
    return ("/" + folder).endsWith("/gradle/")
        ? folder.substring(0, folder.length() - "gradle/".length())
        : folder;
  }
}
