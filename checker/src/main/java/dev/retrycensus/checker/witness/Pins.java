package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.cite.NamedConstants;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Witness;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Witnesses that hold a constant or a setting to its value: {@code MAX_DELAY_MS = 30_000}. */
public final class Pins {
  private final Workspace workspace;
  private final WitnessResolver witnesses;

  public Pins(Workspace workspace, WitnessResolver witnesses) {
    this.workspace = workspace;
    this.witnesses = witnesses;
  }

  /** The pin with its new value, if that is all that keeps the witness from resolving. */
  public Optional<Witness> revalued(Witness witness) {
    return current(witness).filter(now -> !witnesses.holds(witness) && witnesses.holds(now));
  }

  /** The pin as it would read today, if the witness is a pin and its constant is still there. */
  public Optional<Witness> current(Witness witness) {
    Ref ref = Ref.parse(witness.ref());
    String code = witness.code();
    SourceFile file = workspace.tree().find(ref.path()).orElse(null);
    if (file == null || code == null || code.indexOf('=') < 0) {
      return Optional.empty();
    }
    if (file.language().isConfig()) {
      String key = code.substring(0, code.indexOf('=')).strip();
      return Settings.read(file.path(), file.read()).settings().stream()
          .filter(setting -> setting.key().equals(key))
          .reduce((earlier, later) -> later)
          .map(setting -> Witness.code(witness.ref(), key + "=" + setting.value()));
    }
    List<String> target = Code.tokens(code.substring(0, code.indexOf('=')));
    if (ref.symbol() == null || target.isEmpty()) {
      return Optional.empty();
    }
    String name = target.get(target.size() - 1);
    return NamedConstants.declarationOf(name, witness.ref(), workspace.java(file));
  }

  /** The pins of the constants that the witness's code names, and of those that they name. */
  public List<Witness> namedBy(Witness witness) {
    return NamedConstants.namedBy(witness, workspace).stream().filter(witnesses::holds).toList();
  }

  /** Says which bound, if any, has only pins, and so would outlast the code that applies it. */
  public Optional<String> loneIn(Entry entry, Site site) {
    return entry.bounds().stream()
        .filter(bound -> bound.witnesses().stream().allMatch(witness -> isLoose(witness, site)))
        .findFirst()
        .map(
            bound ->
                "the "
                    + bound.carrier().label()
                    + " bound cites only the value of a limit; also cite the code that applies it");
  }

  /** A policy reads its settings itself, and a site's id holds the names in its own code. */
  private boolean isLoose(Witness witness, Site site) {
    Ref ref = Ref.parse(witness.ref());
    String code = witness.code();
    String symbol = ref.symbol();
    if (code == null || ref.equals(Ref.to(site.id()))) {
      return false;
    }
    if (symbol == null) {
      return Language.of(ref.path()).isConfig() && site.family() != Family.POLICY;
    }
    String name = symbol.substring(symbol.lastIndexOf('.') + 1);
    return Collections.indexOfSubList(Code.tokens(code), List.of(name, "=")) >= 0
        && !Code.tokens(site.expression()).contains(name)
        && current(witness).isPresent();
  }
}
