package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.SourceFile.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Tells production sources from test source sets and build output, one directory at a time. */
final class SourceSets {
  private static final Pattern TEST_SET =
      Pattern.compile(
          "it|jmh|e2e|integration|itests?|tests?([A-Z0-9_-].*)?"
              + "|.*([a-z0-9]Tests?|[_-]tests?)([A-Z0-9_-].*)?");
  private static final Set<String> TEST_ROOTS = Set.of("test", "tests", "javatests");
  private static final Set<String> OUTPUT_ROOTS = Set.of("target", "build", ".gradle");
  private static final List<String> MODULE_MARKS =
      List.of("pom.xml", "build.gradle", "build.gradle.kts", "src");

  /** No package begins like this below a source set, so the files there need not be opened. */
  private static final Set<String> LANGUAGE_ROOTS = Set.of("java", "resources");

  private SourceSets() {}

  /**
   * What is known of a directory.
   *
   * @param depth of this directory; the root has 0
   * @param decidedAt the depth of the directory whose name gave the role
   * @param settled whether the role holds for everything below, whatever its name or package
   */
  record Place(String name, int depth, Role role, int decidedAt, boolean inSrc, boolean settled) {
    static final Place ROOT = new Place("", 0, Role.PRODUCTION, 0, false, false);
  }

  static Place enter(Place parent, String name, Path directory) {
    int depth = parent.depth() + 1;
    boolean inSrc = parent.inSrc() || name.equals("src");
    Role role = parent.role();
    boolean settled = parent.settled();
    boolean sourceSet = parent.name().equals("src");
    if (settled) {
      return new Place(name, depth, role, parent.decidedAt(), inSrc, true);
    }
    if (sourceSet && name.equals("main") && !isSampleOrCopy(parent, directory)) {
      return new Place(name, depth, Role.PRODUCTION, depth, true, true);
    }
    if (role != Role.PRODUCTION) {
      settled = parent.decidedAt() == parent.depth() && LANGUAGE_ROOTS.contains(name);
      return new Place(name, depth, role, parent.decidedAt(), parent.inSrc(), settled);
    }
    if (sourceSet && TEST_SET.matcher(name).matches()) {
      // `src/load-test/src/main` is a module's, whatever the module is called.
      if (Files.isDirectory(directory.resolve("src/main"))) {
        return new Place(name, depth, role, depth, false, false);
      }
      role = Role.TEST;
    } else if (!inSrc && TEST_ROOTS.contains(name)) {
      role = Role.TEST;
    } else if (!inSrc && OUTPUT_ROOTS.contains(name) && !isModule(directory)) {
      role = Role.BUILD_OUTPUT;
    }
    return new Place(name, depth, role, depth, inSrc, false);
  }

  /** A directory such as {@code build} is a package, and so in scope, if the file says so. */
  static SourceFile confirm(SourceFile file, Place place, Function<SourceFile, String> packageOf) {
    if (place.role() == Role.PRODUCTION || place.settled() || file.language() != Language.JAVA) {
      return file;
    }
    String packagePath = packageOf.apply(file).replace('.', '/');
    String directory = file.path().substring(0, file.path().lastIndexOf('/'));
    long packageDepth = packagePath.chars().filter(c -> c == '/').count() + 1;
    boolean inPackage =
        !packagePath.isEmpty()
            && ("/" + directory).endsWith("/" + packagePath)
            && place.depth() - packageDepth < place.decidedAt();
    return inPackage ? file.withRole(Role.PRODUCTION) : file;
  }

  /**
   * Whether this {@code src/main} belongs to a sample project within a test source set, or to a
   * copy in Maven's output. One below a directory merely called {@code tests} is a module's own.
   */
  private static boolean isSampleOrCopy(Place parent, Path directory) {
    if (parent.role() != Role.BUILD_OUTPUT) {
      return parent.role() == Role.TEST && parent.inSrc();
    }
    Path output = directory;
    for (int depth = parent.depth() + 1; depth > parent.decidedAt(); depth--) {
      output = output.resolve("..").normalize();
    }
    return output.endsWith("target") && Files.exists(output.resolveSibling("pom.xml"));
  }

  private static boolean isModule(Path directory) {
    return MODULE_MARKS.stream().anyMatch(mark -> Files.exists(directory.resolve(mark)));
  }
}
