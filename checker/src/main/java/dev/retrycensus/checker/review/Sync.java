package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.gate.Comparison;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Recorder;
import dev.retrycensus.checker.gate.Relocation;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Wording;
import dev.retrycensus.checker.review.SyncResult.Item;
import dev.retrycensus.checker.witness.Pins;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: makes the repairs to a registry that take no judgement, and those asked for. */
public final class Sync {
  private final Survey survey;
  private final SyncRequest request;
  private final Wording wording;
  private List<Item> repairs = new ArrayList<>();
  private List<Item> left = new ArrayList<>();
  private final Set<String> repinnedRefs = new HashSet<>();

  private Sync(Survey survey, SyncRequest request, Wording wording) {
    this.survey = survey;
    this.request = request;
    this.wording = wording;
  }

  public static SyncResult run(
      Survey survey, RegistryFile file, SyncRequest request, LocalDate today) {
    Sync sync = new Sync(survey, request, new Wording(survey, file.read().limits(), today));
    if (request.dryRun()) {
      sync.repair(file.read());
    } else {
      file.update(sync::repair);
    }
    return new SyncResult(sync.repairs, sync.left, request.dryRun());
  }

  /** Starts afresh on each call, since an update may be repeated. */
  private Registry repair(Registry stored) {
    Recorder.requireCurrent(stored, survey.commands());
    repairs = new ArrayList<>();
    left = new ArrayList<>();
    Respelling respelling = Respelling.of(stored, survey);
    respelling.changes().forEach((id, change) -> repairs.add(Item.of("refreshed: " + id, change)));
    Registry registry = respelling.registry();
    Drift<Site> drift = survey.drift(registry);
    Lineage lineage = survey.lineage(drift);
    Set<String> dropped = new HashSet<>();
    request.drop().forEach(part -> dropped.add(staleKey(part, registry, drift)));

    Registry.Editor editor = registry.edit();
    drift.misspelled().forEach(match -> move(match.entry(), match.site(), editor));
    for (StoredEntry entry : drift.stale()) {
      Fate fate = lineage.fateOf(entry).orElse(null);
      if (dropped.contains(entry.key())
          || (fate != null && (fate.isDisposable() || isChangedBacklog(fate)))) {
        drop(entry, editor);
      } else if (fate != null && fate.type() == Fate.Type.MOVED) {
        move(entry, fate.sites().get(0), editor);
      } else {
        leave(entry, fate);
      }
    }
    Registry result = followWitnesses(editor.build(), survey.relocation(registry, lineage));
    Registry unpinned = result;
    for (String name : request.repin()) {
      result = repin(name, result);
    }
    leaveRevalued(result);
    return withRecords(result, unpinned, stored);
  }

  /**
   * The backlog is for code as it was on adoption, and not for what has since changed on its way
   * elsewhere.
   */
  private boolean isChangedBacklog(Fate fate) {
    Reviewed before = fate.entry().entry().map(Entry::reviewed).orElse(null);
    return fate.type() == Fate.Type.MOVED
        && fate.entry().is(Kind.BACKLOG)
        && before != null
        && !new Recorder(survey).hasSameSlice(before, fate.sites().get(0));
  }

  /**
   * An entry that was repaired, or that passes only by its runs, gets today's digests. One that
   * fails gets them only for a value that a person has repinned.
   */
  private Registry withRecords(Registry registry, Registry unpinned, Registry stored) {
    Recorder recorder = new Recorder(survey);
    Registry.Editor editor = registry.edit();
    Drift<Site> drift = survey.drift(registry);
    for (Drift.Match<Site> match : drift.matched()) {
      Site site = match.site();
      Entry entry =
          match.entry().entry().filter(any -> match.entry().problems().isEmpty()).orElse(null);
      if (entry == null) {
        continue;
      }
      boolean isRepinned =
          !unpinned.find(site.id()).flatMap(StoredEntry::entry).equals(Optional.of(entry));
      if (isRepinned) {
        requireBounds(entry, site, recorder);
      }
      Reviewed before = entry.reviewed();
      if (before == null) {
        continue;
      }
      Comparison since = Comparison.of(entry, site, survey);
      if (isRepinned && !since.passes() && recorder.differsOnlyIn(before, site, repinnedRefs)) {
        repairs.add(new Item("recorded: " + site.id(), since.facts()));
      } else if (!since.passes()) {
        left.add(
            new Item(
                "kept: " + site.id() + ": " + since.message(),
                wording.rereview(site, match.entry())));
        continue;
      } else if (since.result() == Comparison.Result.EQUIVALENT) {
        repairs.add(
            Item.of("recorded: " + site.id(), "its code differs, and its runs are the same"));
      } else if (stored.find(site.id()).flatMap(StoredEntry::entry).equals(Optional.of(entry))) {
        continue;
      }
      editor.put(site.id(), recorder.refreshed(entry, site));
    }
    return editor.build();
  }

