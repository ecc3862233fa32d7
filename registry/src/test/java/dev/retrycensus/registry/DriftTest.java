package dev.retrycensus.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DriftTest {
  @Test
  void everySiteAndEntryLandsInOneList() {
    Registry registry =
        Samples.read(
            """
            {`version`: 1, `sites`: {
              `src/A.java#A.m1000:0123abcd`: {`kind`: `backlog`},
              `Src\\\\A.java#A.m1001:0123ABCD`: {`kind`: `backlog`},
              `src/A.java#A.m1002:0123abcd~1`: {`kind`: `backlog`}}}
            """);

    Drift<Integer> drift = Drift.between(List.of(0, 1, 2), Samples::id, registry);

    assertThat(drift.matched()).map(Drift.Match::site).containsExactly(0);
    assertThat(drift.misspelled()).map(Drift.Match::site).containsExactly(1);
    assertThat(drift.unclassified()).containsExactly(2);
    assertThat(drift.stale()).map(StoredEntry::line).containsExactly(4);
  }
}
