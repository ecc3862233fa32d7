package dev.retrycensus.checker.java.index;

import java.util.HexFormat;

/** Java's Unicode escapes (JLS 3.3), which can spell any part of a program, operators included. */
final class UnicodeEscapes {
  private UnicodeEscapes() {}

  /** Translates every escape that can matter outside a literal, and keeps the others as written. */
  static String translate(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      if (text.startsWith("\\\\", i)) {
        out.append("\\\\");
        i += 2;
        continue;
      }
      int digits = i + 1;
      while (text.charAt(i) == '\\' && digits < text.length() && text.charAt(digits) == 'u') {
        digits++;
      }
      int value = digits > i + 1 ? hexAt(text, digits) : -1;
      if (value >= 0 && matters((char) value)) {
        out.append((char) value);
        i = digits + 4;
      } else {
        out.append(text.charAt(i++));
      }
    }
    return out.toString();
  }

  private static boolean matters(char c) {
    return (c >= ' ' && c < 127) || "\t\n\f\r".indexOf(c) >= 0 || Character.isLetterOrDigit(c);
  }

  private static int hexAt(String text, int from) {
    for (int i = from; i < from + 4; i++) {
      if (i >= text.length() || !HexFormat.isHexDigit(text.charAt(i))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigits(text, from, from + 4);
  }
}
