package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Labelled;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a read of Retry-After does with each {@link Probe}.
 *
 * @param rows one for each probe, in their order
 * @param lacks why rows are unknown
 */
public record Advice(List<Row> rows, Use use, List<String> lacks) {
  public Advice {
    rows = List.copyOf(rows);
    lacks = lacks.stream().distinct().toList();
  }

  /** What becomes of the header's value. */
  public enum Use implements Labelled {
    /** It decides a wait. */
    WAIT,
    /** It was followed to its end, and decides no wait. */
    NO_WAIT,
    UNKNOWN
  }

  /** How the reply to the first attempt is taken. */
  public enum Outcome implements Labelled {
    /** The code's own throw or return. */
    GIVES_UP,
    WAITS,
    /** A wait below zero. */
    NEGATIVE,
    /** An exception escapes from parsing. */
    THROWS,
    UNKNOWN
  }

  /**
   * One probe.
   *
   * @param waitMs with jitter, the upper end; null if there is no wait, or it is not known
   * @param parsed whether the code made a number or a time of the header
   */
  public record Row(Probe probe, Outcome outcome, @Nullable Double waitMs, boolean parsed) {}

  /** Every row unknown, for this reason. */
  public static Advice unknown(Use use, String why) {
    return new Advice(
        Stream.of(Probe.values())
            .map(probe -> new Row(probe, Outcome.UNKNOWN, null, false))
            .toList(),
        use,
        List.of(why));
  }

  public Row row(Probe probe) {
    return rows.stream().filter(row -> row.probe() == probe).findFirst().orElseThrow();
  }

  /** Whether the code understands this spelling; empty if the probes do not show it. */
  public Optional<Boolean> accepts(HeaderFormat format) {
    Row row = row(format == HeaderFormat.SECONDS ? Probe.SECONDS_30 : Probe.DATE_FUTURE);
    if (row.outcome() == Outcome.UNKNOWN) {
      return row.parsed() ? Optional.of(true) : Optional.empty();
    }
    return Optional.of(row.parsed() && row.outcome() != Outcome.THROWS);
  }

  /** All spellings that the code understands; none unless the probes show it of each. */
  public List<HeaderFormat> accepted() {
    List<HeaderFormat> all = List.of(HeaderFormat.values());
    return all.stream().anyMatch(format -> accepts(format).isEmpty())
        ? List.of()
        : all.stream().filter(format -> accepts(format).orElseThrow()).toList();
  }
}
