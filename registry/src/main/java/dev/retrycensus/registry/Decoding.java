package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;

/**
 * Turns the bytes of a registry into text: UTF-8 or UTF-16, with or without a byte order mark.
 * Jackson is not given the bytes, since it would count columns in bytes and let bad UTF-16 through.
 */
public final class Decoding {
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final char REPLACEMENT = 0xFFFD;

  private Decoding() {}

  static String decode(Path file, byte[] bytes) {
    Charset charset = charsetOf(bytes);
    String text = new String(bytes, charset);
    if (text.indexOf(REPLACEMENT) >= 0) {
      refuseIfMalformed(file, bytes, charset);
    }
    return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
  }

  /**
   * UTF-8, unless the file starts as UTF-16 does: with a mark, or with the zero half of an ASCII
   * character. The rule holds for source files too.
   */
  public static Charset charsetOf(byte[] bytes) {
    if (bytes.length < 2 || bytes[0] == bytes[1]) {
      return UTF_8;
    }
    int first = bytes[0] & 0xFF;
    int second = bytes[1] & 0xFF;
    if (first == 0 || (first == 0xFE && second == 0xFF)) {
      return UTF_16BE;
    }
    return second == 0 || (first == 0xFF && second == 0xFE) ? UTF_16LE : UTF_8;
  }

  /** Guessing at another encoding would garble a person's note on the next rewrite. */
  private static void refuseIfMalformed(Path file, byte[] bytes, Charset charset) {
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
      String before = decoded.flip().toString();
      throw new RegistryException(
          file,
          SyntaxErrors.at(
              before,
              before.length(),
              "this character is not valid " + charset.name() + "; save the file as UTF-8"));
    }
  }
}
