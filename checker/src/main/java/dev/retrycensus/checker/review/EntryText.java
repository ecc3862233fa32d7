package dev.retrycensus.checker.review;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Internal: an entry in a few lines, so that the reviewer sees what it claims. */
public final class EntryText {
  private final List<String> lines = new ArrayList<>();

  private EntryText() {}

  /** The first line names the kind. The lines quote the user's files. */
  public static List<String> lines(Entry entry) {
    EntryText text = new EntryText();
    String lifetime = entry.lifetime() == null ? "" : ", " + entry.lifetime().label();
    text.lines.add(entry.kind().label() + lifetime);
    text.add(
        "accepts", entry.accepts().stream().map(Labelled::label).collect(Collectors.joining(", ")));
    for (Bound bound : entry.bounds()) {
      String when = bound.when() == null ? "" : ", when " + bound.when();
      text.cite(bound.carrier().label() + when, bound.witnesses());
    }
    Replay replay = entry.replay();
    if (replay != null) {
      text.cite("replay: " + replay.basis().label(), replay.witnesses());
    }
    text.add("reason", entry.reason());
    text.add("ticket", entry.ticket());
    text.add("until", Objects.toString(entry.until(), ""));
    if (!entry.witnesses().isEmpty()) {
      text.cite("witnesses", entry.witnesses());
    }
    entry.assumes().forEach((name, value) -> text.add("assumes", name + "=" + value));
    text.add("note", entry.note());
    return text.lines;
  }

  /** The ticket and the last day of an earlier entry, where the new one does not have them. */
  public static List<String> lostTerms(Entry old, Entry now) {
    EntryText text = new EntryText();
    if (!Objects.equals(old.ticket(), now.ticket())) {
      text.add(now.ticket() == null ? "dropped ticket" : "replaced ticket", old.ticket());
    }
    if (!Objects.equals(old.until(), now.until())) {
      text.add(
          now.until() == null ? "dropped until" : "replaced until",
          Objects.toString(old.until(), ""));
    }
    return text.lines;
  }

  /** The code that an earlier entry cited, and the new one does not. */
  public static List<String> lostCode(Entry old, Entry now) {
    EntryText text = new EntryText();
    old.allWitnesses().stream()
        .filter(was -> was.code() != null)
        .filter(
            was ->
                now.allWitnesses().stream().noneMatch(is -> Objects.equals(is.code(), was.code())))
        .map(Witness::excerpt)
        .distinct()
        .forEach(code -> text.add("cited before", code));
    return text.lines;
  }

  private void add(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      lines.add("  " + name + ": " + value);
    }
  }

  private void cite(String claim, List<Witness> witnesses) {
    lines.add("  " + claim);
    for (Witness witness : witnesses) {
      Ref ref = Ref.parse(witness.ref());
      String code = witness.code() == null ? "" : ": " + witness.excerpt();
      String count = witness.count() > 1 ? " (" + witness.count() + " times)" : "";
      lines.add("    " + Objects.requireNonNullElse(ref.symbol(), ref.path()) + code + count);
    }
  }
}
