package dev.retrycensus.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RegistryFileTest {
  @TempDir Path folder;
  private RegistryFile file;

  @BeforeEach
  void createEmptyRegistry() {
    file = new RegistryFile(folder.resolve(RegistryFile.DEFAULT_NAME));
    file.create(Registry.empty());
  }

  private static Registry add(Registry registry, int number) {
    return registry.edit().put(Samples.id(number), Samples.growth()).build();
  }

  @Test
  void createRefusesToOverwrite() {
    assertThatThrownBy(() -> file.create(add(Registry.empty(), 1)))
        .hasMessageContaining("already exists");
    assertThat(file.read().entries()).isEmpty();
  }

  @Test
  void whatIsNoRegistrySaysSo() throws IOException {
    assertThatThrownBy(() -> new RegistryFile(folder.resolve("none")).read())
        .hasMessageContaining("retry-census init");
    assertThatThrownBy(() -> new RegistryFile(folder).read())
        .hasMessageContaining("not a regular file");
    try (RandomAccessFile large = new RandomAccessFile(file.path().toFile(), "rw")) {
      large.setLength(33L << 20);
    }
    assertThatThrownBy(file::read).hasMessageContaining("at most 32 MB");
  }

  @Test
  void aChangeThatChangesNothingLeavesThePersonsLayout() throws IOException {
    Files.writeString(file.path(), "{\"sites\":{},\"version\":1}");
    file.update(registry -> registry.edit().build());
    assertThat(file.path()).hasContent("{\"sites\":{},\"version\":1}");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anUpdateKeepsLinksAndPermissions() throws IOException {
    Files.setPosixFilePermissions(file.path(), PosixFilePermissions.fromString("rw-rw----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), file.path());

    new RegistryFile(link).update(registry -> add(registry, 1));

    assertThat(link).isSymbolicLink();
    assertThat(file.read().entries()).hasSize(1);
    assertThat(Files.getPosixFilePermissions(file.path()))
        .isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
  }

  @Test
  void aSaveFromAnEditorDuringAnUpdateIsKept() {
    AtomicBoolean saved = new AtomicBoolean();
    file.update(
        registry -> {
          try {
            if (!saved.getAndSet(true)) {
              Files.writeString(file.path(), add(registry, 1).toJson());
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return add(registry, 2);
        });
    assertThat(file.read().entries()).hasSize(2);
  }

  @Test
  @Timeout(120)
  void processesAndThreadsAtOnceLoseNothing() throws Exception {
    Process other = startWriter(100, 130);
    assertThat(other.inputReader().readLine()).isNotNull();
    IntStream.range(0, 30).parallel().forEach(i -> file.update(registry -> add(registry, i)));

    assertThat(other.waitFor()).isZero();
    assertThat(file.read().entries()).hasSize(60);
    assertThat(folder.toFile().list()).containsExactly(RegistryFile.DEFAULT_NAME);
  }

  @Test
  @Timeout(120)
  void aKilledWriterLeavesAWholeFileAndNoLock() throws Exception {
    Process other = startWriter(100, 5000);
    assertThat(other.inputReader().readLine()).isNotNull();
    other.destroyForcibly().waitFor();

    assertThat(file.update(registry -> add(registry, 1)).entries()).hasSizeGreaterThan(1);
    assertThat(folder.toFile().list()).containsExactly(RegistryFile.DEFAULT_NAME);
  }

  private Process startWriter(int from, int to) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            OtherProcess.class.getName(),
            file.path().toString(),
            Integer.toString(from),
            Integer.toString(to))
        .start();
  }

  /** Adds a range of entries, one update each, and prints a line after each. */
  static final class OtherProcess {
    private OtherProcess() {}

    public static void main(String[] arguments) {
      RegistryFile file = new RegistryFile(Path.of(arguments[0]));
      for (int i = Integer.parseInt(arguments[1]); i < Integer.parseInt(arguments[2]); i++) {
        SiteId id = Samples.id(i);
        file.update(registry -> registry.edit().put(id, Samples.growth()).build());
        System.out.println(i);
      }
    }
  }
}
