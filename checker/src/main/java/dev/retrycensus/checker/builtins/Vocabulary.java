package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.effects.OutsideCode.Role;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.HelperWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the name of a call with no source suggests, and in which unit a name counts. */
public final class Vocabulary implements OutsideCode {
  private static final int TRIAL_COUNT = 7;
  private static final int TRIAL_WAIT = 100;
  private static final int TRIAL_LIMIT = 60_000;
  private static final String IN_MEMORY =
      "String.*|Char.*|Integer|Long|Double|Boolean|Objects?|Arrays|Collections?|Optional.*|Atomic.*|Duration|Instant|TimeUnit|Iterator|Entry|(Array|Linked)?List|(Array)?Deque|Queue|(Linked)?(Hash|Tree|Enum)?(Set|Map)|Concurrent(Hash)?Map";
  private static final Set<String> FUNCTIONAL =
      Words.set(
          "run call accept apply applyAsInt applyAsLong applyAsDouble test get getAsInt getAsLong"
              + " getAsDouble getAsBoolean complete completeExceptionally");
  private static final Set<String> SLEEPS = Words.set("sleep wait await park");
  private static final Set<String> READS =
      Words.set("get contains to is index hash equals size length stream for first last peek find");

  @Override
  public Role roleOf(Instruction.Call call) {
    Callee callee = call.callee();
    String name = callee.name();
    int arity = call.arguments().size();
    if (callee.dispatch() != Callee.Dispatch.VIRTUAL) {
      return Role.QUIET;
    }
    if (waits(call)) {
      return Role.WAITS;
    }
    if (BoundWords.asserts(name) && arity > 0) {
      return Role.ASSERTS;
    }
    if (callsFunction(call)) {
      return Role.CALLS_BACK;
    }
    boolean isQuiet =
        reports(call)
            || Names.readsClock(name, callee.receiverName(), arity)
            || Names.draws(name)
            || JdkMethods.hasStatic(callee.owner(), name)
            || Spelling.matches(name, "currentThread|interrupt(ed)?|iterator|hasNext");
    if (isQuiet) {
      return Role.QUIET;
    }
    String type =
        call.receiver() == null ? callee.owner() : callee.type().map(Type::name).orElse("");
    return Spelling.matches(type, IN_MEMORY)
            || (type.isEmpty()
                && Spelling.matches(
                    name,
                    "size|isEmpty|length|equals.*|contains.*|(int|long|double)Value|startsWith|trim|append|hashCode"))
        ? Role.KEEPS
        : Role.WORKS;
  }

  @Override
  public boolean isNamedAsWait(Instruction.Call call) {
    return call.callee().dispatch() == Callee.Dispatch.VIRTUAL && waits(call);
  }

  @Override
  public boolean onlyReads(Instruction.Call call) {
    String name = call.callee().name();
    boolean isForEach =
        name.equals("iterator")
            && call.callee().receiverName().isEmpty()
            && call.callee().type().isEmpty();
    return isForEach
        || roleOf(call) == Role.QUIET
        || (returnsItsArgument(call) && call.callee().isDiscarded())
        || (onlyReads(name) && !name.startsWith("getAnd"));
  }

  @Override
  public boolean readsClock(Instruction.Call call) {
    return Names.readsClock(
        call.callee().name(), call.callee().receiverName(), call.arguments().size());
  }

  @Override
  public boolean endsProcess(Instruction.Call call) {
    return exits(call.callee());
  }

  static boolean exits(Callee callee) {
    return Spelling.matches(callee.name(), "exit|halt")
        && Spelling.matches(callee.receiverName(), "System|getRuntime|runtime");
  }

  @Override
  public boolean steps(Instruction.Call call) {
    String name = call.callee().name();
    return name.endsWith("crementAndGet") || name.startsWith("getAnd") || name.equals("addAndGet");
  }

  /** Whether it hands a function to another thread, or to a later time. */
  public static boolean startsTask(Instruction.Call call) {
    Callee callee = call.callee();
    return callee.targets().stream().noneMatch(Procedure::hasBody)
        && (BoundWords.startsTask(callee.name())
            || callee.name().equals("setTimer")
            || ReentryWords.runsTask(callee.receiverName(), callee.name()));
  }

  /**
   * Whether it runs the function that it is handed before it returns, as a map or an atomic does.
   */
  public static boolean runsAtOnce(Instruction.Call call) {
    return call.callee().targets().isEmpty()
        && Spelling.matches(
            call.callee().name(), ".*([uU]pdate|[aA]ccumulate).*|compute.*|merge|map|orElseGet");
  }

  /** {@code config.maxRetries()}: it gives the same in every round. */
  public static boolean givesSetting(Instruction.Call call) {
    String name = call.callee().name();
    return BoundWords.isSetting(name) && !runsOut(call) && !Words.of(name).first().equals("next");
  }

