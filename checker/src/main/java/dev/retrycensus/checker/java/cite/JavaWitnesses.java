package dev.retrycensus.checker.java.cite;

import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.registry.Spelling;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the member that a witness names in one Java file, and hands it to the witness's form. */
public final class JavaWitnesses {
  private final JavaFile file;
  private final Map<String, List<Member>> bySymbol = new LinkedHashMap<>();

  public JavaWitnesses(JavaFile file) {
    this.file = file;
    for (Member member : file.members()) {
      for (String name : member.names()) {
        String type = member.type().symbol();
        String symbol = member.kind() == Member.Kind.HEADER ? type : type + "." + name;
        bySymbol.computeIfAbsent(symbol, overloads -> new ArrayList<>()).add(member);
      }
    }
  }

  List<Member> named(String symbol) {
    return bySymbol.getOrDefault(symbol, List.of());
  }

  public Resolution resolve(Witness witness) {
    String symbol = Ref.parse(witness.ref()).symbol();
    String code = witness.code();
    if (symbol == null) {
      return Unresolved.because(
          "a witness in a Java file names a member, as path#Type.member",
          code == null ? Optional.empty() : new CodeWitness(code).memberHoldingIt(file));
    }
    List<Member> overloads = bySymbol.get(symbol);
    if (overloads == null) {
      return Unresolved.because("no such member", nearest(symbol, witness));
    }
    return code == null
        ? TestWitness.resolve(overloads, bySymbol)
        : new CodeWitness(code).resolve(overloads, witness.count());
  }

  private Optional<String> nearest(String symbol, Witness witness) {
    String name = symbol.replaceFirst("\\(.*", "").replace('$', '.');
    for (String candidate : bySymbol.keySet()) {
      if (candidate.equals(name) || candidate.endsWith("." + name)) {
        return Optional.of(candidate);
      }
    }
    return Optional.ofNullable(witness.code())
        .flatMap(code -> new CodeWitness(code).memberHoldingIt(file))
        .or(() -> Spelling.nearest(name, bySymbol.keySet()));
  }
}
