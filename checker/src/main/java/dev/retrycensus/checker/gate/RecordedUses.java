package dev.retrycensus.checker.gate;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.BoundWords;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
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

  /**
   * Each difference that fails a check, in words.
   *
   * @param mayGo the facts on a use whose loss makes nothing worse
   */
  static List<String> changes(
      Collection<String> before, SliceForm now, Predicate<String> mayGo, Workspace workspace) {
    RecordedUses uses = new RecordedUses(before, now.uses(), workspace);
    return Stream.concat(uses.lost(), uses.runningOtherwise(mayGo)).toList();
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
   * A caller may go, or leave the retry to another that it calls. One that does neither has taken
   * its operation out.
   */
  private boolean goesOnWithout(String use) {
    Ref ref = Ref.parse(use.substring(SliceForm.ASKED_FOR_IN.length()));
    List<String> users =
        now.stream()
            .filter(other -> other.startsWith(SliceForm.ASKED_FOR_IN))
            .map(RecordedUses::memberOf)
            .toList();
    return workspace.tree().find(ref.path()).stream()
            .flatMap(file -> workspace.java(file).members().stream())
            .anyMatch(member -> member.symbol().equals(ref.symbol()))
        && !leadsTo(users, ref);
  }

  /** By the names in its code, and in that of the members of its file which it names. */
  private boolean leadsTo(List<String> users, Ref former) {
    JavaFile file = workspace.java(workspace.tree().find(former.path()).orElseThrow());
    List<Member> reached =
        new ArrayList<>(
            file.members().stream().filter(one -> one.symbol().equals(former.symbol())).toList());
    for (int i = 0; i < reached.size(); i++) {
      List<String> tokens = reached.get(i).tokens();
      for (int at = 1; at + 1 < tokens.size(); at++) {
        String name = tokens.get(at);
        boolean isCalled = tokens.get(at + 1).equals("(") || tokens.get(at - 1).equals("::");
        if (isCalled && !name.equals(reached.get(0).name())) {
          if (users.stream().anyMatch(user -> List.of(user.split("\\.", -1)).contains(name))) {
            return true;
          }
          file.declaring(name).stream().filter(one -> !reached.contains(one)).forEach(reached::add);
        }
      }
    }
    return false;
  }

  /** For the retry's own operation, and for each member that used it before and still does. */
  private Stream<String> runningOtherwise(Predicate<String> mayGo) {
    Stream<String> users =
        before.stream()
            .filter(use -> use.startsWith(SliceForm.ASKED_FOR_IN) && now.contains(use))
            .map(use -> use.substring(SliceForm.ASKED_FOR_IN.length()));
    return Stream.concat(Stream.of(SliceForm.OWN_OPERATION), users)
        .filter(
            user ->
                !factsOf(user, before).containsAll(factsOf(user, now))
                    || !factsOf(user, before).stream()
                        .allMatch(mayGo.or(factsOf(user, now)::contains)))
        .map(user -> described(memberOf(user), factsOf(user, before), factsOf(user, now)));
  }

  private static String described(String user, List<String> before, List<String> now) {
    String gone = before.stream().filter(fact -> !now.contains(fact)).collect(joining(", "));
    String added = now.stream().filter(fact -> !before.contains(fact)).collect(joining(", "));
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
