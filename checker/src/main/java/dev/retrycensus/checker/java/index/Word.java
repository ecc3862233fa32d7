package dev.retrycensus.checker.java.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** A token's text. One thread's files share it, and with it what is known about it. */
final class Word {
  final String text;
  final int hash;

  /** Two bits for each {@link WordQuestion}: whether it was asked, and what it said. */
  long answers;

  /** For {@link Spellings}: the text's bytes, the next in its bucket, and the last file seen. */
  final byte[] ascii;

  @Nullable Word next;
  int lastFile;

  Word(String text) {
    this.text = text;
    hash = text.hashCode();
    ascii = text.getBytes(ISO_8859_1);
  }
}
