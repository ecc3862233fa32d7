package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** A tree that a test changes and runs the command line on. */
public record Project(Path root) {
  public static final Path EXAMPLE = Run.PROJECT_ROOT.resolve("src/examples");
  public static final Path RELEASED =
      Run.PROJECT_ROOT.resolve("checker/src/test/resources/released");
  public static final String SHOP = "src/main/java/shop/";
  public static final String REGISTRY = RegistryFile.DEFAULT_NAME;

  /** A copy of the example service, whose check passes. */
  public static Project example(Path root) {
    return copyOf(EXAMPLE, root);
  }

  public static Project copyOf(Path tree, Path root) {
    Project project = new Project(root);
    try (Stream<Path> files = Files.walk(tree)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        project.write(tree.relativize(file).toString(), Files.readString(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return project;
  }

  public String read(String path) {
    try {
      return Files.readString(root.resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Project write(String path, String content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), content);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fails if the file does not hold the text. */
  public Project replace(String path, String text, String replacement) {
    Assertions.assertThat(read(path)).contains(text);
    return write(path, read(path).replace(text, replacement));
  }

  /** Moves a file or a folder. */
  public Project move(String from, String to) {
    try {
      Files.createDirectories(root.resolve(to).getParent());
      Files.move(root.resolve(from), root.resolve(to));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Project delete(String path) {
    try {
      Files.delete(root.resolve(path));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a command prints, once it is seen to succeed. */
  public String succeeds(String... arguments) {
    Run run = run(arguments);
    Assertions.assertThat(run.err()).isEmpty();
    Assertions.assertThat(run.exit()).isZero();
    return run.out();
  }

  /** Why a command refuses, once it is seen to leave the registry alone. */
  public String refuses(String... arguments) {
    String before = read(REGISTRY);
    Run run = run(arguments);
    Assertions.assertThat(run.exit()).isEqualTo(2);
    Assertions.assertThat(run.err()).doesNotContain("internal error");
    Assertions.assertThat(read(REGISTRY)).isEqualTo(before);
    return run.err();
  }

  public RegistryFile registry() {
    return new RegistryFile(root.resolve(REGISTRY));
  }

  /** The one entry whose id holds this text. */
  public StoredEntry entry(String partOfId) {
    List<StoredEntry> entries =
        registry().read().entries().stream().filter(e -> e.key().contains(partOfId)).toList();
    Assertions.assertThat(entries).hasSize(1);
    return entries.get(0);
  }

  public Project changeEntry(String partOfId, UnaryOperator<Entry> change) {
    StoredEntry stored = entry(partOfId);
    SiteId id = stored.id().orElseThrow();
    Entry changed = change.apply(stored.entry().orElseThrow());
    registry().update(registry -> registry.edit().put(id, changed).build());
    return this;
  }

  public Run run(String... arguments) {
    return Run.in(root, arguments);
  }

  public JsonNode json(String... arguments) {
    Run run =
        run(Stream.concat(Stream.of(arguments), Stream.of("--format=json")).toArray(String[]::new));
    Assertions.assertThat(run.err()).isEmpty();
    try {
      return new ObjectMapper().readTree(run.out());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The types of what {@code check} finds, in order, once its exit code is seen to agree. */
  public List<String> findings(String... options) {
    String[] arguments =
        Stream.concat(Stream.of("check"), Stream.of(options)).toArray(String[]::new);
    List<String> types = json(arguments).get("findings").findValuesAsText("type");
    Assertions.assertThat(run(arguments).exit()).isEqualTo(types.isEmpty() ? 0 : 1);
    return types;
  }

  public Project git(String... arguments) {
    return gitExits(0, arguments);
  }

  public Project gitExits(int code, String... arguments) {
    ProcessBuilder git =
        new ProcessBuilder(
                "git",
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@example.org",
                "-c",
                "commit.gpgsign=false")
            .directory(root.toFile());
    git.command().addAll(List.of(arguments));
    try {
      assertThat(git.start().onExit().join().exitValue())
          .as("git %s", arguments[0])
          .isEqualTo(code);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public Project commit() {
    return git("add", ".").git("commit", "-qm", "A state");
  }

  /** As a registry that was upgraded has it: every site in the backlog, and loops off. */
  public Project initWithoutLoops() {
    write(REGISTRY, "{\"version\": 2, \"sites\": {}}").succeeds("upgrade");
    return this;
  }
}
