package dev.retrycensus.checker.words;

import java.util.Set;
import java.util.regex.Pattern;

/** The names of the Retry-After header, and of the methods that handle a header. */
public final class HeaderWords {
  /** A pattern for the header, and for vendors' variants such as {@code x-ms-retry-after-ms}. */
  public static final String SPELLING = "(x-([a-z0-9]+-)*)?retry-after(-ms)?";

  private static final Pattern HEADER = Pattern.compile("(?i)" + SPELLING);
  private static final Pattern LIBRARY_CONSTANT =
      Pattern.compile(
          "((HTTP_)?HEADER_|HDR_|H_|X_(MS_)?)?RETRY_AFTER(_MS)?(_HEADER)?(_STRING|_NAME|_LC|_KEY)?");
  private static final Set<String> ADVICE = Words.set("ratelimit rate reset retry backoff");
  private static final Set<String> DOCUMENTING =
      Words.set(
          "ApiResponse ApiResponses APIResponse APIResponses Operation ApiOperation Schema"
              + " Parameter ApiImplicitParam ApiImplicitParams");
  private static final Set<String> LISTING =
      Words.set("of asList newHashSet newArrayList singleton singletonList setOf listOf");
  private static final Set<String> ITERATING =
      Words.set("stream iterator forEach map flatMap filter");
  private static final Set<String> READING = Words.set("get first find read parse header");
  private static final Set<String> LOOKING_UP = Words.union(READING, "lookup extract resolve");
  private static final Set<String> SEARCHING =
      Words.union(
          READING, "starts ends index last contains equals matches region compile split substring");
  private static final Set<String> SETTING =
      Words.set("set add put with replace insert entry of append write");
  private static final Set<String> EMITTING = Words.set("append write print println printf");
  private static final Set<String> CHANGING = Words.set("remove compute merge");
  private static final Set<String> ON_TEXT =
      Words.set(
          "trim strip split matches equals is length substring to replace contains transform");

  private static final Set<String> TESTING =
      Words.set("is matches equals contains starts ends length size has chars");

  private HeaderWords() {}

  public static boolean isHeader(String text) {
    return HEADER.matcher(text).matches();
  }

  /** Any spelling of the two words. It runs on every word of the tree, so it allocates nothing. */
  public static boolean mentionsRetryAfter(String word) {
    for (int i = 0; i + 10 <= word.length(); i++) {
      if ((word.charAt(i + 4) | 0x20) == 'y'
          && word.regionMatches(true, i, "retry", 0, 5)
          && (word.regionMatches(true, i + 5, "after", 0, 5)
              || word.regionMatches(true, i + 6, "after", 0, 5))) {
        return true;
      }
    }
    return false;
  }

  /** {@code RETRY_AFTER}, {@code X_MS_RETRY_AFTER_MS}, {@code H_RETRY_AFTER}. */
  public static boolean isLibraryConstant(String name) {
    return LIBRARY_CONSTANT.matcher(name).matches();
  }

  /** A header that tells a client when to come back, such as {@code X-RateLimit-Reset}. */
  public static boolean namesAdvice(String header) {
    return Words.of(header).hasAny(ADVICE);
  }

  public static boolean documentsApi(String annotation) {
    return DOCUMENTING.contains(annotation);
  }

  /** {@code toLowerCase}, {@code getName}: the result is the receiver in another form. */
  public static boolean convertsName(String method) {
    return verb(method).equals("to") || method.matches("as[A-Z].*|intern|getBytes|getName|name");
  }

  /** {@code AsciiString.cached}, {@code HeaderName.of}; not {@code List.of}. */
  public static boolean wrapsName(String type, String method, int arguments) {
    return (arguments == 1 || type.equals("Key"))
        && method.matches("of|valueOf|cached|create.*|from.*|.*[a-z]Name|lower.*")
        && !type.matches(".*(List|Set|Stream|Arrays|Map)s?");
  }

  /** {@code Set.of}, whose arguments are all names; not {@code Map.of}. */
  public static boolean listsNames(String receiver, String method) {
    return LISTING.contains(method) && !receiver.matches(".*(Map|Headers?)");
  }

  /** A method that says which headers CORS lets through. */
  public static boolean exposesHeaders(String method) {
    return method.matches("(?i).*(expose|allow).*Headers?");
  }

  public static boolean goesThroughList(String method) {
    return ITERATING.contains(method) || LOOKING_UP.contains(verb(method));
  }

  public static boolean searchesText(String method) {
    return SEARCHING.contains(verb(method)) && !method.equals("getBytes");
  }

  public static boolean takesPattern(String method) {
    return method.equals("compile") || method.equals("matches");
  }

  /** {@code trim}, {@code isEmpty}: its receiver is a string. */
  public static boolean worksOnText(String method) {
    return ON_TEXT.contains(verb(method));
  }

  /** {@code isEmpty}, {@code matches}: it says something of a text, and gives no part of it. */
  public static boolean testsText(String method) {
    return TESTING.contains(verb(method));
  }

  /** {@code setHeader}, {@code header}: given a value, it passes that on in another message. */
  public static boolean setsHeader(String method) {
    return Words.of(method).last().equals("header")
        && (setsOrGets(method) || SETTING.contains(verb(method)));
  }

  /** {@code retry-after-ms}, whose value is no Retry-After. */
  public static boolean countsMillis(String header) {
    return header.matches("(?i).*after[-_]ms.*");
  }

  /**
   * {@code headerValue}, {@code findHeader}: it gives the text of the header that it is asked for.
   */
  public static boolean looksUpHeader(String method) {
    Words words = Words.of(method);
    return words.has("header") && LOOKING_UP.contains(words.first()) && !words.has("parse");
  }

  /** {@code containsKey}, {@code hasHeader}. */
  public static boolean asksForKey(String method) {
    return verb(method).equals("contains") || verb(method).equals("has");
  }

  public static boolean asksForPresence(String method) {
    return method.equals("isPresent") || method.equals("isEmpty");
  }

  /** {@code setHeader}, {@code put}, {@code Map.of}; not {@code List.of}. */
  public static boolean setsValue(String receiver, String method) {
    return SETTING.contains(verb(method)) && !receiver.matches(".*(List|Set|Stream)");
  }

  public static boolean emitsText(String method) {
    return EMITTING.contains(verb(method));
  }

  /** {@code remove}, {@code computeIfAbsent}: it changes a map and also gives a value of it. */
  public static boolean changesAndReads(String method) {
    return CHANGING.contains(verb(method));
  }

  /** A setter on a builder, and a getter on a response. */
  public static boolean setsOrGets(String method) {
    return method.equals("header") || method.equals("headers");
  }

  public static boolean returnsBuilder(String method) {
    return setsOrGets(method) || method.equals("status");
  }

  public static boolean namesBuilder(String name) {
    return Words.of(name).has("builder");
  }

  /** A method that ignores what its lambda gives. */
  public static boolean takesConsumer(String method) {
    return method.matches("ifPresent|forEach|headers|.*Accept|doOn.*");
  }

  /** A method of Pekko HTTP and Akka HTTP that takes a header, or its class. */
  public static boolean takesTypedHeader(String method) {
    return method.equals("addHeader") || method.equals("getHeader");
  }

  private static String verb(String method) {
    return Words.of(method).first();
  }
}
