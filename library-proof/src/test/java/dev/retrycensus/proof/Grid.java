package dev.retrycensus.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;

/**
 * Samples of one library. Each is written to a file, which the checker reads and the library runs.
 * In a template, {@code <<a|b|>>} stands for each of its alternatives.
 */
final class Grid {
  private static final Pattern ALTERNATIVES = Pattern.compile("<<(.*?)>>", Pattern.DOTALL);

  /** Runs the real library on what a sample gives. */
  interface Driver<T> {
    Trace run(T policy) throws Exception;
  }

  private final Path root;
  private final String imports;

  Grid(Path root, String... imports) {
    this.root = root;
    this.imports = String.join("", Stream.of(imports).map(one -> "import " + one + ";\n").toList());
  }

  /** Gives the tree this module's build file, for figures that depend on a library's release. */
  static void nameReleases(Path root) throws IOException {
    Files.copy(Path.of("pom.xml"), root.resolve("pom.xml"));
  }

  /** Each template is the body of a method that returns the policy. */
  <T> Stream<DynamicTest> ofBodies(Class<T> type, Driver<T> driver, String... templates)
      throws IOException {
    String method = "public Object policy() {\n%s\n}";
    return ofMembers(
        sample -> driver.run(type.cast(sample.getClass().getMethod("policy").invoke(sample))),
        Stream.of(templates).map(method::formatted).toArray(String[]::new));
  }

  /** Each template is the members of a class, and the driver gets an instance. */
  Stream<DynamicTest> ofMembers(Driver<Object> driver, String... templates) throws IOException {
    List<String> samples = Stream.of(templates).flatMap(Grid::expand).toList();
    URLClassLoader classes = compile(samples);
    Map<String, Schedule> figures = Checker.schedulesByPath(root);
    return IntStream.range(0, samples.size())
        .mapToObj(
            i ->
                compare(
                    samples.get(i),
                    figures.get("Sample" + i + ".java"),
                    () ->
                        driver.run(
                            classes.loadClass("Sample" + i).getConstructor().newInstance())));
  }

  /**
   * Each template builds a client and makes one call of {@code url}, where every request fails. Its
   * waits are real, so it runs once, and only the attempts are compared. A client that is no site
   * has to make one.
   */
  Stream<DynamicTest> ofClients(int status, String... templates) throws IOException {
    List<String> samples = Stream.of(templates).flatMap(Grid::expand).toList();
    URLClassLoader classes =
        compile(
            samples.stream()
                .map("public static void call(String url) throws Exception {\n%s\n}"::formatted)
                .toList());
    Map<String, Schedule> figures = Checker.schedulesByPath(root);
    return IntStream.range(0, samples.size())
        .mapToObj(
            i ->
                dynamicTest(
                    samples.get(i).replaceAll("\\s+", " "),
                    () -> {
                      Method call = classes.loadClass("Sample" + i).getMethod("call", String.class);
                      try (FailingServer server = new FailingServer(status)) {
                        var unused = catchThrowable(() -> call.invoke(null, server.url()));
                        Schedule schedule = figures.get("Sample" + i + ".java");
                        assertThat(schedule == null ? Figure.of(1) : schedule.attempts())
                            .as(samples.get(i))
                            .isEqualTo(Figure.of(server.requests()));
                      }
                    }));
  }

  private URLClassLoader compile(List<String> samples) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn"));
    for (int i = 0; i < samples.size(); i++) {
      String source = "%spublic class Sample%d {\n%s\n}\n".formatted(imports, i, samples.get(i));
      arguments.add(Files.writeString(root.resolve("Sample" + i + ".java"), source).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .as("javac's exit code")
        .isZero();
    return new URLClassLoader(new URL[] {root.toUri().toURL()}, Grid.class.getClassLoader());
  }

  /** Each template is an application.yml. The policy that it loads to is run many times. */
  <T> Stream<DynamicTest> ofYaml(Loader<T> loader, Driver<T> driver, String... templates)
      throws IOException {
    List<String> samples = Stream.of(templates).flatMap(Grid::expand).toList();
    // The checker refuses a tree with no Java in it.
    Files.writeString(root.resolve("App.java"), "class App {}");
    for (int i = 0; i < samples.size(); i++) {
      Path folder = Files.createDirectories(root.resolve("app" + i));
      Files.writeString(folder.resolve("application.yml"), samples.get(i));
    }
    Map<String, Schedule> figures = Checker.schedulesByPath(root);
    return IntStream.range(0, samples.size())
        .mapToObj(
            i -> {
              T policy = loader.load(root.resolve("app" + i));
              Schedule schedule = figures.get("app" + i + "/application.yml");
              return compare(samples.get(i), schedule, () -> driver.run(policy));
            });
  }

  /** Has the real library read the config files of a folder. */
  interface Loader<T> {
    T load(Path folder);
  }

  private static DynamicTest compare(String sample, Schedule schedule, Callable<Trace> run) {
    String name = sample.replaceAll("\\s+", " ");
    return dynamicTest(
        name,
        () -> {
          assertThat(schedule).as("the site in %s", name).isNotNull();
          try {
            Observed observed = Observed.of(run);
            assertThat(schedule).as("%s: %s", name, observed).satisfies(observed::assertIs);
          } catch (InvocationTargetException refusal) {
            assertThat(schedule.figures())
                .as("%s, which throws %s", name, refusal.getCause())
                .containsOnly(Figure.UNKNOWN);
          }
        });
  }

  private static Stream<String> expand(String template) {
    Matcher found = ALTERNATIVES.matcher(template);
    if (!found.find()) {
      return Stream.of(template);
    }
    String before = template.substring(0, found.start());
    String after = template.substring(found.end());
    return Stream.of(found.group(1).split("\\|", -1)).flatMap(one -> expand(before + one + after));
  }
}
