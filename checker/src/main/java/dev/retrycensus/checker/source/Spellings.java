package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's table from ASCII bytes to strings. It spares the lexer a string for each token, and
 * lets the index of a large tree share its names.
 */
final class Spellings {
  private static final int BUCKETS = 1 << 17;
  private static final int CAPACITY = BUCKETS * 4;

  private static final class Spelling {
    final byte[] bytes;
    final String text;
    final @Nullable Spelling next;
    int lastFile;

    Spelling(byte[] bytes, @Nullable Spelling next) {
      this.bytes = bytes;
      this.text = new String(bytes, ISO_8859_1);
      this.next = next;
    }
  }

  private @Nullable Spelling[] buckets = new Spelling[BUCKETS];
  private int size;
  private int file;
  private List<String> inFile = new ArrayList<>();

  /** Starts a file, and returns the list in which its distinct spellings will gather. */
  List<String> nextFile() {
    if (size > CAPACITY) {
      buckets = new Spelling[BUCKETS];
      size = 0;
    }
    file++;
    inFile = new ArrayList<>(256);
    return inFile;
  }

  String of(byte[] source, int from, int to, int hash) {
    int bucket = (hash ^ (hash >>> 15)) & (BUCKETS - 1);
    Spelling spelling = buckets[bucket];
    while (spelling != null && !same(spelling.bytes, source, from, to)) {
      spelling = spelling.next;
    }
    if (spelling == null) {
      spelling = new Spelling(Arrays.copyOfRange(source, from, to), buckets[bucket]);
      buckets[bucket] = spelling;
      size++;
    }
    if (spelling.lastFile != file) {
      spelling.lastFile = file;
      inFile.add(spelling.text);
    }
    return spelling.text;
  }

  /** For a few bytes, a plain loop is well ahead of Arrays.equals until the JIT has warmed up. */
  private static boolean same(byte[] known, byte[] source, int from, int to) {
    if (known.length != to - from) {
      return false;
    }
    for (int i = 0; i < known.length; i++) {
      if (known[i] != source[from + i]) {
        return false;
      }
    }
    return true;
  }
}
