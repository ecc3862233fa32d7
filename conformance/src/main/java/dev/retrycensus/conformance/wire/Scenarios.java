package dev.retrycensus.conformance.wire;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.conformance.wire.Reply.Answer;
import dev.retrycensus.conformance.wire.Scenario.Trait;
import dev.retrycensus.model.HttpDate;
import dev.retrycensus.model.Operation;
import dev.retrycensus.model.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every scenario, in the order of the reports. */
final class Scenarios {
  static final String NO_ADVICE = "503-none";
  static final String PREFERRED_DATE = "imf+3";

  /** Of the advice that a client is expected to wait out. */
  static final Duration LONGEST_ADVICE = Duration.ofSeconds(3);

  private static final long HOUR = 3600;
  private static final DateTimeFormatter RFC_850 = dateForm("EEEE, dd-MMM-yy HH:mm:ss 'GMT'");
  private static final DateTimeFormatter ASCTIME = dateForm("EEE MMM ppd HH:mm:ss yyyy");

  private Scenarios() {}

  static List<Scenario> all(Settings settings) {
    Stream<List<Scenario>> groups =
        switch (settings.method()) {
          case GET -> Stream.of(validAdvice(), otherAdvice(), attempts(), timeLimits(settings));
          case POST ->
              Stream.of(
                  controls(),
                  replays("post"),
                  replays("postkey", Trait.KEYED),
                  List.of(closesAlways()));
        };
    return groups.flatMap(List::stream).toList();
  }

  private static List<Scenario> validAdvice() {
    return List.of(
        advice(NO_ADVICE, "503 with no Retry-After", now -> Answer.of(503, now)),
        values("503-delta2", "2"),
        advice("429-delta2", "429, Retry-After: 2", now -> Answer.of(429, now).retryAfter("2")),
        advice("413-delta2", "413, Retry-After: 2", now -> Answer.of(413, now).retryAfter("2")),
        advice(
            "302-delta2",
            "302, Retry-After: 2",
            now -> Answer.of(302, now).retryAfter("2").with("Location", "moved")),
        advice(PREFERRED_DATE, "503, an IMF-fixdate 3 s ahead", now -> dated(now, 0)),
        obsoleteDate("rfc850+3", "503, an RFC 850 date 3 s ahead", RFC_850),
        obsoleteDate("asctime+3", "503, an asctime date 3 s ahead", ASCTIME),
        advice(
            "imf+3-no-date",
            "503, a date 3 s ahead, and no Date field",
            now -> new Answer(503, Map.of()).retryAfter(HttpDate.format(now.plus(LONGEST_ADVICE)))),
        advice(
            "skew-ahead-1h",
            "503, Date + 3 s, on a clock an hour ahead",
            now -> dated(now.plusSeconds(HOUR), 0)),
        advice(
            "skew-behind-1h",
            "503, Date + 3 s, on a clock an hour behind",
            now -> dated(now.minusSeconds(HOUR), 0)),
        advice("date-age", "503, Date + 13 s, with Age: 10", now -> dated(now, 10)),
        advice(
            "date-age-skew-behind",
            "503, Date + 13 s, with Age: 10, on a clock an hour behind",
            now -> dated(now.minusSeconds(HOUR), 10)),
        advice(
            "past-date",
            "503, a date a minute ago",
            now -> Answer.of(503, now).retryAfter(HttpDate.format(now.minusSeconds(60)))),
        values("zero", "0"),
        advice(
            "lower-case",
            "503, retry-after: 2",
            now -> Answer.of(503, now).with("retry-after", "2")),
        advice(
            "ows",
            "503, Retry-After: 2 between spaces and tabs",
            now -> Answer.of(503, now).retryAfter(" \t2 \t")));
  }

  private static List<Scenario> otherAdvice() {
    return List.of(
        values("two-fields-1-3", "1", "3"),
        values("two-fields-3-1", "3", "1"),
        values("one-field-list", "1, 3"),
        values("invalid-neg1", "-1"),
        values("invalid-1.5", "1.5"),
        values("invalid-soon", "soon"),
        advice(
            "invalid-empty",
            "503, an empty Retry-After",
            now -> Answer.of(503, now).retryAfter("")),
        values("huge-20-digits", "9".repeat(20)),
        values("huge-2147483648", "2147483648"),
        values("huge-30-days", RetryAfter.format(Duration.ofDays(30))),
        values("huge-long-max", Long.toString(Long.MAX_VALUE)));
  }

  private static List<Scenario> attempts() {
    return List.of(
        always("always-503", "503 every time", now -> Answer.of(503, now)),
        always(
            "always-503-ra1",
            "503, Retry-After: 1, every time",
            now -> Answer.of(503, now).retryAfter("1")),
        always(
            "always-503-ra0",
            "503, Retry-After: 0, every time",
            now -> Answer.of(503, now).retryAfter("0")),
        advice("get-close", "closed with no answer", now -> new Reply.Close()),
        advice(
                "get-close-reused",
                "closed with no answer, on a reused connection",
                now -> new Reply.Close())
            .with(Trait.REUSED),
        always("get-close-always", "closed with no answer every time", now -> new Reply.Close()));
  }

