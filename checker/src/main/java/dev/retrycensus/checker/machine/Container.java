package dev.retrycensus.checker.machine;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object whose content changes with no store to a field: an array, a collection, an atomic. */
public abstract class Container {
  private @Nullable Value spoiledBy;

  /** Makes the content unknown from now on, for the reasons that this value is. */
  public void spoil(Value because) {
    spoiledBy =
        spoiledBy == null ? because : Value.from(null, "spoiled", List.of(spoiledBy, because));
  }

  public Optional<Value> spoiledBy() {
    return Optional.ofNullable(spoiledBy);
  }

  public abstract List<Value> values();
}
