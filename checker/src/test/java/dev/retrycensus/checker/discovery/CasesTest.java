package dev.retrycensus.checker.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs shaped after public bug reports. */
class CasesTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "annotation-backoff",
        "fibonacci-under-cap",
        "field-doubling-no-sleep",
        "int-shift-under-min",
        "long-shift-if-clamp",
        "max-instead-of-min",
        "retry-after-uncapped",
        "xor-as-power"
      })
  void theMarkedLinesAreTheSites(String name) throws IOException {
    String source = read(name);
    List<String> lines = source.lines().toList();
    List<Integer> marked =
        IntStream.rangeClosed(1, lines.size())
            .filter(number -> lines.get(number - 1).contains("// site"))
            .boxed()
            .toList();

    assertThat(new Sources(root).file("Case.java", source).census().sites())
        .filteredOn(site -> site.family() != Family.RETRY_LOOP || marked.contains(site.line()))
        .extracting(Site::line)
        .isNotEmpty()
        .isEqualTo(marked);
  }

  private static String read(String name) throws IOException {
    try (InputStream in = CasesTest.class.getResourceAsStream("/cases/" + name + ".txt")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
