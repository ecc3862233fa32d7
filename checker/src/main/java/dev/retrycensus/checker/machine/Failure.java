package dev.retrycensus.checker.machine;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exception that is no object of the tree's own making. Each is equal only to itself. */
public final class Failure {
  private final List<String> lineage;
  private final boolean isExact;
  private final @Nullable String fault;

  /**
   * @param lineage the simple names of its class and of those above it
   * @param isExact false if it may be of any class below, as an attempt's failure may
   * @param fault what went wrong, if it is arithmetic or the JDK that throws
   */
  public Failure(List<String> lineage, boolean isExact, @Nullable String fault) {
    this.lineage =
        Stream.concat(
                lineage.stream(),
                lineage.contains("Throwable")
                    ? Stream.empty()
                    : Stream.of("Exception", "Throwable"))
            .toList();
    this.isExact = isExact;
    this.fault = fault;
  }

  public static List<String> lineageOf(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .map(Class::getSimpleName)
        .toList();
  }

  public List<String> lineage() {
    return lineage;
  }

  public boolean isExact() {
    return isExact;
  }

  public @Nullable String fault() {
    return fault;
  }
}
