package dev.retrycensus.checker.witness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Discovery;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Scope;
import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that has been deleted cannot be read a second time. */
class SingleReadTest {
  private static final String TEST = "src/test/java/ATest.java";
  private static final List<Witness> CITED =
      List.of(
          Witness.code("A.java#A.f", "d *= 2"),
          Witness.code("A.java#A.g", "n < 3"),
          Witness.test(TEST + "#ATest.t"));

  @Test
  void noCitedFileIsReadTwice(@TempDir Path root) throws IOException {
    Workspace workspace =
        new Tree(root)
            .with("A.java", "class A { void f() { d *= 2; } void g() { while (n < 3) f(); } }")
            .with(TEST, "import org.junit.Test; class ATest { @Test public void t() { go(); } }")
            .workspace(false);
    WitnessResolver resolver = new WitnessResolver(workspace, root.resolve("retry-census.json"));

    Discovery.run(workspace, Scope.DEFAULT, resolver.inPassing(CITED));
    Files.delete(root.resolve("A.java"));
    assertThat(resolver.resolveAll(CITED).values())
        .hasSize(3)
        .hasOnlyElementsOfType(Resolution.Resolved.class);

    Files.delete(root.resolve(TEST));
    assertThat(CITED).allMatch(resolver::holds);
  }
}
