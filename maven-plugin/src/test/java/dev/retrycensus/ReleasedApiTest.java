package dev.retrycensus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Code that was written against a release still compiles and links. The baseline is a listing,
 * since no Maven repository has the released jars and a shallow clone cannot build them.
 */
class ReleasedApiTest {
  private static final Path MODULE =
      Path.of(System.getProperty("project.root", ".."), "maven-plugin");

  interface Released {
    long delay(int attempt);
  }

  interface WithOtherParameter {
    long delay(long attempt);
  }

  interface WithAbstractMethod {
    long delay(int attempt);

    void reset();
  }

  interface WithDefaultMethod {
    long delay(int attempt);

    default void reset() {}
  }

  interface Empty {}

  @Test
  void allThatWasReleasedIsStillThere() throws IOException {
    ApiListing released =
        new ApiListing(Files.readAllLines(MODULE.resolve("src/test/resources/released-api.txt")));
    ApiListing current = ApiListing.ofThisBuild();
    // A release makes this file the new baseline.
    Files.write(MODULE.resolve("target/api.txt"), current.lines());

    assertThat(released.lines()).isNotEmpty();
    assertThat(released.brokenBy(current)).isEmpty();
  }

  @Test
  void aRemovedOrChangedMethodIsABreak() {
    assertThat(breaks(Empty.class)).containsExactly("gone: Policy has long delay(int)");
    assertThat(breaks(WithOtherParameter.class)).contains("gone: Policy has long delay(int)");
  }

  @Test
  void anAddedMethodIsABreakOnlyIfUsersMustImplementIt() {
    assertThat(breaks(WithAbstractMethod.class)).containsExactly("new: Policy requires reset()");
    assertThat(breaks(WithDefaultMethod.class)).isEmpty();
  }

  private static List<String> breaks(Class<?> later) {
    return asPolicy(Released.class).brokenBy(asPolicy(later));
  }

  /** Under one name, so that two types stand for two versions of it. */
  private static ApiListing asPolicy(Class<?> type) {
    return new ApiListing(
        ApiListing.of(List.of(type)).lines().stream()
            .map(line -> line.replace(type.getName(), "Policy"))
            .toList());
  }
}
