package dev.retrycensus.checker;

import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.Extension;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import java.util.Set;
import java.util.function.Consumer;

/** Internal: the part of the engine that only a reviewer's commands use, and no promise covers. */
public final class Reviews {
  private final RetryCensus engine;
  private final RegistryFile file;

  public Reviews(Options options) {
    this.engine = new RetryCensus(options);
    this.file = new RegistryFile(options.registry());
  }

  /** Adds the unclassified sites of these families and forms to the backlog. */
  public Extension extend(Set<Family> families, Set<String> forms) {
    return engine.attempt(() -> Extension.apply(engine::survey, file, families, forms));
  }

  /** Lends a reviewer one look at the tree, for any number of answers. */
  public void withClassifier(Consumer<Classifier> reviewer) {
    engine.attempt(
        () -> {
          Registry registry = file.read();
          Classifier classifier =
              new Classifier(engine.survey(registry.scope()), file, registry, engine.rules());
          reviewer.accept(classifier);
          return classifier;
        });
  }
}