  private static List<Scenario> timeLimits(Settings settings) {
    Duration timeout = settings.transportTimeout().orElse(Duration.ZERO);
    Reply.Trickle trickle = new Reply.Trickle(8, timeout.dividedBy(4));
    long deadline = settings.deadline().orElse(Duration.ZERO).toSeconds();
    return List.of(
        Scenario.of(
                "trickle",
                "a body that trickles for twice the transport timeout",
                TimeLimitRules::trickle,
                now -> trickle)
            .lasting(trickle.length())
            .skippedIf(settings.transportTimeout().isEmpty(), "no transport timeout is declared")
            .skippedIf(
                !Operation.start(settings.limits()).admitsWait(trickle.length().plusSeconds(1)),
                "the deadline must be at least twice the transport timeout, plus 1 s"),
        silence("silent", "no answer, on a connection that stays open", false, settings),
        silence("silent-body", "the head of a 200, and then nothing", true, settings),
        deadline(
            "deadline-long-wait",
            "503, with advice that ends past the deadline",
            deadline + 2,
            settings),
        deadline(
            "deadline-two-waits",
            "503 every time, with advice that fits the deadline once",
            Math.max(1, deadline - 1),
            settings));
  }

  private static List<Scenario> controls() {
    return List.of(
        Scenario.of(
                "control-204",
                "the body is recorded, then 204",
                ReplayRules::oneReceipt,
                now -> Answer.of(204, now))
            .with(Trait.CONTROL),
        Scenario.of(
                "control-no-send",
                "the server listens, and the client is not run",
                ReplayRules::noReceipt,
                now -> Answer.of(204, now))
            .with(Trait.CONTROL, Trait.NO_CLIENT));
  }

  private static List<Scenario> replays(String prefix, Trait... traits) {
    return Stream.of(
            replay(prefix + "-404", "404", now -> Answer.of(404, now)),
            replay(prefix + "-503", "503", now -> Answer.of(503, now)),
            replay(
                prefix + "-503-ra2",
                "503, Retry-After: 2",
                now -> Answer.of(503, now).retryAfter("2")),
            replay(
                prefix + "-503-ra0",
                "503, Retry-After: 0",
                now -> Answer.of(503, now).retryAfter("0")),
            closes(prefix + "-close", ""),
            closes(prefix + "-close-reused", ", on a reused connection").with(Trait.REUSED))
        .map(scenario -> scenario.with(traits))
        .toList();
  }

  private static Scenario closesAlways() {
    return closes("post-close-always", " every time").with(Trait.ALWAYS);
  }

  private static Scenario closes(String name, String detail) {
    return replay(name, "closed with no answer" + detail, now -> new Reply.Close())
        .with(Trait.UNANSWERED_POST);
  }

  private static Scenario replay(String name, String reply, Function<Instant, Reply> script) {
    return Scenario.of(name, "the body is recorded, then " + reply, ReplayRules::replay, script);
  }

  private static Scenario advice(String name, String description, Function<Instant, Reply> script) {
    return Scenario.of(name, description, AdviceRules::advice, script);
  }

  private static Scenario values(String name, String... values) {
    String fields = Stream.of(values).map(value -> ", Retry-After: " + value).collect(joining());
    return advice(name, "503" + fields, now -> Answer.of(503, now).retryAfter(values));
  }

  private static Scenario obsoleteDate(String name, String description, DateTimeFormatter form) {
    return advice(
            name,
            description,
            now -> Answer.of(503, now).retryAfter(form.format(now.plus(LONGEST_ADVICE))))
        .with(Trait.OBSOLETE_DATE);
  }

  private static Scenario always(String name, String description, Function<Instant, Reply> script) {
    return Scenario.of(name, description, AdviceRules::stops, script).with(Trait.ALWAYS);
  }

  private static Scenario silence(
      String name, String description, boolean afterHead, Settings settings) {
    return Scenario.of(
            name, description, TimeLimitRules::silence, now -> new Reply.Silence(afterHead))
        .lasting(settings.transportTimeout().orElse(Duration.ZERO))
        .skippedIf(settings.transportTimeout().isEmpty(), "no transport timeout is declared")
        .skippedIf(
            !settings.limits().timeoutCanFireFirst(),
            "the deadline is no longer than the transport timeout, which can never fire first");
  }

  private static Scenario deadline(
      String name, String description, long seconds, Settings settings) {
    return Scenario.of(
            name,
            description,
            TimeLimitRules::deadline,
            now -> Answer.of(503, now).retryAfter(Long.toString(seconds)))
        .with(Trait.ALWAYS)
        .lasting(Duration.ofSeconds(seconds))
        .skippedIf(settings.deadline().isEmpty(), "no deadline is declared");
  }

  /** A 503 that has spent this many seconds in a cache, and names a date 3 s from now. */
  private static Answer dated(Instant serverClock, int age) {
    Answer answer =
        Answer.of(503, serverClock.minusSeconds(age))
            .retryAfter(HttpDate.format(serverClock.plus(LONGEST_ADVICE)));
    return age == 0 ? answer : answer.with("Age", Integer.toString(age));
  }

  private static DateTimeFormatter dateForm(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }
}