  /** Whether it starts an object of a library afresh, such as a backoff or a stopwatch. */
  public static boolean resets(String method) {
    return BoundWords.resets(method);
  }

  public static boolean draws(Instruction.Call call) {
    return Names.draws(call.callee().name());
  }

  /** Whether it only makes a message, or tells people something. */
  public static boolean reports(Instruction.Call call) {
    return Names.makesText(call.callee().name())
        || BoundWords.reports(call.callee().receiverName(), call.callee().name());
  }

  /** Whether it asks a collection for its items. */
  public static boolean walksItems(Instruction.Call call) {
    return Spelling.matches(
        call.callee().name(),
        "iterator|hasNext|next|stream|isEmpty|poll|peek|keySet|entrySet|values");
  }

  public static boolean speaksOfRetry(String name) {
    return Names.speaksOfRetry(name);
  }

  public static boolean namesSetting(String name) {
    return BoundWords.isSetting(name);
  }

  /** A total or a deadline that is made from the delay, and is not the delay. */
  public static boolean namesByProduct(String name) {
    return BoundWords.isByProduct(name);
  }

  public static boolean namesLimit(String code) {
    return BoundWords.carrierOfSetting(lastName(code)).isPresent();
  }

  public static boolean namesTime(String code) {
    return Names.timing(lastName(code)) != Timing.NONE;
  }

  private static String lastName(String code) {
    return code.substring(code.lastIndexOf('.') + 1).replace("()", "");
  }

  /**
   * A usual value for a setting that has none, to see if a limit is obeyed. No figure rests on it.
   */
  public static Optional<Object> trialValue(String name, String type) {
    int millis =
        BoundWords.isCeiling(name) || BoundWords.carrierOfSetting(name).isPresent()
            ? TRIAL_LIMIT
            : TRIAL_WAIT;
    if (type.equals("Duration")) {
      return Optional.of(Duration.ofMillis(millis));
    }
    int count = Names.countsAttempts(name) && !BoundWords.runsOut(name) ? 1 : TRIAL_COUNT;
    int amount = Names.isFactor(name) ? 2 : Names.timing(name) != Timing.NONE ? millis : count;
    return Optional.<Object>of(Arithmetic.convert(amount, type, lost -> {}))
        .filter(any -> TypeNames.isNumber(type) || (type.isEmpty() && BoundWords.isSetting(name)));
  }

  /** One whose result is used only tells of a wait, unless it sleeps or is given a time. */
  static boolean waits(Instruction.Call call) {
    Callee callee = call.callee();
    String name = callee.name();
    int arity = call.arguments().size();
    return Names.waits(name)
        && !BoundWords.onlyLooks(name, arity)
        && !name.equals("delayedExecutor")
        && (!name.equals("timer")
            || Spelling.matches(callee.owner(), "Observable|Flowable|Single|Completable|Maybe"))
        && (arity > 0 || !BoundWords.awaitsResult(name) || callee.owner().equals("Thread"))
        && (callee.isDiscarded()
            || arity > 1
            || SLEEPS.contains(Words.of(name).first())
            || !callee.owner().isEmpty());
  }

  /** Whether a call is unlikely to be the attempt, since it only looks at something or notes it. */
  public static boolean standsBeside(Instruction.Call call) {
    String name = call.callee().name();
    return !callsFunction(call)
        && (BoundWords.isChore(name)
            || BoundWords.onlyLooks(name, call.arguments().size())
            || BoundWords.runsOut(name)
            || asksPolicy(call)
            || LoopWords.namesBystander(call.callee().receiverName()));
  }

  /** {@code policy.allowRetry(n)}, {@code retryer.continueOrPropagate(e)}. */
  public static boolean asksPolicy(Instruction.Call call) {
    Callee callee = call.callee();
    return call.receiver() != null
        && BoundWords.asksPermission(callee.name())
        && (Names.speaksOfRetry(callee.name()) || Names.speaksOfRetry(callee.receiverName()));
  }

  /** Whether its name says that its answer changes as attempts or time pass. */
  public static boolean runsOut(Instruction.Call call) {
    return asksPolicy(call)
        || BoundWords.mayRunOut(call.callee().name(), call.arguments().isEmpty());
  }

  /** Whether it asks if somebody has stopped the work, which no failure leads to. */
  public static boolean asksAboutShutdown(Instruction.Call call) {
    return Stream.of(call.callee().name(), call.callee().receiverName())
        .anyMatch(
            name ->
                BoundWords.meansNotStopped(name, true) || BoundWords.meansNotStopped(name, false));
  }

  /** {@code isOpen()}, {@code isTransient(e)}: it says how something is, and counts nothing. */
  public static boolean onlyAsks(Instruction.Call call) {
    return Words.of(call.callee().name()).first().equals("is");
  }

