package dev.retrycensus;

import static dev.retrycensus.ArchitectureTest.PRODUCT;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.report.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** docs/java-api.md is a promise: it names all that a caller can reach, and nothing else. */
class JavaApiTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root", ".."));
  private static final Path PAGE = ROOT.resolve("docs/java-api.md");

  /** The entry points, and every type in a public signature of a type already found. */
  private static Set<JavaClass> reachable() {
    Set<JavaClass> found = new HashSet<>();
    List.of(RetryCensus.class, Format.class, NoVerdictException.class)
        .forEach(entry -> reach(PRODUCT.get(entry), found));
    return found;
  }

  private static void reach(JavaClass type, Set<JavaClass> found) {
    if (type.isPrimitive() || type.getPackageName().startsWith("java.") || !found.add(type)) {
      return;
    }
    type.getRawInterfaces().forEach(face -> reach(face, found));
    PRODUCT.stream()
        .filter(
            inner ->
                inner.getEnclosingClass().equals(Optional.of(type))
                    && inner.getModifiers().contains(JavaModifier.PUBLIC))
        .forEach(inner -> reach(inner, found));
    type.getMembers().stream()
        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
        .forEach(involved -> reach(involved.getBaseComponentType(), found));
  }

  /** From rows of the form | `package` | `Type`, `Type` |. */
  static Set<String> documented() throws IOException {
    Set<String> types = new HashSet<>();
    for (String row : Files.readAllLines(PAGE)) {
      if (row.startsWith("| `dev.retrycensus.")) {
        List<String> names =
            Pattern.compile("`(.+?)`").matcher(row).results().map(name -> name.group(1)).toList();
        names.stream().skip(1).forEach(name -> types.add(names.get(0) + "." + name));
      }
    }
    return types;
  }

  @Test
  void thePageListsExactlyWhatACallerCanReach() throws IOException {
    assertThat(reachable())
        .extracting(type -> type.getName().replace('$', '.'))
        .containsExactlyInAnyOrderElementsOf(documented());
  }

  @Test
  void noApiTypeCanBeSubclassed() {
    assertThat(reachable())
        .filteredOn(type -> !type.isInterface())
        .allMatch(type -> type.getModifiers().contains(JavaModifier.FINAL));
  }

  @Test
  void aPackageWithOtherPublicTypesSaysThatTheyAreInternal() {
    Set<JavaClass> api = reachable();
    List<Path> descriptions =
        PRODUCT.stream()
            .filter(type -> type.getPackageName().matches("dev.retrycensus.(checker|registry).*"))
            .filter(type -> type.isTopLevelClass() && !api.contains(type))
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .map(type -> packageInfo(type.getPackageName()))
            .distinct()
            .toList();

    assertThat(descriptions)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content().containsIgnoringCase("internal"));
  }

  private static Path packageInfo(String name) {
    String module = name.split("\\.", -1)[2];
    return ROOT.resolve(module + "/src/main/java/" + name.replace('.', '/') + "/package-info.java");
  }

  @Test
  void theExampleRuns(@TempDir Path folder) throws Exception {
    String source = Files.readString(PAGE).split("```java\n", -1)[1].split("```", -1)[0];
    Path file = Files.writeString(folder.resolve("RetryGate.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler().run(null, errors, errors, "-proc:none", file.toString());
    assertThat(errors.toString(StandardCharsets.UTF_8)).isEmpty();

    StringWriter log = new StringWriter();
    URL[] compiled = {folder.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(compiled, getClass().getClassLoader())) {
      Object passed =
          loader
              .loadClass("RetryGate")
              .getMethod("passes", Path.class, Writer.class)
              .invoke(null, ROOT.resolve("src/examples"), log);
      assertThat(passed).isEqualTo(true);
    }
    assertThat(log.toString()).endsWith("Passed.\n");
  }
}
