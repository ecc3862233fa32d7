package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.DeclaredSettings;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.source.Configuration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where a setting that code gets by a key can come from. */
public interface SettingSources {
  /** One of several profiles or declarations, the same throughout a case. */
  <T> Search<T> pick(Object key, List<T> options, Function<T, String> name);

  /** What the user has given to a setting of this name. */
  Optional<Value> assumed(String name, String type);

  /** Whether code of the tree may have filled the map, or the object, that this lookup asks. */
  boolean mayHaveEntries(Invocation lookup);

  /** What an expression elsewhere in the tree comes to. */
  Value valueAt(Point code);

  /** Tells of a value in a config file that the answer rests on, even if that is then unknown. */
  default void consulted(Configuration.Entry entry) {}

  /** The same, for a value that code gives to a key. */
  default void consulted(DeclaredSettings.Given given) {}

  BoundTypes boundTypes();

  Configuration configuration();

  Program program();
}
