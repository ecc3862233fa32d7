package dev.retrycensus.checker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The template engine, set up to escape every value, and the resources beside this class. */
final class Templates {
  private static final Pattern WITHIN_A_LINE = Pattern.compile("[^\\n\\t]+");

  /** The page's own style or script, and the digest by which its security policy admits it. */
  record Inline(String text, String digest) {}

  private Templates() {}

  static String render(String template, Object values) {
    return Mustache.compiler()
        .withLoader(name -> new StringReader(resource(name + ".mustache")))
        .withFormatter(value -> value instanceof Labelled named ? named.label() : value.toString())
        .withEscaper(text -> Escapers.HTML.escape(visible(text)))
        .emptyStringIsFalse(true)
        .zeroIsFalse(true)
        .compile(resource(template + ".mustache"))
        .execute(values);
  }

  static Inline inline(String name) {
    String text = resource(name);
    return new Inline(text, "sha256-" + Base64.getEncoder().encodeToString(Digest.bytes(text)));
  }

  /** Spells out what would hide or reorder code, and keeps line breaks and tabs. */
  private static String visible(String text) {
    return WITHIN_A_LINE
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(part -> Matcher.quoteReplacement(Text.printable(part.group())));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      // A browser digests a script with LF, however a checkout has stored it.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
