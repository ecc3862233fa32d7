package dev.retrycensus.registry;

import static dev.retrycensus.registry.JsonLayout.quote;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one entry, and holds it to what its kind needs. */
final class EntryReader {
  static final List<String> KEYS =
      List.of(
          "kind",
          "expression",
          "lifetime",
          "accepts",
          "bounds",
          "replay",
          "reason",
          "ticket",
          "until",
          "witnesses",
          "note",
          "waivers",
          "assumes",
          "reviewed");
  private static final List<String> KEYS_OF_EVERY_KIND =
      List.of("kind", "expression", "note", "reviewed");
  private static final List<String> KEYS_OF_A_READ = List.of("lifetime", "bounds", "accepts");
  private static final List<String> BOUND_KEYS = List.of("carrier", "when", "witnesses");
  private static final List<String> REPLAY_KEYS = List.of("basis", "witnesses");
  private static final List<String> WITNESS_KEYS = List.of("ref", "code", "count");

  private final List<Problem> problems = new ArrayList<>(0);
  private final List<StoredEntry.Citation> citations = new ArrayList<>(0);

  List<Problem> problems() {
    return problems;
  }

  List<StoredEntry.Citation> citations() {
    return citations;
  }

  /** As much of the entry as makes sense, or null if not even its kind does. */
  @Nullable Entry entry(Json json) {
    Fields fields = new Fields(json, "an entry", KEYS, problems);
    fields.require("kind", "an entry");
    Kind kind = fields.label("kind", Kind.class);
    if (kind == null) {
      return null;
    }
    checkKeys(kind, fields);
    Lifetime lifetime = fields.label("lifetime", Lifetime.class);
    return new Entry(
        kind,
        fields.text("expression"),
        lifetime,
        fields.list("accepts", item -> fields.asLabel(item, "accepts", HeaderFormat.class)),
        fields.list("bounds", item -> bound(item, lifetime)),
        replay(fields.get("replay")),
        fields.text("reason"),
        fields.text("ticket"),
        until(fields),
        fields.list("witnesses", this::witness),
        fields.text("note"),
        Waiver.readAll(fields.get("waivers"), problems),
        fields.scalars("assumes"),
        Reviewed.read(fields.get("reviewed"), problems));
  }

  private static void checkKeys(Kind kind, Fields fields) {
    String who = "kind " + kind.label();
    List<String> needed = neededKeys(kind, fields);
    for (String key : KEYS) {
      if (needed.contains(key)) {
        fields.require(key, who);
      } else if (fields.has(key) && !isOptional(kind, key)) {
        fields.reject(
            key, who + " takes no " + quote(key) + "; change the kind, or move it to \"note\"");
      }
    }
  }

  private static List<String> neededKeys(Kind kind, Fields fields) {
    return switch (kind) {
      case RETRY_GROWTH, RETRY_LOOP -> List.of("lifetime", "bounds");
      case RETRY_AFTER ->
          KEYS_OF_A_READ.stream().anyMatch(fields::has) ? KEYS_OF_A_READ : List.of("witnesses");

      case NOT_A_RETRY, ACCEPTED_RISK -> List.of("reason", "witnesses");
      case BACKLOG -> List.of();
    };
  }

  private static boolean isOptional(Kind kind, String key) {
    return switch (key) {
      case "witnesses" -> kind != Kind.BACKLOG;
      case "waivers", "assumes", "replay" -> kind.isRetry();
      case "lifetime", "ticket", "until" -> kind == Kind.ACCEPTED_RISK;
      default -> KEYS_OF_EVERY_KIND.contains(key);
    };
  }

  private @Nullable Bound bound(Json json, @Nullable Lifetime lifetime) {
    Fields fields = new Fields(json, "a bound", BOUND_KEYS, problems);
    fields.require("carrier", "a bound");
    fields.require("witnesses", "a bound");
    fields.rejectIfBlank("when");
    Carrier carrier = fields.label("carrier", Carrier.class);
    if (carrier == Carrier.CALLER && lifetime != null && lifetime != Lifetime.CALLER_DEFINED) {
      fields.reject("carrier", "carrier caller needs the lifetime caller-defined");
    }
    String when = fields.text("when");
    List<Witness> witnesses = fields.list("witnesses", this::witness);
    return carrier == null ? null : new Bound(carrier, when, witnesses);
  }

  private @Nullable Replay replay(@Nullable Json json) {
    if (json == null) {
      return null;
    }
    Fields fields = new Fields(json, "\"replay\"", REPLAY_KEYS, problems);
    fields.require("basis", "\"replay\"");
    fields.require("witnesses", "\"replay\"");
    Replay.Basis basis = fields.label("basis", Replay.Basis.class);
    List<Witness> witnesses = fields.list("witnesses", this::witness);
    return basis == null ? null : new Replay(basis, witnesses);
  }

  /** Null unless the witness is well formed: half of one would claim something else. */
  @Nullable Witness witness(Json json) {
    int problemsBefore = problems.size();
    Fields fields = new Fields(json, "a witness", WITNESS_KEYS, problems);
    fields.require("ref", "a witness");
    fields.rejectIfBlank("code");
    String ref = fields.text("ref");
    String code = fields.text("code");
    int count = count(fields);
    if (ref == null || problems.size() > problemsBefore) {
      return null;
    }
    Witness witness = new Witness(ref, code, count);
    citations.add(new StoredEntry.Citation(witness, json.place().line()));
    return witness;
  }

  private static int count(Fields fields) {
    if (!fields.has("count")) {
      return 0;
    }
    fields.require("code", "a witness with a \"count\"");
    if (fields.get("count") instanceof Json.Literal number
        && number.spelling().matches("[1-9][0-9]{0,8}")) {
      return Integer.parseInt(number.spelling());
    }
    fields.reject("count", "\"count\" must be a whole number from 1, without quotes");
    return 0;
  }

  private static @Nullable LocalDate until(Fields fields) {
    String text = fields.text("until");
    try {
      return text == null ? null : LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      fields.reject(
          "until", "\"until\" must be a date as YYYY-MM-DD, not " + quote(e.getParsedString()));
      return null;
    }
  }
}
