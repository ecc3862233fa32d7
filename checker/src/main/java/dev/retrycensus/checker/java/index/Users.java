package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Picks the files that may use a member or a type. It rules a file out only if that cannot get hold
 * of such an object, and says so where too many are left to read.
 */
public final class Users {
  /** The most files that one search reads. */
  public static final int MOST = 60;

  /** The same for a retry helper, since each of its calls is a retry. */
  public static final int MOST_FOR_A_HELPER = 1_000;

  /** The same for subtypes, of which only the outlines are needed. */
  private static final int MOST_BELOW = 200;

  /** So few are read sooner than ruled out. */
  private static final int FEW = 12;

  private final Workspace workspace;
  private final Map<List<String>, Optional<BitSet>> holders = new ConcurrentHashMap<>();

  private record Named(String packageName, String type) {}

  Users(Workspace workspace) {
    this.workspace = workspace;
  }

  JavaFile.InSight of(String name, List<Member> owners, JavaFile home, int most) {
    WordIndex index = workspace.index();
    BitSet files = index.having(name);
    if (owners.isEmpty()) {
      index.keepSeeing(home.packageName(), files);
    } else if (files.cardinality() > FEW) {
      BitSet holding = new BitSet();
      for (Member owner : owners) {
        Named type = new Named(owner.file().packageName(), owner.type().name());
        holding.or(
            holders
                .computeIfAbsent(List.of(type.packageName, type.type), key -> holdersOf(type))
                .orElse(files));
      }
      files.and(holding);
    }
    return read(files, home, files.cardinality() <= most ? most : MOST);
  }

  JavaFile.InSight extending(String type, JavaFile home) {
    BitSet files = workspace.index().extending(type);
    workspace.index().keepSeeing(home.packageName(), files);
    return read(files, home, MOST_BELOW);
  }

  private JavaFile.InSight read(BitSet files, JavaFile home, int most) {
    Set<JavaFile> users = new LinkedHashSet<>(List.of(home));
    workspace.index().files(files).stream().limit(most).map(workspace::java).forEach(users::add);
    return new JavaFile.InSight(List.copyOf(users), files.cardinality() <= most);
  }

  /**
   * To have an object, a file names its type, or a member whose signature does. For that it needs
   * the member's type in turn. Empty if too many files name the type to tell.
   */
  private Optional<BitSet> holdersOf(Named own) {
    BitSet byName = new BitSet();
    List<Named> family = new ArrayList<>(List.of(own));
    Set<Named> exposing = new LinkedHashSet<>();
    for (int i = 0; i < family.size(); i++) {
      BitSet naming = naming(family.get(i));
      if (naming.cardinality() > MOST || family.size() > MOST) {
        return Optional.empty();
      }
      byName.or(naming);
      for (Member member : exposing(family.get(i), naming)) {
        Named holder = new Named(member.file().packageName(), member.type().name());
        exposing.add(holder);
        if (member.kind() != Member.Kind.HEADER && member.kind() != Member.Kind.CONSTRUCTOR) {
          member.names().forEach(name -> byName.or(workspace.index().having(name)));
        } else if (member.kind() == Member.Kind.HEADER && !family.contains(holder)) {
          family.add(holder);
        } else {
          byName.or(naming(holder));
        }
      }
    }
    if (byName.cardinality() > FEW) {
      exposing.addAll(family);
      byType(new ArrayList<>(exposing)).ifPresent(byName::and);
    }
    return Optional.of(byName);
  }

  /** The files that name one of these types, or one that leads to them; empty if those are many. */
  private Optional<BitSet> byType(List<Named> types) {
    BitSet files = new BitSet();
    for (int i = 0; i < types.size(); i++) {
      BitSet naming = naming(types.get(i));
      files.or(naming);
      if (files.cardinality() > MOST) {
        return Optional.empty();
      }
      exposing(types.get(i), naming).stream()
          .map(member -> new Named(member.file().packageName(), member.type().name()))
          .distinct()
          .filter(holder -> !types.contains(holder))
          .forEach(types::add);
    }
    return Optional.of(files);
  }

  private BitSet naming(Named type) {
    BitSet files = workspace.index().having(type.type);
    workspace.index().keepSeeing(type.packageName, files);
    return files;
  }

  /** The members, other than private ones, that name the type before their body or value. */
  private List<Member> exposing(Named type, BitSet among) {
    List<Member> found = new ArrayList<>();
    for (SourceFile source : workspace.index().files(among)) {
      // Only the members of the index know their own tokens.
      JavaFile file =
          workspace.exhaustive()
              ? JavaFile.index(source.path(), source.read())
              : workspace.java(source);
      file.forEachMention(
          type.type,
          (member, at) -> {
            if (Stream.of("{", "=", "private")
                .allMatch(word -> file.tokens().find(word, member.from(), at) == Tokens.NONE)) {
              found.add(member);
            }
          });
    }
    return found;
  }
}
