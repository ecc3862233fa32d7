package dev.retrycensus.checker.source;

import java.util.regex.Pattern;

/**
 * A pattern over paths relative to the root, the same on every platform: {@code *} and {@code ?}
 * stay within one name, {@code **} crosses directories, and <code>{a,b}</code> is a choice. A
 * pattern that matches a directory matches everything below it.
 *
 * <p>The JDK's PathMatcher would change what stored globs mean: it wants a directory for each
 * <code>**&#47;</code>, gives brackets a meaning, and ignores letter case on Windows.
 */
final class Glob {
  private final Pattern pattern;

  Glob(String glob) {
    String text = glob.replaceFirst("^\\.?/", "").replaceFirst("/$", "");
    StringBuilder regex = new StringBuilder();
    boolean inChoice = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (text.startsWith("**/", i)) {
        regex.append("(?:.*/)?");
        i += 2;
      } else if (text.startsWith("**", i)) {
        regex.append(".*");
        i++;
      } else if (c == '*' || c == '?') {
        regex.append(c == '*' ? "[^/]*" : "[^/]");
      } else if (c == '{' && !inChoice && text.indexOf('}', i) > 0) {
        regex.append("(?:");
        inChoice = true;
      } else if (inChoice && (c == ',' || c == '}')) {
        regex.append(c == ',' ? '|' : ')');
        inChoice = c == ',';
      } else {
        regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "").append(c);
      }
    }
    pattern = Pattern.compile(regex + "(?:/.*)?", Pattern.DOTALL);
  }

  boolean matches(String path) {
    return pattern.matcher(path).matches();
  }
}
