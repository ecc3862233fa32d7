package dev.retrycensus.checker.java.index;

import dev.retrycensus.checker.source.SourceFile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * For each word, the production files that have it. Words are kept as hashes, so an answer may hold
 * a file too many, and never one too few. Threads may share it.
 */
final class WordIndex {
  private static final int WORDS_IN_A_BUCKET = 4;
  private static final String SUBTYPE = "extends ";

  private final List<SourceFile> files;
  private final Map<String, BitSet> byFileName = new HashMap<>();
  private final int mask;
  private final int[] starts;
  private final int[] hashes;
  private final int[] owners;

  WordIndex(List<SourceFile> files, Function<SourceFile, int[]> words) {
    this.files = files;
    List<int[]> all = files.stream().map(words).toList();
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
      String path = files.get(file).path();
      byFileName
          .computeIfAbsent(path.substring(path.lastIndexOf('/') + 1), name -> new BitSet())
          .set(file);
    }
  }

  /** Its vocabulary, and a word of its own for each type that it extends or implements. */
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
    int[] more = above.build().toArray();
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

  BitSet declaring(String type) {
    return (BitSet) byFileName.getOrDefault(type + ".java", new BitSet()).clone();
  }

  /** A file that names a type lives in its package, imports from it or spells it out. */
  void keepSeeing(String packageName, BitSet among) {
    if (!packageName.isEmpty() && !among.isEmpty()) {
      among.and(having(packageName.substring(packageName.lastIndexOf('.') + 1)));
    }
  }

  List<SourceFile> files(BitSet numbers) {
    return numbers.stream().mapToObj(files::get).toList();
  }
}
