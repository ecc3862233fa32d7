package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * For each word, the production files that have it. Words are kept as hashes, so an answer may hold
 * a file too many, and never one too few. Threads may share it.
 */
final class WordIndex {
  private static final int WORDS_IN_A_BUCKET = 4;
  private static final String SUBTYPE = "extends ";
  private static final String PACKAGE = "package ";

  private final List<SourceFile> files;
  private final Map<String, List<Integer>> byFileName = new HashMap<>();

  /** For each file, all those with its name. */
  private final List<List<Integer>> namesakes = new ArrayList<>();

  private final int[] packages;
  private final int mask;
  private final int[] starts;
  private final int[] hashes;
  private final int[] owners;

  /** {@code all} has the words of each file, as {@link #wordsOf} gives them. */
  WordIndex(List<SourceFile> files, List<int[]> all) {
    this.files = files;
    packages = all.stream().mapToInt(own -> own[own.length - 1]).toArray();
    int count = all.stream().mapToInt(own -> own.length).sum();
    mask = Integer.highestOneBit(count / WORDS_IN_A_BUCKET + 1) * 2 - 1;
    starts = new int[mask + 2];
    for (int[] own : all) {
      for (int hash : own) {
        starts[hash & mask]++;
      }
    }
    for (int bucket = 1; bucket < starts.length; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    hashes = new int[count];
    owners = new int[count];
    for (int file = 0; file < files.size(); file++) {
      for (int hash : all.get(file)) {
        int at = --starts[hash & mask];
        hashes[at] = hash;
        owners[at] = file;
      }
      namesakes.add(
          byFileName.computeIfAbsent(nameOf(files.get(file).path()), name -> new ArrayList<>(1)));
      namesakes.get(file).add(file);
    }
  }

  /**
   * Its vocabulary, a word of its own for each type that it extends or implements, and last one for
   * its package.
   */
  static int[] wordsOf(JavaFile file) {
    Tokens tokens = file.tokens();
    IntStream.Builder above = IntStream.builder();
    for (Member member : file.members()) {
      if (member.kind() == Member.Kind.HEADER) {
        member.type().supertypes().forEach(name -> above.add((SUBTYPE + name).hashCode()));
      }
    }
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.first(at) == 'n' && tokens.is(at, "new")) {
        int name = at + 1;
        while (tokens.is(name + 1, ".")) {
          name += 2;
        }
        if (tokens.beginsAnonymousClass(name)) {
          above.add((SUBTYPE + tokens.text(name)).hashCode());
        }
      }
    }
    int[] own = tokens.vocabulary().hashes();
    int[] more = above.add((PACKAGE + file.packageName()).hashCode()).build().toArray();
    int[] all = Arrays.copyOf(own, own.length + more.length);
    System.arraycopy(more, 0, all, own.length, more.length);
    return all;
  }

  BitSet having(String word) {
    BitSet found = new BitSet();
    int hash = word.hashCode();
    for (int at = starts[hash & mask]; at < starts[(hash & mask) + 1]; at++) {
      if (hashes[at] == hash) {
        found.set(owners[at]);
      }
    }
    return found;
  }

  BitSet extending(String type) {
    return having(SUBTYPE + type);
  }

  /** Whether a file is named after the type, in whichever package. */
  boolean declares(String type) {
    return byFileName.containsKey(type + ".java");
  }

  /** The files that are named after a top-level type, those nearest to {@code user} first. */
  List<SourceFile> declaring(String packageName, String type, String user) {
    List<SourceFile> copies = named(packageName, type + ".java");
    copies.sort(Comparator.comparingInt(file -> -nearness(file.path(), user)));
    return copies;
  }

  /**
   * Modules for two versions of a library often declare the same class. This leaves out the files
   * that are sure to mean another copy than {@code home}: one of their own source folder or, where
   * they have copies themselves, the nearest.
   */
  void keepMeaning(String home, String packageName, BitSet among) {
    List<SourceFile> copies = named(packageName, nameOf(home));
    if (copies.size() < 2) {
      return;
    }
    for (int at = among.nextSetBit(0); at >= 0; at = among.nextSetBit(at + 1)) {
      String user = files.get(at).path();
      String meant = nearest(copies, user);
      among.set(
          at,
          meant.equals(home)
              || !(hasCopyNearer(at, home) || sharesFolder(user, meant, packageName)));
    }
  }

  /** Whether one of the files names a class of {@code home}, and is taken to mean another copy. */
  boolean mayBeMisread(String home, String packageName, String type, BitSet among) {
    List<SourceFile> copies = named(packageName, nameOf(home));
    if (copies.size() < 2) {
      return false;
    }
    BitSet naming = having(type);
    naming.and(among);
    keepMeaning(home, packageName, naming);
    return files(naming).stream().anyMatch(user -> !nearest(copies, user.path()).equals(home));
  }

  boolean hasCopies(String home, String packageName) {
    return named(packageName, nameOf(home)).size() > 1;
  }

  /** Of those that are equally near, the first. */
  private static String nearest(List<SourceFile> copies, String user) {
    String best = "";
    int most = -1;
    for (SourceFile copy : copies) {
      int own = nearness(copy.path(), user);
      if (own > most) {
        best = copy.path();
        most = own;
      }
    }
    return best;
  }

  private static boolean sharesFolder(String user, String copy, String packageName) {
    int below = packageName.length() + (packageName.isEmpty() ? 0 : 1) + nameOf(copy).length();
    return copy.length() > below && user.startsWith(copy.substring(0, copy.length() - below));
  }

  private boolean hasCopyNearer(int file, String home) {
    int own = nearness(files.get(file).path(), home);
    for (int other : namesakes.get(file)) {
      if (packages[other] == packages[file] && nearness(files.get(other).path(), home) > own) {
        return true;
      }
    }
    return false;
  }

  private List<SourceFile> named(String packageName, String fileName) {
    int wanted = (PACKAGE + packageName).hashCode();
    List<SourceFile> found = new ArrayList<>(1);
    for (int file : byFileName.getOrDefault(fileName, List.of())) {
      if (packages[file] == wanted) {
        found.add(files.get(file));
      }
    }
    return found;
  }

  /** The number of folders that two paths share. */
  private static int nearness(String path, String other) {
    int folders = 0;
    for (int at = 0;
        at < Math.min(path.length(), other.length()) && path.charAt(at) == other.charAt(at);
        at++) {
      folders += path.charAt(at) == '/' ? 1 : 0;
    }
    return folders;
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** A file that names a type lives in its package, imports from it or spells it out. */
  void keepSeeing(String home, String packageName, BitSet among) {
    if (!packageName.isEmpty() && !among.isEmpty()) {
      among.and(having(packageName.substring(packageName.lastIndexOf('.') + 1)));
    }
    keepMeaning(home, packageName, among);
  }

  List<SourceFile> files(BitSet numbers) {
    return numbers.stream().mapToObj(files::get).toList();
  }
}
