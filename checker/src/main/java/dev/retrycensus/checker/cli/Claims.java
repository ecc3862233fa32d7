package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Reads those options of {@code classify} whose order matters: a witness belongs to the bound or
 * the replay before it, and code to the witness before it.
 */
final class Claims {
  private final Classifier classifier;
  private final Site site;
  private final List<Witness> ofEntry = new ArrayList<>();
  private final List<OpenBound> bounds = new ArrayList<>();
  private final List<Witness> ofReplay = new ArrayList<>();
  private Replay.@Nullable Basis basis;
  private List<Witness> open = ofEntry;
  private @Nullable OpenBound openBound;
  private boolean witnessIsOpen;

  private static final class OpenBound {
    private final Carrier carrier;
    private final List<Witness> witnesses;
    private @Nullable String when;

    OpenBound(Bound start) {
      carrier = start.carrier();
      witnesses = new ArrayList<>(start.witnesses());
      when = start.when();
    }
  }

  private Claims(Classifier classifier, Site site) {
    this.classifier = classifier;
    this.site = site;
  }

  /** Replaces each part of the entry that the options speak of. */
  static void apply(List<ArgSpec> inOrder, Classifier classifier, Site site, Entry.Builder entry) {
    Claims claims = new Claims(classifier, site);
    Map<String, Iterator<?>> values = new HashMap<>();
    for (ArgSpec argument : inOrder) {
      if (argument instanceof OptionSpec option && option.getValue() instanceof List<?> all) {
        String name = option.longestName();
        claims.take(name, values.computeIfAbsent(name, first -> all.iterator()));
      }
    }
    claims.fill(entry);
  }

  private void take(String option, Iterator<?> values) {
    switch (option) {
      case "--candidate" -> start(candidate((Integer) values.next()));
      case "--bound" -> start(Bound.of((Carrier) values.next()));
      case "--when" -> when((String) values.next());
      case "--replay" -> replay((Replay.Basis) values.next());
      case "--witness" -> witness((String) values.next());
      case "--code" -> code((String) values.next());
      case "--count" -> count((Integer) values.next());
      default -> {}
    }
  }

  private Bound candidate(int number) {
    return classifier.candidate(site, number);
  }

  private void start(Bound bound) {
    openBound = new OpenBound(bound);
    bounds.add(openBound);
    open = openBound.witnesses;
    witnessIsOpen = false;
  }

  private void when(String condition) {
    if (openBound == null) {
      throw new NoVerdictException("--when follows the --bound or --candidate that it limits");
    }
    openBound.when = condition.isEmpty() ? null : condition;
  }

  private void replay(Replay.Basis given) {
    if (basis != null) {
      throw new NoVerdictException("an entry has one --replay");
    }
    basis = given;
    open = ofReplay;
    openBound = null;
    witnessIsOpen = false;
  }

  private void witness(String ref) {
    open.add(Witness.test(ref));
    witnessIsOpen = true;
  }

  private void code(String code) {
    if (!witnessIsOpen || last().code() != null) {
      witness(Classifier.OWN_CODE.ref());
    }
    boolean here = last().equals(Classifier.OWN_CODE);
    replaceLast(Witness.code(here ? Ref.to(site.id()).toString() : last().ref(), code));
  }

  private void count(int count) {
    if (!witnessIsOpen || last().code() == null || count < 1) {
      throw new NoVerdictException("--count is a number from 1, and follows a --code");
    }
    replaceLast(new Witness(last().ref(), last().code(), count));
  }

  private Witness last() {
    return open.get(open.size() - 1);
  }

  private void replaceLast(Witness witness) {
    open.set(open.size() - 1, witness);
  }

  private void fill(Entry.Builder entry) {
    if (!ofEntry.isEmpty()) {
      entry.witnesses(ofEntry);
    }
    if (!bounds.isEmpty()) {
      entry.bounds(bounds.stream().map(b -> new Bound(b.carrier, b.when, b.witnesses)).toList());
    }
    if (basis != null) {
      entry.replay(new Replay(basis, ofReplay));
    }
  }
}