  /** Whether a call that is handed a number may well wait for so long. */
  public static boolean mayBeGivenAWait(Invocation call) {
    return IntStream.range(0, call.arity())
        .anyMatch(
            i ->
                Names.timing(call.callee().argumentName(i)) == Timing.DELAY
                    || (call.argument(i).content() instanceof Number number
                        && call.arity() == 1
                        && !call.callee().owner().isEmpty()
                        && Units.isRoundMillis(number.doubleValue())));
  }

  /** Of a callback's methods, the one that is called when all went well. */
  public static boolean takesSuccess(Procedure callback) {
    return LoopWords.saysSuccess(callback.name());
  }

  /** An annotation that speaks to readers and checkers, and to no framework. */
  public static boolean onlyDocuments(Declaration.Annotation annotation) {
    return BoundWords.onlyDocuments(annotation.name());
  }

  /** For a parameter that no caller in the tree passes. */
  public static boolean namesCount(String name) {
    return Names.countsAttempts(name) || Names.counts(name);
  }

  /** For a parameter to which every caller passes a reading of the clock. */
  public static boolean namesClock(String name) {
    return Names.isClock(name) || name.startsWith("currentTime");
  }

  /** For a parameter that no caller in the tree passes. */
  public static boolean namesPresent(String name, String type) {
    return Words.of(name).first().equals("now")
        && (Names.unit(name) != null || type.equals("Instant"));
  }

  /** For a number that is handed to code outside the tree, where nothing else gives its unit. */
  public static @Nullable TimeUnit unitOf(String name) {
    return Names.unit(name);
  }

  /** {@code maxDelay} for {@code getMaxDelay}. */
  public static String property(String method) {
    return Names.property(method);
  }

  /** Whether the method leaves a collection as it is. */
  static boolean onlyReads(String method) {
    return READS.contains(Words.of(method).first());
  }

  private static boolean callsFunction(Instruction.Call call) {
    String name = call.callee().name();
    if (call.receiver() == null || !FUNCTIONAL.contains(name)) {
      return false;
    }
    return !name.equals("get")
        || (call.arguments().isEmpty()
            && call.callee().type().map(type -> type.name().endsWith("Supplier")).orElse(false));
  }

  /** A check such as {@code requireNonNull}. */
  public static boolean returnsItsArgument(Instruction.Call call) {
    return BoundWords.returnsItsArgument(call.callee().name());
  }

  public static boolean takesItem(Instruction.Call call) {
    return Spelling.matches(call.callee().name(), "(take|poll|remove|pop)(First|Last)?");
  }

  /** Whether it is named as a call that runs an operation under a policy. */
  public static boolean runsPolicy(Instruction.Call call) {
    String name = call.callee().name();
    return BoundWords.runsPolicy(name) || HelperWords.runsOn("retry", name);
  }

  /** {@code onError(Throwable)}: it is called when an attempt has failed. */
  public static boolean takesFailure(Procedure callback) {
    return ReentryWords.handlesFailure(callback.name())
        && callback.parameters().stream().anyMatch(given -> TypeNames.isException(given.type()));
  }

  /** {@code job.getRetryCount()}. */
  public static boolean givesCountOfAttempts(Instruction.Call call) {
    return call.arguments().isEmpty() && Names.countsAttempts(call.callee().name());
  }

  public static boolean namesAdvice(String word) {
    return HeaderWords.mentionsRetryAfter(word);
  }

  /** False for a failure that takes time to come, or that says another party has made progress. */
  public static boolean mayComeAtOnceAndLast(String exception) {
    return !Spelling.matches(
        exception,
        ".*(Time(d)?[oO]ut|Interrupt|Wakeup|Exists|NoNode|NotEmpty|Version|Conflict|Concurren|Optimistic|Duplicate|Stale).*");
  }

  /** Whether a call is likely to hold its thread until something arrives. */
  public static boolean mayBlock(Instruction.Call call) {
    return Spelling.matches(
        call.callee().name(),
        "take|poll|select|accept|acquire.*|receive.*|await.*|wait.*|read(Line)?");
  }

  /** Whether a framework runs it inside a transaction, by its annotation or that of its class. */
  public static boolean isTransactional(Procedure method) {
    return Stream.concat(method.annotations().stream(), method.owner().annotations().stream())
        .filter(
            one -> one.name().equals("Transactional") && !method.isPrivate() && !method.isStatic())
        .limit(1)
        .anyMatch(one -> !Spelling.matches(one.span().text(), ".*(SUPPORT|NEVER).*"));
  }

  /** Whether it logs at a level that says something went wrong. */
  public static boolean reportsFailure(Instruction.Call call) {
    return Spelling.matches(call.callee().name(), "warn(ing)?|error|severe|fatal");
  }
}
