package dev.retrycensus.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A program whose classes each wait for one setting between their attempts. A real framework gives
 * them their values, and the checker reads the same source beside the same config files.
 */
final class Readers {
  private static final String RETRY =
      """
      public class %s {
        %s
        public long pause() { return %s; }
        void send(java.net.Socket socket) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try {
              socket.connect(null);
              return;
            } catch (java.io.IOException e) {
              if (attempt == 2) throw e;
              Thread.sleep(pause());
            }
          }
        }
      }
      """;

  /** Has a real framework set up an object of each class, under a profile; empty for none. */
  interface Framework {
    List<Object> start(ClassLoader application, List<Class<?>> readers, String profile)
        throws Exception;
  }

  private final String imports;
  private final Map<String, String> sources = new TreeMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<Class<?>> classes = new ArrayList<>();
  private ClassLoader compiled = Readers.class.getClassLoader();

  Readers(String... imports) {
    this.imports = String.join("", Stream.of(imports).map(one -> "import " + one + ";\n").toList());
  }

  Readers reader(String name, String members, String pause) {
    names.add(name);
    return type(name, RETRY.formatted(name, members, pause));
  }

  Readers type(String name, String source) {
    sources.put("src/main/java/shop/" + name + ".java", "package shop;\n" + imports + source);
    return this;
  }

  Readers compiledIn(Path folder) throws IOException, ClassNotFoundException {
    write(folder, sources);
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-nowarn", "-parameters", "-d", folder.toString()));
    sources.keySet().forEach(path -> arguments.add(folder.resolve(path).toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .as("javac's exit code")
        .isZero();
    compiled = new URLClassLoader(new URL[] {folder.toUri().toURL()}, compiled);
    for (String name : names) {
      classes.add(compiled.loadClass("shop." + name));
    }
    return this;
  }

  /** The waits that the checker gives, case by case, are those that the profiles really have. */
  void assertAgree(Path root, Map<String, String> files, Set<String> profiles, Framework framework)
      throws Exception {
    write(root, sources);
    write(root, files);
    Map<String, Set<Double>> real = new TreeMap<>();
    URL resources = Files.createDirectories(root.resolve("src/main/resources")).toUri().toURL();
    try (URLClassLoader application = new URLClassLoader(new URL[] {resources}, compiled)) {
      for (String profile : profiles) {
        for (Object reader : framework.start(application, classes, profile)) {
          Method pause = reader.getClass().getMethod("pause");
          real.computeIfAbsent(reader.getClass().getSimpleName(), name -> new TreeSet<>())
              .add(((Long) pause.invoke(reader)).doubleValue());
        }
      }
    }
    Map<String, Schedule> schedules = Checker.schedulesByPath(root);
    Map<String, Set<Double>> read = new TreeMap<>();
    names.forEach(
        name -> read.put(name, waitsOf(schedules.get("src/main/java/shop/" + name + ".java"))));
    assertThat(read).as("with %s", files).containsExactlyInAnyOrderEntriesOf(real);
  }

  private static Set<Double> waitsOf(Schedule schedule) {
    Set<Double> waits = new TreeSet<>();
    Stream.concat(Stream.of(schedule), schedule.cases().stream().map(Schedule.Case::schedule))
        .map(Schedule::longestWaitMs)
        .forEach(
            wait -> waits.add(wait instanceof Figure.Known known ? known.value() : Double.NaN));
    return waits;
  }

  private static void write(Path root, Map<String, String> files) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(root.resolve(file.getKey()).getParent());
      Files.writeString(root.resolve(file.getKey()), file.getValue());
    }
  }
}
