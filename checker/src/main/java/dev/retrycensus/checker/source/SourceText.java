package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.registry.Decoding;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, kept as bytes in which ASCII stands for itself, since most files are never
 * decoded. It is UTF-8, UTF-16, or else Windows-1252, which covers the printable part of Latin-1.
 */
public final class SourceText {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final byte[] bytes;
  private volatile @Nullable Charset charset;
  private volatile int @Nullable [] lineStarts;

  private SourceText(byte[] bytes) {
    this.bytes = bytes;
  }

  public static SourceText of(String text) {
    return new SourceText(text.getBytes(UTF_8));
  }

  static SourceText of(byte[] raw) {
    Charset charset = Decoding.charsetOf(raw);
    byte[] bytes = charset.equals(UTF_8) ? raw : new String(raw, charset).getBytes(UTF_8);
    int mark = BYTE_ORDER_MARK.length;
    boolean marked =
        bytes.length >= mark && Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark);
    return new SourceText(marked ? Arrays.copyOfRange(bytes, mark, bytes.length) : bytes);
  }

  @Override
  public String toString() {
    return slice(0, bytes.length);
  }

  /**
   * The text's ASCII letters and digits alone, in lower case: enough to rule a word out quickly.
   */
  public String lowerCaseLettersAndDigits() {
    byte[] kept = new byte[bytes.length];
    int count = 0;
    for (byte b : bytes) {
      int lower = b | 0x20;
      if ((lower >= 'a' && lower <= 'z') || (b >= '0' && b <= '9')) {
        kept[count++] = (byte) lower;
      }
    }
    return new String(kept, 0, count, ISO_8859_1);
  }

  public int lineCount() {
    return lineStarts().length;
  }

  /** The line with this 1-based number, without its line end. */
  public String line(int number) {
    int start = lineStarts()[number - 1];
    int end = start;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    return slice(start, end);
  }

  public byte[] bytes() {
    return bytes;
  }

  public String slice(int from, int to) {
    for (int i = from; i < to; i++) {
      if (bytes[i] < 0) {
        return new String(bytes, from, to - from, charset());
      }
    }
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public int columnAt(int offset) {
    return slice(lineStarts()[lineAt(offset) - 1], offset).length() + 1;
  }

  /** The width of the white space that opens the line holding this offset. */
  public int indentAt(int offset) {
    int width = 0;
    for (int i = lineStarts()[lineAt(offset) - 1]; bytes[i] == ' ' || bytes[i] == '\t'; i++) {
      width += bytes[i] == '\t' ? 4 : 1;
    }
    return width;
  }

  private Charset charset() {
    Charset known = charset;
    if (known == null) {
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
        known = UTF_8;
      } catch (CharacterCodingException notUtf8) {
        known = Charset.forName("windows-1252");
      }
      charset = known;
    }
    return known;
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts = new int[bytes.length / 32 + 2];
      int count = 1;
      for (int i = 0; i < bytes.length; i++) {
        byte b = bytes[i];
        if (b == '\n' || (b == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'))) {
          starts = count == starts.length ? Arrays.copyOf(starts, count * 2) : starts;
          starts[count++] = i + 1;
        }
      }
      starts = Arrays.copyOf(starts, count);
      lineStarts = starts;
    }
    return starts;
  }
}
