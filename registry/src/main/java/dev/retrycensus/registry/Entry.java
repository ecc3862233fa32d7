package dev.retrycensus.registry;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the registry says about one site. An entry may be incomplete, as one that a person is still
 * writing is: {@link #problems()} says what it lacks.
 *
 * @param expression a copy of the site's code, for people who read the diff
 * @param until the last day on which an accepted risk passes
 * @param witnesses those of the entry itself; bounds and the replay hold their own
 * @param assumes values that the tree does not give, by name; the limits are held against them
 * @param reviewed absent in a registry of version 1, and in an entry that was written by hand
 */
public record Entry(
    Kind kind,
    @Nullable String expression,
    @Nullable Lifetime lifetime,
    List<HeaderFormat> accepts,
    List<Bound> bounds,
    @Nullable Replay replay,
    @Nullable String reason,
    @Nullable String ticket,
    @Nullable LocalDate until,
    List<Witness> witnesses,
    @Nullable String note,
    List<Waiver> waivers,
    Map<String, String> assumes,
    @Nullable Reviewed reviewed) {

  public Entry {
    accepts = List.copyOf(accepts);
    bounds = List.copyOf(bounds);
    witnesses = List.copyOf(witnesses);
    waivers = List.copyOf(waivers);
    assumes = Collections.unmodifiableMap(new TreeMap<>(assumes));
  }

  public static Builder of(Kind kind) {
    return new Builder(kind);
  }

  public static Entry backlog(String expression) {
    return of(Kind.BACKLOG).expression(expression).build();
  }

  /** What the entry lacks for its kind, or holds against it. Empty if it is complete. */
  public List<String> problems() {
    return StoredEntry.read("", EntryWriter.toJson(this)).problems().stream()
        .map(Problem::message)
        .toList();
  }

  /** The witnesses of the bounds, of the replay and of the entry itself. */
  public List<Witness> allWitnesses() {
    List<Witness> all = new ArrayList<>();
    for (Bound bound : bounds) {
      all.addAll(bound.witnesses());
    }
    if (replay != null) {
      all.addAll(replay.witnesses());
    }
    all.addAll(witnesses);
    return all;
  }

  /** The entry with each of its lists of witnesses passed through {@code change}. */
  public Entry mapWitnesses(UnaryOperator<List<Witness>> change) {
    return toBuilder()
        .bounds(
            bounds.stream()
                .map(
                    bound ->
                        new Bound(bound.carrier(), bound.when(), change.apply(bound.witnesses())))
                .toList())
        .replay(
            replay == null ? null : new Replay(replay.basis(), change.apply(replay.witnesses())))
        .witnesses(change.apply(witnesses))
        .build();
  }

  /** The entry with this waiver, in the place of any other for the same limit. */
  public Entry with(Waiver waiver) {
    List<Waiver> all = new ArrayList<>(waivers);
    all.removeIf(old -> old.limit().equals(waiver.limit()));
    all.add(waiver);
    return toBuilder().waivers(all).build();
  }

  public Builder toBuilder() {
    return of(kind)
        .expression(expression)
        .lifetime(lifetime)
        .accepts(accepts)
        .bounds(bounds)
        .replay(replay)
        .reason(reason)
        .ticket(ticket)
        .until(until)
        .witnesses(witnesses)
        .note(note)
        .waivers(waivers)
        .assumes(assumes)
        .reviewed(reviewed);
  }

  /** Each method replaces one part of the entry. */
  public static final class Builder {
    private Kind kind;
    private @Nullable String expression;
    private @Nullable Lifetime lifetime;
    private List<HeaderFormat> accepts = List.of();
    private List<Bound> bounds = List.of();
    private @Nullable Replay replay;
    private @Nullable String reason;
    private @Nullable String ticket;
    private @Nullable LocalDate until;
    private List<Witness> witnesses = List.of();
    private @Nullable String note;
    private List<Waiver> waivers = List.of();
    private Map<String, String> assumes = Map.of();
    private @Nullable Reviewed reviewed;

    private Builder(Kind kind) {
      this.kind = kind;
    }

    public Builder kind(Kind kind) {
      this.kind = kind;
      return this;
    }

    public Builder expression(@Nullable String expression) {
      this.expression = expression;
      return this;
    }

    public Builder lifetime(@Nullable Lifetime lifetime) {
      this.lifetime = lifetime;
      return this;
    }

    public Builder accepts(List<HeaderFormat> accepts) {
      this.accepts = accepts;
      return this;
    }

    public Builder bounds(List<Bound> bounds) {
      this.bounds = bounds;
      return this;
    }

    public Builder replay(@Nullable Replay replay) {
      this.replay = replay;
      return this;
    }

    public Builder reason(@Nullable String reason) {
      this.reason = reason;
      return this;
    }

    public Builder ticket(@Nullable String ticket) {
      this.ticket = ticket;
      return this;
    }

    public Builder until(@Nullable LocalDate until) {
      this.until = until;
      return this;
    }

    public Builder witnesses(List<Witness> witnesses) {
      this.witnesses = witnesses;
      return this;
    }

    public Builder note(@Nullable String note) {
      this.note = note;
      return this;
    }

    public Builder waivers(List<Waiver> waivers) {
      this.waivers = waivers;
      return this;
    }

    public Builder assumes(Map<String, String> assumes) {
      this.assumes = assumes;
      return this;
    }

    public Builder reviewed(@Nullable Reviewed reviewed) {
      this.reviewed = reviewed;
      return this;
    }

    public Entry build() {
      return new Entry(
          kind,
          expression,
          lifetime,
          accepts,
          bounds,
          replay,
          reason,
          ticket,
          until,
          witnesses,
          note,
          waivers,
          assumes,
          reviewed);
    }
  }
}
