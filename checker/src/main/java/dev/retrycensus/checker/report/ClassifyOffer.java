package dev.retrycensus.checker.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.discovery.match.Form;
import dev.retrycensus.checker.explain.CandidateBound;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Internal: the {@code classify} commands that an explanation ends with, for a person to check. */
public final class ClassifyOffer {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./:,+-]+");

  private ClassifyOffer() {}

  /**
   * One command.
   *
   * @param condition when it is the right one
   * @param command for a POSIX shell; words in capitals are the reviewer's to fill in
   */
  public record Offer(String condition, String command) {}

  /** The likeliest comes last. {@code treeArguments} are {@code --root} and the like, unquoted. */
  public static List<Offer> of(Explanation explanation, List<String> treeArguments) {
    Site site = explanation.site();
    List<String> own = new ArrayList<>(List.of("--reason", ""));
    explanation
        .ownCode()
        .ifPresentOrElse(
            witness -> cite(witness, own), () -> own.addAll(List.of("--witness", "REF")));
    Offer none =
        offer("If it is no retry, give the reason", site, treeArguments, Kind.NOT_A_RETRY, own);
    Kind kind = Kind.forRetryIn(site.family());
    Offer likely;
    if (site.form().equals(Form.WRITE.label())) {
      likely =
          offer("If it writes the header", site, treeArguments, kind, own.subList(2, own.size()));
    } else if (explanation.candidates().isEmpty()) {
      Offer risk =
          offer(
              "If it retries and has no bound, give the reason",
              site,
              treeArguments,
              Kind.ACCEPTED_RISK,
              own);
      likely =
          offer(
              "If you find its bound, fill in the capitals",
              site,
              treeArguments,
              kind,
              bounded(explanation));
      return site.likelyRetry() ? List.of(none, risk, likely) : List.of(likely, risk, none);
    } else {
      List<String> flags = bounded(explanation);
      boolean blanks = flags.stream().anyMatch(flag -> flag.matches("[A-Z]+"));
      String condition = "If you have checked these candidates and the lifetime";
      likely =
          offer(
              condition + (blanks ? ", fill in the capitals" : ""),
              site,
              treeArguments,
              kind,
              flags);
    }
    return site.likelyRetry() ? List.of(none, likely) : List.of(likely, none);
  }

  private static List<String> bounded(Explanation explanation) {
    List<String> flags = new ArrayList<>();
    flags.addAll(
        List.of("--lifetime", explanation.lifetime().map(Lifetime::label).orElse("LIFETIME")));
    Set<Carrier> offered = EnumSet.noneOf(Carrier.class);
    for (CandidateBound candidate : explanation.candidates()) {
      if (!candidate.byNameAlone() && offered.add(candidate.carrier())) {
        flags.addAll(List.of("--candidate", Integer.toString(candidate.number())));
      }
    }
    if (explanation.candidates().isEmpty()) {
      flags.addAll(List.of("--bound", "CARRIER", "--witness", "REF", "--code", "CODE"));
    } else if (offered.isEmpty()) {
      flags.addAll(List.of("--candidate", "N"));
    }
    switch (explanation.site().family()) {
      case RETRY_AFTER -> flags.addAll(List.of("--accepts", "FORMATS"));
      case RETRY_LOOP ->
          flags.addAll(List.of("--replay", "BASIS", "--witness", "REF", "--code", "CODE"));
      case GROWTH, POLICY -> {}
    }
    return flags;
  }

  private static void cite(Witness witness, List<String> flags) {
    flags.addAll(List.of("--witness", witness.ref()));
    if (witness.code() != null) {
      flags.addAll(List.of("--code", witness.code()));
    }
    if (witness.count() > 1) {
      flags.addAll(List.of("--count", Integer.toString(witness.count())));
    }
  }

  private static Offer offer(
      String condition, Site site, List<String> tree, Kind kind, List<String> flags) {
    String id = site.id().toString();
    // An id that begins with a dash would pass for an option; any unique part of it serves.
    List<String> words =
        new ArrayList<>(List.of("retry-census", "classify", id.replaceFirst("^-+", "")));
    words.addAll(tree);
    words.addAll(List.of("--kind", kind.label()));
    words.addAll(flags);
    return new Offer(
        condition, words.stream().map(ClassifyOffer::quoted).collect(Collectors.joining(" ")));
  }

  /** One word to the shell, whatever is in it, and nothing that could steer a terminal. */
  private static String quoted(String word) {
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    if (Text.printable(word).equals(word)) {
      return "'" + word.replace("'", "'\\''") + "'";
    }
    StringBuilder escaped = new StringBuilder("$'");
    for (byte b : word.getBytes(UTF_8)) {
      boolean safe = b >= ' ' && b < 127 && b != '\'' && b != '\\';
      escaped.append(safe ? String.valueOf((char) b) : "\\%03o".formatted(b & 0xff));
    }
    return escaped.append('\'').toString();
  }
}
