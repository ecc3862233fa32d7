package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.checker.source.SourceSets.Place;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The regular files below a root, less those that git ignores. Symbolic links are counted and never
 * followed, so no path in here leaves the root.
 */
public final class SourceTree {
  private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");

  /** The file by which a checkout of this tool is known. */
  static final String OWN_SOURCE = "checker/src/main/java/dev/retrycensus/checker/RetryCensus.java";

  private final Path root;
  private final List<Glob> exclusions = new ArrayList<>();
  private final Set<String> ignored;
  private final boolean usedGit;
  private final Function<SourceFile, String> packageOf;
  private final Map<String, SourceFile> files = new LinkedHashMap<>();
  private final AtomicInteger links = new AtomicInteger();
  private final NavigableMap<String, LeftOut.Reason> leftOut = new ConcurrentSkipListMap<>();
  private @Nullable NavigableSet<String> absent;

  private SourceTree(Path root, List<String> excludeGlobs, Function<SourceFile, String> packageOf) {
    this.packageOf = packageOf;
    this.root = root;
    for (String glob : excludeGlobs) {
      exclusions.add(new Glob(glob));
    }
    Optional<Set<String>> gitIgnores = GitListings.ignored(root);
    ignored = gitIgnores.orElse(Set.of());
    usedGit = gitIgnores.isPresent();
  }

  /**
   * Lists {@code root}. Production files that match one of the globs are marked as excluded. {@code
   * packageOf} reads a Java file's package, which tells a package called {@code build} from build
   * output.
   */
  public static SourceTree list(
      Path root, List<String> excludeGlobs, Function<SourceFile, String> packageOf) {
    if (!Files.isDirectory(root)) {
      throw new SourceException(
          root + (Files.exists(root) ? ": not a directory" : ": no such directory"));
    }
    try {
      SourceTree tree = new SourceTree(root.toRealPath(), excludeGlobs, packageOf);
      tree.walkOnAllCores();
      tree.excludeOwnCheckouts();
      return tree;
    } catch (IOException e) {
      throw SourceException.unreadable(root.toString(), e);
    }
  }

  /** Adds the source of dependencies. A folder of it below the root is no part of the census. */
  public SourceTree reading(Path base, List<String> sources) {
    for (String source : sources) {
      Dependencies.in(
              base,
              source,
              folder -> list(folder, List.of(), packageOf).files(Role.PRODUCTION, Language.JAVA))
          .forEach(file -> files.put(file.path(), file));
    }
    return this;
  }

  public boolean isDependency(String path) {
    return find(path).filter(file -> file.role() == Role.DEPENDENCY).isPresent();
  }

  /** The Java files that names are followed into. */
  public List<SourceFile> program() {
    List<SourceFile> all = files(Role.PRODUCTION, Language.JAVA);
    all.addAll(files(Role.DEPENDENCY, Language.JAVA));
    return all;
  }

  public Path root() {
    return root;
  }

  /** Every file, tests and excluded ones too, sorted by path. */
  public Collection<SourceFile> files() {
    return Collections.unmodifiableCollection(files.values());
  }

  public List<SourceFile> files(Role role, Language language) {
    List<SourceFile> matching = new ArrayList<>();
    for (SourceFile file : files.values()) {
      if (file.role() == role && file.language() == language) {
        matching.add(file);
      }
    }
    return matching;
  }

  /** The file with exactly this path, in this letter case on every platform. */
  public Optional<SourceFile> find(String path) {
    return Optional.ofNullable(files.get(path));
  }

  /** Whether any file matches the glob, read as an exclusion is. */
  public boolean hasMatchFor(String glob) {
    return files.keySet().stream().anyMatch(new Glob(glob)::matches);
  }

  /** Whether git ignores the path, or a folder above it. */
  public boolean ignores(String path) {
    return ignored.stream().anyMatch(name -> holds(name, path));
  }

  /** Whether git knows the path, or a submodule above it, and has not checked it out. */
  public synchronized boolean isAbsent(String path) {
    if (absent == null) {
      absent = GitListings.absent(root);
    }
    String nearest = absent.floor(path);
    return find(path).isEmpty() && nearest != null && holds(nearest, path);
  }

  private static boolean holds(String fileOrFolder, String path) {
    return fileOrFolder.endsWith("/") ? path.startsWith(fileOrFolder) : path.equals(fileOrFolder);
  }

  public Coverage coverage() {
    int java = 0;
    int config = 0;
    int excluded = 0;
    SortedMap<String, Integer> unread = new TreeMap<>();
    for (SourceFile file : files.values()) {
      if (file.role() == Role.EXCLUDED && file.language() != Language.OTHER) {
        excluded++;
      } else if (file.role() == Role.PRODUCTION) {
        java += file.language() == Language.JAVA ? 1 : 0;
        config += file.language().isConfig() ? 1 : 0;
        if (file.language() == Language.UNREAD) {
          unread.merge(file.path().substring(file.path().lastIndexOf('.') + 1), 1, Integer::sum);
        }
      }
    }
    return new Coverage(java, config, excluded, unread, links.get(), usedGit, leftOut());
  }

