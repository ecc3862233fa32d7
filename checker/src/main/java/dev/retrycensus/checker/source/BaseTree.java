package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a {@link Base}. A commit is written to a temporary folder. */
public final class BaseTree implements AutoCloseable {
  /** Of the files in no language, only build files are read, and they are small. */
  private static final long LARGEST_OTHER_FILE = 1 << 20;

  private static final String LINK = "120000";

  private final Path root;
  private final @Nullable Path temporary;

  /** One line of {@code git ls-tree -l}. */
  private record Item(String mode, String object, String size, String path) {
    static Item parse(String line) {
      int tab = line.indexOf('\t');
      String[] fields = line.substring(0, tab).split(" +", -1);
      return new Item(fields[0], fields[2], fields[3], line.substring(tab + 1));
    }
  }

  private BaseTree(Path root, @Nullable Path temporary) {
    this.root = root;
    this.temporary = temporary;
  }

  /** Touches neither the work tree nor the index. */
  public static BaseTree of(Base base, Path root) {
    return base instanceof Base.Folder folder
        ? new BaseTree(folder.path(), null)
        : written(new Git(root), ((Base.Commit) base).id());
  }

  public Path root() {
    return root;
  }

  @Override
  public void close() {
    if (temporary != null) {
      try (Stream<Path> files = Files.walk(temporary)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      } catch (IOException leftBehind) {
        // The system clears its temporary folder in time.
      }
    }
  }

  private static BaseTree written(Git git, String commit) {
    BaseTree tree = null;
    try {
      Path temporary = Files.createTempDirectory("retry-census-base");
      tree = new BaseTree(Files.createDirectory(temporary.resolve("tree")), temporary);
      write(git, commit, tree.root, temporary.resolve("objects"));
      return tree;
    } catch (IOException | InvalidPathException e) {
      Optional.ofNullable(tree).ifPresent(BaseTree::close);
      throw new SourceException(commit + ": cannot be read from git: " + e.getMessage());
    }
  }

  /**
   * Blobs are read as they are, since a checkout would run filters, and an archive leave files out.
   */
  private static void write(Git git, String commit, Path into, Path requests) throws IOException {
    String listing =
        git.output("ls-tree", "-r", "-l", "-z", commit)
            .orElseThrow(
                () -> new IOException("run `git fetch origin " + commit + "` in " + git.folder()));
    List<Item> files = new ArrayList<>();
    for (String line : listing.split("\0", -1)) {
      Item item = line.isEmpty() ? null : Item.parse(line);
      if (item == null
          || item.mode.equals(LINK)
          || !into.resolve(item.path).normalize().startsWith(into)) {
        continue;
      }
      Path checkout = git.folder().resolve(item.path);
      if (!item.mode.equals(Git.SUBMODULE)) {
        if (Language.of(item.path.substring(item.path.lastIndexOf('/') + 1)) != Language.OTHER
            || (item.size.matches("\\d+") && Long.parseLong(item.size) <= LARGEST_OTHER_FILE)) {
          files.add(item);
        }
      } else if (Files.notExists(checkout.resolve(".git"))) {
        requireSameSubmodule(git, item);
      } else if (Files.notExists(checkout.resolve(SourceTree.OWN_SOURCE))) {
        write(new Git(checkout), item.object, into.resolve(item.path), requests);
      }
    }
    Files.write(requests, files.stream().map(Item::object).toList());
    Process blobs =
        git.command("cat-file", "--batch=%(objectsize)", "--buffer")
            .redirectInput(requests.toFile())
            .start();
    Set<Path> folders = new HashSet<>();
    try (InputStream in = new BufferedInputStream(blobs.getInputStream(), 1 << 16)) {
      for (Item item : files) {
        Path file = into.resolve(item.path);
        Path folder = Objects.requireNonNull(file.getParent());
        if (folders.add(folder)) {
          Files.createDirectories(folder);
        }
        Files.write(file, in.readNBytes(size(in, item)));
        in.skipNBytes(1);
      }
    }
  }

  /** One that cannot be read on either side hides no change only if it has none. */
  private static void requireSameSubmodule(Git git, Item item) throws IOException {
    if (git.output("ls-files", "--stage", "--", ":(literal)" + item.path)
        .filter(now -> now.contains(item.object))
        .isEmpty()) {
      throw new IOException(
          "the submodule "
              + item.path
              + " has changed or gone, and is not checked out; run `git submodule update --init`, or give a folder that holds the old code");
    }
  }

  /** The line ahead of a blob. */
  private static int size(InputStream in, Item item) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      line.write(next);
    }
    String size = line.toString(UTF_8);
    if (!size.matches("\\d{1,9}")) {
      throw new IOException(item.path + " is not in this clone; fetch the revision in full");
    }
    return Integer.parseInt(size);
  }
}
