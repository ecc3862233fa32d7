package dev.retrycensus.checker.source;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipFile;

/** The Java files of {@code scope.sources}: folders and source jars. */
final class Dependencies {
  /** Between the path of a jar and that of a file in it. */
  private static final String WITHIN = "!/";

  private Dependencies() {}

  /** {@code listFolder} gives the production files of a folder, by their paths in it. */
  static List<SourceFile> in(
      Path root, String source, Function<Path, List<SourceFile>> listFolder) {
    Path place = placeOf(root, source);
    String name = root.relativize(place).toString().replace(File.separatorChar, '/');
    if (Files.notExists(place) || root.startsWith(place)) {
      throw new SourceException(
          "scope.sources: "
              + source
              + (root.startsWith(place) ? " holds the whole tree" : ": no such folder or jar"));
    }
    List<SourceFile> files =
        Files.isDirectory(place)
            ? listFolder.apply(place).stream()
                .map(file -> dependency(name + "/" + file.path(), file.location(), file.size()))
                .toList()
            : inJar(place, name);
    if (files.isEmpty()) {
      throw new SourceException("scope.sources: " + source + " has no Java source file");
    }
    return files;
  }

  static boolean isInJar(SourceFile file) {
    return file.role() == SourceFile.Role.DEPENDENCY
        && !file.location().toString().endsWith(".java");
  }

  /** No more than its entry declares, which the limit on a file's size was held against. */
  static byte[] read(SourceFile file) throws IOException {
    String jarName = file.location().getFileName() + WITHIN;
    try (ZipFile jar = new ZipFile(file.location().toFile());
        InputStream bytes =
            jar.getInputStream(
                jar.getEntry(
                    file.path().substring(file.path().indexOf(jarName) + jarName.length())))) {
      return bytes.readNBytes((int) file.size());
    }
  }

  private static Path placeOf(Path root, String source) {
    try {
      return root.resolve(source.replace('\\', '/')).normalize();
    } catch (InvalidPathException malformed) {
      throw new SourceException("scope.sources: " + malformed.getMessage());
    }
  }

  private static List<SourceFile> inJar(Path place, String name) {
    try (ZipFile jar = new ZipFile(place.toFile())) {
      return jar.stream()
          .filter(entry -> entry.getName().endsWith(".java"))
          .map(entry -> dependency(name + WITHIN + entry.getName(), place, entry.getSize()))
          .toList();
    } catch (IOException e) {
      throw SourceException.unreadable("scope.sources: " + name, e);
    }
  }

  private static SourceFile dependency(String path, Path location, long size) {
    return new SourceFile(path, location, size, Language.JAVA, SourceFile.Role.DEPENDENCY);
  }
}
