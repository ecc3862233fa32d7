package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RoundTripTest {
  @Property(seed = "20260101", tries = 200)
  void aRegistryReadsBackAsWritten(@ForAll("registries") Map<SiteId, Entry> entries) {
    Registry.Editor editor = Registry.empty().edit();
    entries.forEach(editor::put);
    String text = editor.build().toJson();

    Registry read = Samples.read(text.getBytes(UTF_8));

    assertThat(read.toJson()).isEqualTo(text);
    assertThat(read.entries()).hasSameSizeAs(entries.values());
    for (StoredEntry stored : read.entries()) {
      assertThat(stored.entry()).contains(entries.get(stored.id().orElseThrow()));
      assertThat(stored.problems()).isEmpty();
    }
    assertThat(ValidationTest.schemaAccepts(text)).isTrue();
  }

  @Provide
  Arbitrary<Map<SiteId, Entry>> registries() {
    // Half a surrogate pair can stand in a string literal, but not in a name.
    Arbitrary<String> names = text().map(text -> new String(text.getBytes(UTF_8), UTF_8));
    Arbitrary<SiteId> ids =
        Combinators.combine(names, names, Arbitraries.integers().between(0, 11))
            .as(
                (path, symbol, twin) ->
                    new SiteId(path, symbol.replace("#", ""), "00ff00ff", twin));
    return Arbitraries.maps(ids, entries()).ofMaxSize(4);
  }

  private static Arbitrary<Entry> entries() {
    Arbitrary<List<Witness>> witnesses =
        Combinators.combine(text(), text().injectNull(0.3), Arbitraries.integers().between(0, 3))
            .as((ref, code, count) -> new Witness(ref, code, code == null ? 0 : count))
            .list()
            .ofMinSize(1)
            .ofMaxSize(2);
    Arbitrary<Bound> bounds =
        Combinators.combine(Arbitraries.of(Carrier.class), text().injectNull(0.5), witnesses)
            .as(Bound::new);
    return Combinators.combine(
            Arbitraries.of(Kind.class),
            Arbitraries.of(Lifetime.class),
            bounds,
            Arbitraries.of(Replay.Basis.class),
            witnesses,
            text())
        .as(RoundTripTest::entry);
  }

  private static Entry entry(
      Kind kind,
      Lifetime wanted,
      Bound bound,
      Replay.Basis basis,
      List<Witness> cited,
      String text) {
    Lifetime lifetime = bound.carrier() == Carrier.CALLER ? Lifetime.CALLER_DEFINED : wanted;
    Entry.Builder entry = Entry.of(kind).expression(text).note(text + "!");
    Entry.Builder complete =
        switch (kind) {
          case RETRY_GROWTH -> entry.lifetime(lifetime).bounds(List.of(bound));
          case RETRY_AFTER ->
              entry
                  .lifetime(lifetime)
                  .bounds(List.of(bound))
                  .accepts(List.of(HeaderFormat.values()));
          case RETRY_LOOP ->
              entry.lifetime(lifetime).bounds(List.of(bound)).replay(new Replay(basis, cited));
          case NOT_A_RETRY -> entry.reason(text).witnesses(cited);
          case ACCEPTED_RISK ->
              entry.reason(text).witnesses(cited).ticket(text).until(LocalDate.of(2031, 2, 3));
          case BACKLOG -> entry;
        };
    return complete.build();
  }

  private static Arbitrary<String> text() {
    return Arbitraries.strings()
        .ascii()
        .withChars("\"\\#:~/\n\ré漢\uD83D\uDE00\u2028\u202E\uFEFF\uFFFD")
        .ofMaxLength(12)
        .map(text -> "x" + text);
  }
}
