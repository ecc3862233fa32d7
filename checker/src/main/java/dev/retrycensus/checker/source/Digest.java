package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Internal: SHA-256 of a text. */
public final class Digest {
  private Digest() {}

  /** The first 128 bits, in hex. */
  public static String of(String text) {
    return HexFormat.of().formatHex(bytes(text), 0, 16);
  }

  public static byte[] bytes(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
