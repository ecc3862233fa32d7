package dev.retrycensus.checker.java.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** One thread's table from ASCII bytes to words. It spares the lexer a string for each token. */
final class Spellings {
  private static final int BUCKETS = 1 << 17;
  private static final int CAPACITY = BUCKETS * 2;

  private @Nullable Word[] buckets = new Word[BUCKETS];
  private int size;
  private int file;
  private FileWords inFile = new FileWords();

  /** Starts a file, and returns the vocabulary in which its distinct words will gather. */
  FileWords nextFile() {
    if (size > CAPACITY) {
      buckets = new Word[BUCKETS];
      size = 0;
    }
    file++;
    inFile = new FileWords();
    return inFile;
  }

  /** {@code hash} is what {@link String#hashCode} would give. */
  Word of(byte[] source, int from, int to, int hash) {
    int bucket = (hash ^ (hash >>> 15)) & (BUCKETS - 1);
    Word word = buckets[bucket];
    while (word != null && !(word.hash == hash && same(word.ascii, source, from, to))) {
      word = word.next;
    }
    if (word == null) {
      word = new Word(new String(source, from, to - from, ISO_8859_1));
      word.next = buckets[bucket];
      buckets[bucket] = word;
      size++;
    }
    if (word.lastFile != file) {
      word.lastFile = file;
      inFile.add(word);
    }
    return word;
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