  private static void requireBounds(Entry entry, Site site, Recorder recorder) {
    Optional<String> broken = recorder.brokenBound(entry, entry.reviewed(), site);
    if (broken.isPresent()) {
      throw new NoVerdictException(
          "--repin: " + site.id() + ": " + broken.get() + "; nothing was written");
    }
  }

  private static String staleKey(String part, Registry registry, Drift<Site> drift) {
    List<StoredEntry> named = Entries.named(part, registry.entries());
    List<StoredEntry> stale = named.stream().filter(Set.copyOf(drift.stale())::contains).toList();
    if (stale.isEmpty() && !named.isEmpty()) {
      throw new NoVerdictException(
          "--drop " + part + ": its site is still there; `retry-census classify` changes an entry");
    }
    return Entries.only("--drop " + part, stale).key();
  }

  private void move(StoredEntry entry, Site site, Registry.Editor editor) {
    editor.move(entry.key(), site.id());
    repairs.add(Item.of("moved: " + entry.key(), "to " + site.id()));
  }

  private void drop(StoredEntry entry, Registry.Editor editor) {
    editor.remove(entry.key());
    String kind = entry.entry().map(known -> " (" + known.kind().label() + ")").orElse("");
    repairs.add(Item.of("dropped: " + entry.key() + kind));
  }

  private void leave(StoredEntry entry, @Nullable Fate fate) {
    List<String> details =
        fate == null
            ? List.of(survey.commands().onTree("sync", "--drop", entry.key()))
            : wording.remedy(fate);
    String fact = fate == null ? "the key is not a site id" : Wording.fact(fate);
    left.add(new Item("kept: " + entry.key() + ": " + fact, details));
  }

  private Registry followWitnesses(Registry registry, Relocation relocation) {
    Map<Witness, Witness> moved = relocation.follow(registry.witnesses());
    Set<Item> reported = new LinkedHashSet<>();
    moved.forEach((old, now) -> reported.add(moved(Ref.parse(old.ref()), Ref.parse(now.ref()))));
    repairs.addAll(reported);
    return registry.edit().rewriteWitnesses(old -> moved.getOrDefault(old, old)).build();
  }

  /** The members of a file that moved as a whole are one repair. */
  private static Item moved(Ref from, Ref to) {
    return Objects.equals(from.symbol(), to.symbol())
        ? Item.of("witness moved: " + from.path(), "to " + to.path())
        : Item.of("witness moved: " + from, "to " + to);
  }

  private Registry repin(String name, Registry registry) {
    Pins pins = survey.pins();
    Map<Witness, Witness> changed = new LinkedHashMap<>();
    boolean pinned = false;
    for (Witness old : registry.witnesses()) {
      if (isNamed(old, name) && pins.current(old).isPresent()) {
        pinned = true;
        pins.revalued(old).ifPresent(now -> changed.put(old, now));
      }
    }
    List<String> refs = changed.keySet().stream().map(Witness::ref).distinct().toList();
    if (!pinned) {
      throw new NoVerdictException(
          "--repin " + name + ": no witness pins a constant or setting that goes by this name");
    }
    if (refs.size() > 1) {
      throw new NoVerdictException("--repin " + name + ": name one of " + String.join(", ", refs));
    }
    changed.forEach((old, now) -> repairs.add(repinned(old, now, registry)));
    repinnedRefs.addAll(refs);
    return registry.edit().rewriteWitnesses(old -> changed.getOrDefault(old, old)).build();
  }

  private void leaveRevalued(Registry registry) {
    Set<Witness> cited = registry.witnesses();
    Map<Witness, Resolution> resolutions = survey.witnesses().resolveAll(cited);
    for (Witness old : cited) {
      if (resolutions.get(old) instanceof Resolution.Unresolved) {
        survey
            .pins()
            .revalued(old)
            .map(now -> "kept: `" + old.code() + "` in " + old.ref() + ": now " + now.code())
            .ifPresent(fact -> left.add(new Item(fact, wording.repin(old))));
      }
    }
  }

  private static boolean isNamed(Witness pin, String name) {
    return pin.ref().equals(name)
        || Stream.of("/", "#", ".").anyMatch(border -> pin.ref().endsWith(border + name))
        || String.valueOf(pin.code()).startsWith(name + "=");
  }

  private static Item repinned(Witness old, Witness now, Registry registry) {
    List<String> details = new ArrayList<>(List.of("was " + old.code(), "now " + now.code()));
    for (StoredEntry entry : registry.entries()) {
      if (entry.citations().stream().anyMatch(citation -> citation.witness().equals(old))) {
        details.add("in " + entry.key());
      }
    }
    return new Item("repinned: " + old.ref(), details);
  }
}
