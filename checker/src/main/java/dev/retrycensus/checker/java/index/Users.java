package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /** A type, by the file that declares it. */
  private record Named(String path, String packageName, String type) {
    static Named declaring(Member member) {
      return new Named(member.file().path(), member.file().packageName(), member.type().name());
    }
  }

  /** A member by which code gets an object, with the type that it is a member of. */
  private record Exposer(Named holder, Member.Kind kind, List<String> names) {}

  Users(Workspace workspace) {
    this.workspace = workspace;
  }

  JavaFile.InSight of(String name, List<Member> owners, JavaFile home, int most) {
    WordIndex index = workspace.index();
    BitSet having = index.having(name);
    BitSet files = owners.isEmpty() ? seeing(home, having) : new BitSet();
    for (Member owner : owners) {
      BitSet own = (BitSet) having.clone();
      index.keepMeaning(owner.file().path(), owner.file().packageName(), own);
      files.or(own);
    }
    if (!owners.isEmpty() && files.cardinality() > FEW) {
      BitSet holding = new BitSet();
      for (Member owner : owners) {
        Named type = Named.declaring(owner);
        holding.or(workspace.remember(type, () -> holdersOf(type)).orElse(files));
      }
      files.and(holding);
    }
    String type = owners.isEmpty() ? name : owners.get(0).type().name();
    return read(files, type, home, files.cardinality() <= most ? most : MOST);
  }

  JavaFile.InSight extending(String type, JavaFile home) {
    return read(seeing(home, workspace.index().extending(type)), type, home, MOST_BELOW);
  }

  private BitSet seeing(JavaFile home, BitSet among) {
    workspace.index().keepSeeing(home.path(), home.packageName(), among);
    return among;
  }

  private JavaFile.InSight read(BitSet files, String type, JavaFile home, int most) {
    return new JavaFile.InSight(
        isWanted ->
            Stream.concat(
                    Stream.of(home).filter(own -> isWanted.test(own.path())),
                    workspace.index().files(files).stream()
                        .limit(most)
                        .filter(file -> isWanted.test(file.path()))
                        .map(workspace::java))
                .distinct()
                .toList(),
        files.cardinality() <= most
            && !workspace.index().mayBeMisread(home.path(), home.packageName(), type, files));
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
      for (Exposer member : exposing(family.get(i))) {
        Named holder = member.holder();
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
      exposing(types.get(i)).stream()
          .map(Exposer::holder)
          .distinct()
          .filter(holder -> !types.contains(holder))
          .forEach(types::add);
    }
    return Optional.of(files);
  }

  private BitSet naming(Named type) {
    BitSet files = workspace.index().having(type.type);
    workspace.index().keepSeeing(type.path, type.packageName, files);
    return files;
  }

  /** The members, other than private ones, that name the type before their body or value. */
  private List<Exposer> exposing(Named type) {
    return workspace.remember(List.of(Exposer.class, type), () -> findExposing(type));
  }

  private List<Exposer> findExposing(Named type) {
    List<Exposer> found = new ArrayList<>();
    for (SourceFile source : workspace.index().files(naming(type))) {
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
              found.add(new Exposer(Named.declaring(member), member.kind(), member.names()));
            }
          });
    }
    return found;
  }
}
