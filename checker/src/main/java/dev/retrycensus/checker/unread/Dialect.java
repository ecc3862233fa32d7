package dev.retrycensus.checker.unread;

import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceTree;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The languages of the JVM that are searched by their tokens alone. */
public enum Dialect {
  KOTLIN(".kt"),
  GROOVY(".groovy"),
  SCALA(".scala");

  /** Gradle's and sbt's own code, and Jenkins pipelines. */
  private static final Pattern BUILD_CODE =
      Pattern.compile("(^|/)(buildSrc/|build-logic/|project/[^/]+\\.scala$|Jenkinsfile[^/]*$)");

  private final String extension;

  Dialect(String extension) {
    this.extension = extension;
  }

  public static Optional<Dialect> of(String path) {
    String lower = path.toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(dialect -> lower.endsWith(dialect.extension)).findFirst();
  }

  /** The production files in any of these languages, less those that only build the rest. */
  public static List<SourceFile> filesOf(SourceTree tree) {
    return tree.files(SourceFile.Role.PRODUCTION, Language.UNREAD).stream()
        .filter(file -> of(file.path()).isPresent() && !isBuildCode(file.path()))
        .toList();
  }

  /** Below {@code src}, such a folder is a package. */
  private static boolean isBuildCode(String path) {
    return BUILD_CODE.matcher(path.replaceFirst("(^|/)src/.*", "$1")).find();
  }

  /** The tokens of a text, without its comments. */
  public List<Token> lex(String text) {
    return new Tokenizer(text, this).all();
  }

  public String label() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  /** Where a cited line stands in another layout. It must begin and end where a statement may. */
  public List<Integer> linesOf(String cited, String text) {
    List<String> wanted = Token.texts(lex(cited));
    List<Token> tokens = lex(text);
    return IntStream.rangeClosed(0, wanted.isEmpty() ? -1 : tokens.size() - wanted.size())
        .filter(
            at ->
                isBreak(tokens, at)
                    && isBreak(tokens, at + wanted.size())
                    && Token.texts(tokens.subList(at, at + wanted.size())).equals(wanted))
        .mapToObj(at -> tokens.get(at).line())
        .toList();
  }

  private static boolean isBreak(List<Token> tokens, int at) {
    return at == 0
        || at == tokens.size()
        || tokens.get(at).startsLine()
        || "{;".contains(tokens.get(at - 1).text())
        || "};".contains(tokens.get(at).text());
  }
}
