package dev.retrycensus.conformance.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.retrycensus.model.Request;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads HTTP/1.1 requests from a connection. Of a body, it keeps the size and the digest. */
final class RequestReader {
  private static final int MAX_LINE_BYTES = 65_536;
  private static final int MAX_FIELDS = 1_000;

  /** The payload of the request is its body's SHA-256. */
  record Incoming(Request request, long bodyBytes, boolean wantsClose) {}

  private final InputStream in;
  private final OutputStream out;

  RequestReader(InputStream in, OutputStream out) {
    this.in = new BufferedInputStream(in);
    this.out = out;
  }

  /**
   * Reads the next request to the end of its body.
   *
   * @throws IOException if the connection ends first, or does not speak HTTP/1
   */
  Incoming read() throws IOException {
    String line = line();
    String[] start = (line.isEmpty() ? line() : line).split(" ", -1);
    if (start.length != 3 || !start[2].startsWith("HTTP/1.")) {
      throw new ProtocolException("not an HTTP/1 request");
    }
    Map<String, String> fields = fields();
    if (holds(fields, "expect", "100-continue")) {
      out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
    }
    MessageDigest digest = sha256();
    long bytes =
        holds(fields, "transfer-encoding", "chunked")
            ? chunks(digest)
            : consume(size(fields.getOrDefault("content-length", "0"), 10), digest);
    Optional<String> key =
        Optional.ofNullable(fields.get("idempotency-key")).filter(text -> !text.isEmpty());
    return new Incoming(
        new Request(start[0], start[1], HexFormat.of().formatHex(digest.digest()), key),
        bytes,
        start[2].equals("HTTP/1.0") || holds(fields, "connection", "close"));
  }

  /** Returns when the client has closed the connection, in whatever way. */
  void awaitClose() {
    try {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException reset) {
      // A reset closes it too.
    }
  }

  private Map<String, String> fields() throws IOException {
    Map<String, String> fields = new HashMap<>();
    int count = 0;
    for (String line = line(); !line.isEmpty(); line = line()) {
      int colon = line.indexOf(':');
      if (colon < 0 || ++count > MAX_FIELDS) {
        throw new ProtocolException("malformed header section");
      }
      fields.merge(
          line.substring(0, colon).toLowerCase(Locale.ROOT),
          line.substring(colon + 1).strip(),
          (a, b) -> a + ", " + b);
    }
    return fields;
  }

  private long chunks(MessageDigest digest) throws IOException {
    long total = 0;
    for (long size = chunkSize(); size > 0; size = chunkSize()) {
      total += consume(size, digest);
      line();
    }
    fields();
    return total;
  }

  private long chunkSize() throws IOException {
    return size(line().split(";", 2)[0].strip(), 16);
  }

  private long consume(long size, MessageDigest digest) throws IOException {
    for (long left = size; left > 0; ) {
      byte[] part = in.readNBytes((int) Math.min(left, 8192));
      if (part.length == 0) {
        throw new EOFException();
      }
      digest.update(part);
      left -= part.length;
    }
    return size;
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      if (line.length() == MAX_LINE_BYTES) {
        throw new ProtocolException("line too long");
      }
      line.append((char) next);
    }
    return line.toString().stripTrailing();
  }

  private static long size(String text, int radix) throws ProtocolException {
    if (!text.matches(radix == 16 ? "\\p{XDigit}{1,15}" : "[0-9]{1,18}")) {
      throw new ProtocolException("malformed size");
    }
    return Long.parseLong(text, radix);
  }

  private static boolean holds(Map<String, String> fields, String name, String token) {
    return fields.getOrDefault(name, "").toLowerCase(Locale.ROOT).contains(token);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
