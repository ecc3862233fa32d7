package dev.retrycensus.checker.java.index;

import java.util.Arrays;

/** A file's distinct names, and its short string literals with their quotes. */
public final class FileWords {
  private Word[] words = new Word[128];
  private int size;

  void add(Word word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, size * 2);
    }
    words[size++] = word;
  }

  public boolean any(WordQuestion question) {
    for (int i = 0; i < size; i++) {
      if (question.passes(words[i])) {
        return true;
      }
    }
    return false;
  }

  public boolean contains(String text) {
    int hash = text.hashCode();
    for (int i = 0; i < size; i++) {
      if (words[i].hash == hash && words[i].text.equals(text)) {
        return true;
      }
    }
    return false;
  }

  /** The words' {@link String#hashCode}s: all that a run keeps of most files. */
  int[] hashes() {
    int[] hashes = new int[size];
    for (int i = 0; i < size; i++) {
      hashes[i] = words[i].hash;
    }
    return hashes;
  }
}
