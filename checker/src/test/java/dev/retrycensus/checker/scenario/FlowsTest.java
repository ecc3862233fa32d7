package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlowsTest {
  private static final String SHOP =
      """
      import dev.failsafe.*;
      class Shop {
        final RetryPolicy<Object> policy = checked(RetryPolicy.builder().withMaxAttempts(4).build());
        final Store store = checked(Store.open());
        void send(Api api) {
          Failsafe.with(policy).run(() -> api.post("order"));
        }
        void save() {
          store.execute(() -> store.write("order"));
        }
        /* helper */
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static <T> T checked(T part) { return part; }",
        "static <T> T checked(T part) { return same(part); } static <T> T same(T it) { return it; }",
        "static <T> T checked(T part) { return (T) Plugins.METHOD.enrich(part); }"
      })
  void aHelperGivesAPolicyBackOnlyToTheCallThatHandedItOver(String helper, @TempDir Path root) {
    Project project = new Project(root).write("Shop.java", SHOP.replace("/* helper */", helper));

    assertThat(project.json("list").at("/sites/0/uses").findValuesAsText("line"))
        .containsExactly("6");
  }
}
