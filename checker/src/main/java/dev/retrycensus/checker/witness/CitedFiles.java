package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceTree;
import dev.retrycensus.registry.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The files that a witness may cite. They come from the tree's listing and never from the file
 * system, so no spelling of a path can reach outside the root.
 */
final class CitedFiles {
  private final SourceTree tree;
  private final Path registry;
  private final Map<String, List<String>> byName = new HashMap<>();
  private final Map<String, List<String>> byFolder = new HashMap<>();

  CitedFiles(SourceTree tree, Path registry) {
    this.tree = tree;
    this.registry = real(registry);
  }

  Optional<SourceFile> find(String path) {
    return tree.find(path).filter(this::isCitable);
  }

  private boolean isCitable(SourceFile file) {
    return file.role() != SourceFile.Role.BUILD_OUTPUT && !file.location().equals(registry);
  }

  Unresolved explainAbsence(String path) {
    String plain = path.strip().replace('\\', '/');
    if (plain.startsWith("/") || plain.matches("(?s)[A-Za-z]:/.*")) {
      return absent("the path must be relative to the root", plain);
    }
    if (List.of(plain.split("/", -1)).contains("..")) {
      return absent("the path must stay below the root, without ..", plain);
    }
    if (path.indexOf('\\') >= 0 || path.chars().anyMatch(Character::isISOControl)) {
      return absent("paths are written with /, not with backslashes", plain);
    }
    Optional<SourceFile> listed = tree.find(path);
    if (listed.isPresent()) {
      return listed.get().role() == SourceFile.Role.BUILD_OUTPUT
          ? absent("the file is build output; cite its source", plain)
          : new Unresolved("the registry cannot be its own witness");
    }
    String beforeSharp = path.substring(0, Math.max(0, path.lastIndexOf('#')));
    if (find(beforeSharp).isPresent()) {
      return new Unresolved(
          "only Java files have members; cite this one by its path, with a line of it as \"code\"",
          beforeSharp);
    }
    return absent(whyNotListed(path), plain);
  }

  private String whyNotListed(String path) {
    try {
      Path location = tree.root();
      for (String name : path.split("/", -1)) {
        location = location.resolve(name);
        if (Files.isSymbolicLink(location)) {
          return "the path leads through a symbolic link, and links are not followed";
        }
      }
      if (Files.isDirectory(location)) {
        return "the path names a directory";
      }
      boolean exact = real(location).toString().equals(tree.root() + "/" + path);
      return exact && Files.exists(location) ? "git ignores the file" : "no such file";
    } catch (InvalidPathException e) {
      return "no such file";
    }
  }

  /** Offers a file of the same name elsewhere, or else one of a like name in the same folder. */
  private Unresolved absent(String reason, String path) {
    index();
    Optional<String> moved = Spelling.nearest(path, byName.getOrDefault(key(path), List.of()));
    Optional<String> renamed =
        Spelling.correct(name(path), byFolder.getOrDefault(folder(path), List.of()))
            .map(name -> folder(path) + name);
    return Unresolved.because(reason, moved.or(() -> renamed));
  }

  private synchronized void index() {
    if (byName.isEmpty()) {
      for (SourceFile file : tree.files()) {
        if (isCitable(file)) {
          String path = file.path();
          byName.computeIfAbsent(key(path), name -> new ArrayList<>()).add(path);
          byFolder.computeIfAbsent(folder(path), folder -> new ArrayList<>()).add(name(path));
        }
      }
    }
  }

  private static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String key(String path) {
    return name(path).toLowerCase(Locale.ROOT);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path;
    }
  }
}
