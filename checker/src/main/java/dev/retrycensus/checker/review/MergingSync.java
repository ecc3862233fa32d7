package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.SyncResult.Item;
import dev.retrycensus.checker.source.SourceException;
import dev.retrycensus.checker.source.UnmergedFile;
import dev.retrycensus.registry.RegistryException;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.RegistryMerge;
import dev.retrycensus.registry.RegistryMerge.Conflict;
import dev.retrycensus.registry.RegistryMerge.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Internal: merges a registry that git left in conflict, ahead of the usual repairs. */
public final class MergingSync {
  private static final String STAGE_IT = "`git add` it to mark the conflict as resolved";

  private final RegistryFile file;
  private final String shownPath;
  private final Invocation commands;
  private final SyncRequest request;

  public MergingSync(
      RegistryFile file, String shownPath, Invocation commands, SyncRequest request) {
    this.file = file;
    this.shownPath = shownPath;
    this.commands = commands;
    this.request = request;
  }

  /** {@code repair} is the rest of the sync, on a file that has no conflict markers. */
  public SyncResult run(Function<RegistryFile, SyncResult> repair) {
    String text = file.text();
    Map<Integer, byte[]> stages = UnmergedFile.stages(file.path());
    if (RegistryMerge.hasMarkers(text)) {
      return mergeAndRepair(text, stages, repair);
    }
    if (!request.ours().isEmpty() || !request.theirs().isEmpty()) {
      throw refusal("has no conflict markers, so there is no side to choose");
    }
    SyncResult result = repair.apply(file);
    if (stages.isEmpty()) {
      return result;
    }
    Item kept =
        Item.of(
            "not merged: " + shownPath + " has no conflict markers, so it counts as resolved",
            "if it has what you need of both sides, " + STAGE_IT);
    return new SyncResult(result.repairs(), prepend(kept, result.left()), result.dryRun());
  }

  private SyncResult mergeAndRepair(
      String text, Map<Integer, byte[]> stages, Function<RegistryFile, SyncResult> repair) {
    RegistryMerge merge = versions(text, stages);
    Map<String, Side> choices = choices(merge.merge(Map.of()).conflicts());
    RegistryMerge.Result merged = merge.merge(choices);
    SyncResult result;
    if (request.dryRun()) {
      merge.requireReadable(merged);
      result = repairCopy(merged.text(), repair);
    } else {
      file.replaceText(text, merged.text());
      try {
        result = repair.apply(file);
      } catch (NoVerdictException | RegistryException | SourceException e) {
        throw new NoVerdictException(
            shownPath
                + " is merged and written (`git add` it), but the repairs after that failed: "
                + e.getMessage(),
            e);
      }
    }
    return new SyncResult(
        prepend(report(merged, choices), result.repairs()), result.left(), result.dryRun());
  }

  private RegistryMerge versions(String text, Map<Integer, byte[]> stages) {
    byte[] ours = stages.get(UnmergedFile.OURS);
    byte[] theirs = stages.get(UnmergedFile.THEIRS);
    if (ours == null || theirs == null) {
      throw refusal(
          "has conflict markers, but git holds no two sides to merge. After too early a `git add`,"
              + " `git checkout --merge` on the file brings them back; otherwise resolve it by hand");
    }
    RegistryMerge merge =
        new RegistryMerge(file.path(), stages.get(UnmergedFile.BASE), ours, theirs);
    int edited = merge.firstEditedLine(text);
    if (edited > 0) {
      throw refusal(
          "line "
              + edited
              + " was edited after the conflict, and a merge would lose that. Finish by hand, or"
              + " drop your edits with `git checkout --merge` on the file and sync again");
    }
    return merge;
  }

  /** A side for every conflict, or a refusal that names those without one. */
  private Map<String, Side> choices(List<Conflict> conflicts) {
    List<String> names = conflicts.stream().map(Conflict::name).toList();
    Map<String, Side> choices = new HashMap<>();
    request.ours().forEach(part -> choices.put(named("--ours", part, names), Side.OURS));
    for (String part : request.theirs()) {
      String name = named("--theirs", part, names);
      if (choices.put(name, Side.THEIRS) == Side.OURS) {
        throw new NoVerdictException(name + ": give it to --ours or to --theirs, not to both");
      }
    }
    List<String> open =
        conflicts.stream()
            .filter(conflict -> !choices.containsKey(conflict.name()))
            .map(conflict -> conflict.name() + " (" + conflict.cause() + ")")
            .toList();
    if (!open.isEmpty()) {
      throw refusal(
          "the two sides disagree on "
              + String.join("; ", open)
              + ". Nothing was written. Choose a side for each, all in one run, with `"
              + commands.onTree("sync", "--ours", "NAME", "--theirs", "NAME")
              + "`; the rest is merged. In a rebase or a stash pop, your own work is theirs");
    }
    return choices;
  }

  private static String named(String option, String part, List<String> names) {
    if (names.contains(part)) {
      return part;
    }
    List<String> matches = names.stream().filter(name -> name.contains(part)).toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String cause =
        matches.isEmpty()
            ? "the two sides disagree on nothing of this name"
            : "name one of " + String.join(", ", matches);
    throw new NoVerdictException(option + " " + part + ": " + cause);
  }

  private Item report(RegistryMerge.Result merged, Map<String, Side> choices) {
    List<String> details = new ArrayList<>();
    details.add("ours, with " + Text.count(merged.fromTheirs(), "change") + " from theirs");
    for (Conflict conflict : merged.conflicts()) {
      String side = String.valueOf(choices.get(conflict.name())).toLowerCase(Locale.ROOT);
      details.add("took " + side + ": " + conflict.name());
    }
    if (!request.dryRun()) {
      details.add(STAGE_IT);
    }
    return new Item("merged: " + shownPath, details);
  }

  /** A dry run shows the repairs that would follow the merge on a copy outside the tree. */
  private static SyncResult repairCopy(String text, Function<RegistryFile, SyncResult> repair) {
    try {
      Path copy = Files.createTempFile("retry-census-merged", ".json");
      try {
        return repair.apply(new RegistryFile(Files.writeString(copy, text)));
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw new NoVerdictException("cannot use a temporary file: " + e.getMessage(), e);
    }
  }

  private NoVerdictException refusal(String cause) {
    return new NoVerdictException(file.path() + ": " + cause);
  }

  private static List<Item> prepend(Item first, List<Item> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }
}