  private List<LeftOut> leftOut() {
    Map<String, Integer> counts = new HashMap<>();
    for (SourceFile file : files.values()) {
      boolean isLeftOut = file.role() == Role.TEST || file.role() == Role.BUILD_OUTPUT;
      if (isLeftOut && file.language() != Language.OTHER) {
        // A module within such a folder may have tests of its own.
        String folder = leftOut.floorKey(file.path());
        while (folder != null && !file.path().startsWith(folder)) {
          folder = leftOut.lowerKey(folder);
        }
        counts.merge(String.valueOf(folder), 1, Integer::sum);
      }
    }
    return leftOut.entrySet().stream()
        .map(one -> new LeftOut(one.getKey(), one.getValue(), counts.getOrDefault(one.getKey(), 0)))
        .filter(one -> one.files() > 0 || one.reason() == LeftOut.Reason.OTHER_WORK_TREE)
        .toList();
  }

  /**
   * A repository that keeps this tool below its root, as a submodule or in a cache, does not own
   * its code.
   */
  private void excludeOwnCheckouts() {
    List<String> folders =
        files.keySet().stream()
            .filter(path -> path.endsWith("/" + OWN_SOURCE))
            .map(path -> path.substring(0, path.length() - OWN_SOURCE.length()))
            .toList();
    for (String folder : folders) {
      files.replaceAll(
          (path, file) ->
              (path.startsWith(folder) && file.role() == Role.PRODUCTION)
                  ? file.withRole(Role.EXCLUDED)
                  : file);
    }
  }

  private void walkOnAllCores() {
    ForkJoinPool pool = new ForkJoinPool();
    try {
      for (SourceFile file : pool.invoke(ForkJoinTask.adapt(() -> walk(root, "", Place.ROOT)))) {
        files.put(file.path(), file);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** The files below a directory, sorted by path. */
  private List<SourceFile> walk(Path directory, String prefix, Place place) {
    SortedMap<String, Supplier<List<SourceFile>>> children = new TreeMap<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        visit(entry, prefix, place, children);
      }
    } catch (IOException e) {
      refuseUnlessOutOfScope(prefix, place, e);
    } catch (DirectoryIteratorException e) {
      refuseUnlessOutOfScope(prefix, place, new IOException(e.getMessage(), e));
    }
    List<SourceFile> found = new ArrayList<>();
    children.values().forEach(child -> found.addAll(child.get()));
    return found;
  }

  private void refuseUnlessOutOfScope(String prefix, Place place, IOException cause) {
    boolean outOfScope = place.role() != Role.PRODUCTION && place.settled();
    if (!outOfScope && !isExcluded(prefix)) {
      throw SourceException.unreadable(prefix.isEmpty() ? root.toString() : prefix, cause);
    }
  }

  private void visit(
      Path entry, String prefix, Place place, Map<String, Supplier<List<SourceFile>>> children)
      throws IOException {
    String name = nameOf(entry);
    String path = prefix + name;
    if (VERSION_CONTROL.contains(name) || ignored.contains(path)) {
      return;
    }
    BasicFileAttributes attributes =
        Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (attributes.isSymbolicLink()) {
      links.incrementAndGet();
    } else if (attributes.isDirectory() && !ignored.contains(path + "/")) {
      if (place.role() == Role.PRODUCTION && usedGit && GitListings.isOtherWorkTree(entry)) {
        leftOut.put(path + "/", LeftOut.Reason.OTHER_WORK_TREE);
        return;
      }
      Place inner = SourceSets.enter(place, name, entry);
      if (place.role() == Role.PRODUCTION && inner.role() != Role.PRODUCTION) {
        leftOut.put(
            path + "/",
            inner.role() == Role.TEST ? LeftOut.Reason.TESTS : LeftOut.Reason.BUILD_OUTPUT);
      }
      children.put(
          name + "/", ForkJoinTask.adapt(() -> walk(entry, path + "/", inner)).fork()::join);
    } else if (attributes.isRegularFile()) {
      SourceFile file =
          inScope(
              new SourceFile(path, entry, attributes.size(), Language.of(name), place.role()),
              place);
      children.put(name, () -> List.of(file));
    }
  }

  private SourceFile inScope(SourceFile file, Place place) {
    if (!isExcluded(file.path())) {
      return SourceSets.confirm(file, place, packageOf);
    }
    return file.role() == Role.PRODUCTION ? file.withRole(Role.EXCLUDED) : file;
  }

  private boolean isExcluded(String path) {
    for (Glob glob : exclusions) {
      if (glob.matches(path)) {
        return true;
      }
    }
    return false;
  }

  /** A name is part of site ids, so neither the locale nor the file system may change it. */
  private static String nameOf(Path entry) {
    String name = String.valueOf(entry.getFileName());
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > 127) {
        // Unlike toString, a URI keeps the name's bytes under LANG=C.
        String path = entry.toUri().getPath().replaceFirst("/$", "");
        return Normalizer.normalize(path.substring(path.lastIndexOf('/') + 1), Normalizer.Form.NFC);
      }
    }
    return name;
  }
}
