package dev.retrycensus.checker.gate;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.BoundWords;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Compares the uses of a retry with those of its record. A use may come or go, but not change. */
final class RecordedUses {
  private final Collection<String> before;
  private final Collection<String> now;
  private final Workspace workspace;

  private RecordedUses(Collection<String> before, Collection<String> now, Workspace workspace) {
    this.before = before;
    this.now = now;
    this.workspace = workspace;
  }

  /** Each difference that fails a check, in words. */
  static List<String> changes(Collection<String> before, SliceForm now, Workspace workspace) {
    RecordedUses uses = new RecordedUses(before, now.uses(), workspace);
    return Stream.concat(uses.lost(), uses.runningOtherwise()).toList();
  }

  /** Those that a backlog entry is held to. */
  static List<String> ofBacklog(SliceForm slice) {
    return slice.uses().stream()
        .filter(use -> use.startsWith(SliceForm.ASKED_FOR_IN) || use.startsWith(SliceForm.AT))
        .toList();
  }

  /** One way to apply a policy may take the place of another. */
  private Stream<String> lost() {
    boolean isAppliedAnew =
        now.stream().anyMatch(use -> BoundWords.appliesPolicy(use) && !before.contains(use));
    return before.stream()
        .filter(
            use ->
                !now.contains(use)
                    && !use.startsWith(SliceForm.AT)
                    && !(isAppliedAnew && BoundWords.appliesPolicy(use))
                    && (!use.startsWith(SliceForm.ASKED_FOR_IN) || goesOnWithout(use)))
        .map(
            use ->
                switch (use) {
                  case SliceForm.RETURNED -> "the policy is no longer returned";
                  case SliceForm.ASKED_FOR -> "no caller asks for the policy any more";
                  default ->
                      use.startsWith(SliceForm.ASKED_FOR_IN)
                          ? memberOf(use) + " no longer uses this retry"
                          : "the policy no longer reaches " + use + "(...)";
                });
  }

  /**
   * A caller may go, or leave the asking to a neighbour. One that stays has taken its operation out
   * of the retry.
   */
  private boolean goesOnWithout(String use) {
    Ref ref = Ref.parse(use.substring(SliceForm.ASKED_FOR_IN.length()));
    return now.stream()
            .noneMatch(
                other ->
                    other.startsWith(SliceForm.ASKED_FOR_IN + ref.path() + "#")
                        && !before.contains(other))
        && workspace.tree().find(ref.path()).stream()
            .flatMap(file -> workspace.java(file).members().stream())
            .anyMatch(member -> member.symbol().equals(ref.symbol()));
  }

  /** For the retry's own operation, and for each member that used it before and still does. */
  private Stream<String> runningOtherwise() {
    Stream<String> users =
        before.stream()
            .filter(use -> use.startsWith(SliceForm.ASKED_FOR_IN) && now.contains(use))
            .map(use -> use.substring(SliceForm.ASKED_FOR_IN.length()));
    return Stream.concat(Stream.of(SliceForm.OWN_OPERATION), users)
        .filter(user -> !factsOf(user, before).equals(factsOf(user, now)))
        .map(user -> described(memberOf(user), factsOf(user, before), factsOf(user, now)));
  }

  private static String described(String user, List<String> before, List<String> now) {
    String gone = before.stream().filter(fact -> !now.contains(fact)).collect(joining(" and "));
    String added = now.stream().filter(fact -> !before.contains(fact)).collect(joining(" and "));
    return added.isEmpty()
        ? user + " no longer " + gone
        : user + " now " + added + (gone.isEmpty() ? "" : " (before: " + gone + ")");
  }

  private static List<String> factsOf(String user, Collection<String> uses) {
    String head = SliceForm.factOf(user, "");
    return uses.stream()
        .filter(use -> use.startsWith(head))
        .map(use -> use.substring(head.length()))
        .sorted()
        .toList();
  }

  private static String memberOf(String ref) {
    return ref.substring(ref.lastIndexOf('#') + 1);
  }
}
