package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Workers;
import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.Assertions;

/** A small tree in which to look up witnesses. */
record Tree(Path root) {
  /** In the content, ¶ stands for a line end. */
  Tree with(String path, String content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), content.replace('¶', '\n'));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Workspace workspace(boolean exhaustive) {
    return new Workspace(Workspace.listTree(root, List.of()), Workers.onAllCores(), exhaustive);
  }

  /** "holds", with any caveat, or else why not. The index and a full parse must agree on it. */
  String verdict(Witness witness) {
    Path registry = root.resolve("retry-census.json");
    Resolution resolution = new WitnessResolver(workspace(false), registry).resolve(witness);
    Assertions.assertThat(new WitnessResolver(workspace(true), registry).resolve(witness))
        .isEqualTo(resolution);
    if (resolution instanceof Resolution.Resolved resolved) {
      return resolved.caveat() == null ? "holds" : "holds, but " + resolved.caveat();
    }
    return ((Resolution.Unresolved) resolution).message();
  }
}
