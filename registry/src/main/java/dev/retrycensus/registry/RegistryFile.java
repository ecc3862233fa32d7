package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A registry on disk. Every failure is a {@link RegistryException} and leaves the file as it was; a
 * reader sees the old file or the new one, never a part of either.
 */
public record RegistryFile(Path path) {
  public static final String DEFAULT_NAME = "retry-census.json";

  static final int MAX_MEGABYTES = 32;
  static final String SPLIT_IT = "give each part of the tree its own root and registry";

  public boolean exists() {
    // Where the answer is unknown, an attempt to read says why.
    return !Files.notExists(path, NOFOLLOW_LINKS);
  }

  public Registry read() {
    try {
      return RegistryReader.read(path, bytes());
    } catch (IOException e) {
      throw failure("cannot be read", e);
    }
  }

  /** The file as it is written, whatever its encoding. */
  public String text() {
    try {
      return Decoding.decode(path, bytes());
    } catch (IOException e) {
      throw failure("cannot be read", e);
    }
  }

  /** Writes a first registry, and refuses if the file is there. */
  public void create(Registry registry) {
    try {
      Path folder = Files.createDirectories(realFolder()).toRealPath();
      Path target = folder.resolve(path.getFileName());
      WriteLock.holding(
          target,
          () -> {
            requireAbsent();
            replace(target, registry.toJson());
            return registry;
          });
    } catch (IOException e) {
      throw failure("cannot be written", e);
    }
  }

  public void requireAbsent() {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      throw new RegistryException(
          path,
          "already exists, and is left as it is; `retry-census check` shows what it lacks, and `init --extend` adds a family");
    }
  }

  /**
   * Reads, changes and writes the registry while other processes wait their turn. Do slow work
   * before the call: {@code change} runs under the lock, and again if an editor saves the file
   * meanwhile. A change that changes nothing writes nothing.
   *
   * @return the registry after the change
   */
  public Registry update(UnaryOperator<Registry> change) {
    try {
      requirePresent();
      Path target = path.toRealPath();
      return WriteLock.holding(target, () -> updateLocked(target, change));
    } catch (IOException e) {
      throw failure("cannot be updated", e);
    }
  }

  /**
   * Replaces a file that need not be a readable registry, unless it has changed since it was read.
   */
  public void replaceText(String expected, String replacement) {
    try {
      Path target = path.toRealPath();
      WriteLock.holding(
          target,
          () -> {
            if (!text().equals(expected)) {
              throw new RegistryException(path, "changed meanwhile; run the command again");
            }
            replace(target, replacement);
            return replacement;
          });
    } catch (IOException e) {
      throw failure("cannot be updated", e);
    }
  }

  private Registry updateLocked(Path target, UnaryOperator<Registry> change) throws IOException {
    while (true) {
      byte[] original = bytes();
      Registry before = RegistryReader.read(path, original);
      Registry after = change.apply(before);
      if (Arrays.equals(original, bytes())) {
        if (!after.toJson().equals(before.toJson())) {
          replace(target, after.toJson());
        }
        return after;
      }
    }
  }

  private Path realFolder() throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null) {
      throw new RegistryException(path, "is a directory, not a registry");
    }
    return Files.exists(folder) ? folder.toRealPath() : folder;
  }

  private void requirePresent() {
    if (!exists()) {
      String above =
          folderAbove()
              .map(
                  folder ->
                      folder + " has one: run the command there, or with that root. Otherwise ")
              .orElse("");
      throw new RegistryException(
          path,
          "no registry here; " + above + "run `retry-census init`, or name one with --registry");
    }
  }

  /** The nearest folder with a registry of the default name, if this one has that name too. */
  public Optional<Path> folderAbove() {
    Path start = path.endsWith(DEFAULT_NAME) ? path.toAbsolutePath().normalize() : null;
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(DEFAULT_NAME))) {
        return Optional.of(folder);
      }
    }
    return Optional.empty();
  }

  private byte[] bytes() throws IOException {
    requirePresent();
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new RegistryException(path, "is not a regular file, so it is no registry");
    }
    requireWithinLimit(Files.size(path));
    return Files.readAllBytes(path);
  }

  private void requireWithinLimit(long size) {
    if (size > MAX_MEGABYTES * 1024L * 1024L) {
      throw new RegistryException(
          path, "a registry may hold at most " + MAX_MEGABYTES + " MB; " + SPLIT_IT);
    }
  }

  private void replace(Path target, String text) throws IOException {
    ByteBuffer content = ByteBuffer.wrap(text.getBytes(UTF_8));
    requireWithinLimit(content.remaining());
    boolean existed = Files.exists(target);
    if (existed && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    // The name is fixed, so that the next write clears away what a killed one left.
    Path draft = target.resolveSibling("." + target.getFileName() + ".tmp");
    Files.deleteIfExists(draft);
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        if (existed && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        while (content.hasRemaining()) {
          channel.write(content);
        }
        channel.force(true);
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private RegistryException failure(String what, IOException e) {
    String cause = e.getMessage();
    if (e instanceof AccessDeniedException) {
      cause = "permission denied for " + cause;
    } else if (e instanceof NoSuchFileException) {
      cause = "no such file: " + cause;
    } else if (e instanceof FileSystemException system && system.getReason() != null) {
      cause = system.getReason();
    }
    return new RegistryException(path, what + ": " + cause, e);
  }
}
