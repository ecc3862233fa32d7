package dev.retrycensus.checker.witness;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.cite.CodeWitness;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeWitnessTest {
  @TempDir Path root;

  private String inBody(String body, String code) {
    return inClass("void m() { " + body + " }", new Witness("A.java#A.m", code, 0));
  }

  private String inClass(String members, Witness witness) {
    return new Tree(root).with("A.java", "class A { " + members + " }").verdict(witness);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          while (n<=max) {}                         => n <= max
          while (n /* so far */ <=¶ max) {}         => n <= max // the bound
          for (; a && (n <= max) && b; n++) {}      => n <= max
          for (;; n++) {}                           => n++
          do {} while (a && (b || c));              => b || c
          while (n <= max && more) {}               => n <= max && more
          return n <= max;                          => n <= max
          stream.takeWhile(n -> n <= max);          => n <= max
          d = d > CAP ? CAP : d;                    => d > CAP
          if (!policy.allows(n)) return;            => !policy.allows(n)
          while (more && policy.allows(n)) {}       => policy.allows(n)
          if (n > max) { throw new E("x"); }        => if (n > max) { throw new E("x"); }
          if (n > max) throw e;                     => throw e
          sleep(Math.min(d, CAP) + jitter);         => Math.min(d, CAP)
          d = slow ? Math.min(d, CAP) : 0;          => Math.min(d, CAP)
          if (Math.min(d, CAP) > 0) {}              => Math.min(d, CAP)
          b.attempts(3).build();                    => b.attempts(3)
          stop();                                   => stop()
          d >>= 1; e = d >> 2;                      => e = d >> 2
          Map<K, List<V>> m = f();                  => Map<K, List<V>> m = f();
          int a = 1, max = 3;                       => max = 3
          run(() -> { d = CAP; });                  => d = CAP
          use(new Limit(3));                        => new Limit(3)
          """)
  void wholeCodeHolds(String body, String code) {
    assertThat(inBody(body, code)).isEqualTo("holds");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          while (n <= max * 1000) {}          => n <= max         => n <= max * 1000
          while (n <= max || more) {}         => n <= max         => n <= max || more
          while (!(n <= max)) {}              => n <= max         => !(n <= max)
          while (!(a && n <= max)) {}         => n <= max         => !(a && n <= max)
          while (a && n <= max || b) {}       => n <= max         => a && n <= max || b
          while (c && (b || n <= max)) {}     => n <= max         => b || n <= max
          while (n <= max | more) {}          => n <= max         => n <= max | more
          while ((n <= max) == false) {}      => n <= max         => (n <= max) == false
          while (on ? n <= max : true) {}     => n <= max         => on ? n <= max : true
          while (!p.allows(n)) {}             => p.allows(n)      => !p.allows(n)
          while (p.allows(n) || more) {}      => p.allows(n)      => p.allows(n) || more
          while (p.allows(n) ^ flip) {}       => p.allows(n)      => p.allows(n) ^ flip
          while (p.allows(n) != true) {}      => p.allows(n)      => p.allows(n) != true
          return on ? p.allows(n) : true;     => p.allows(n)      => return on ? p.allows(n) : true;
          more |= n <= max;                   => n <= max         => more |= n <= max
          more |= p.allows(n);                => p.allows(n)      => more |= p.allows(n)
          d = CAP * 1000;                     => d = CAP          => d = CAP * 1000
          d = Math.min(d, CAP);               => min(d, CAP)      => Math.min(d, CAP)
          d = this.cap;                       => this.cap         => d = this.cap
          x = stop();                         => stop();          => x = stop();
          """)
  void aPartOfSomethingLargerFailsAndTheWholeIsOffered(String body, String code, String whole) {
    assertThat(inBody(body, code))
        .isEqualTo("the code is there only as a part of something larger; nearest: " + whole);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          while (n < max) { go(); }            => n <= max   => the code is not there; nearest: n < max
          while (true /* n <= max */) {}       => n <= max   => the code is there only in a comment
          log("n <= max");                     => n <= max   => the code is not there
          log("a b");                          => log("ab")  => the code is not there
          x = a - -b;                          => x = a--b   => the code is not there
          while (running) {}                   => running    => a comment, a lone name or a lone literal
          sleep(30);                           => 30         => a comment, a lone name or a lone literal
          go(); /* cap */                      => /* cap */  => a comment, a lone name or a lone literal
          enum E {} while (n < max) {}         => n < max    => the member cannot be parsed
          """)
  void otherCodeFails(String body, String code, String reason) {
    assertThat(inBody(body, code)).startsWith(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          static final long A = 1, MAX = 30_000L;   => A.MAX      => MAX = 30_000L     => holds
          static final long MAX = 60_000L;          => A.MAX      => MAX = 30_000L     => the code is not there; nearest: MAX = 60_000L
          @Retry(max = 3) void m() {}               => A.m        => @Retry(max = 3)   => holds
          @Retry(max = 3) class B {}                => A.B        => @Retry(max = 3)   => holds
          A() { cap = 3; }                          => A.A        => cap = 3           => holds
          static { cap = 3; }                       => A.<init>   => cap = 3           => holds
          enum B { SLOW(30) }                       => A.B.SLOW   => SLOW(30)          => holds
          class B { void m() { cap = 3; } }         => B.m        => cap = 3           => no such member; nearest: A.B.m
          void m() {} void renamed() { cap = 3; }   => A.n        => cap = 3           => no such member; nearest: A.renamed
          void m() {} void n() { cap = 3; }         => A.m        => cap = 3           => the code is not there, but is in A.n
          """)
  void theRefNamesTheMember(String members, String symbol, String code, String verdict) {
    assertThat(inClass(members, Witness.code("A.java#" + symbol, code))).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          0 => the code occurs 3 times; set "count": 3
          2 => holds, but the code occurs 3 times; set "count": 3
          3 => holds
          4 => the code occurs 3 times, and "count" says 4
          """)
  void occurrencesAreCountedAcrossOverloads(int count, String verdict) {
    String members = "void m() { if (a) cap(); else cap(); } void m(int n) { cap(); }";
    assertThat(inClass(members, new Witness("A.java#A.m", "cap()", count))).startsWith(verdict);
  }

  @Test
  void everyWitnessThatIsMadeFromANodeHolds() {
    Tree tree =
        new Tree(root)
            .with(
                "A.java",
                """
                class A {
                  int a = 1, b = f(2);
                  void m() { if (a > b && !done()) { a >>= 1; } else { a >>= 1; } }
                }
                """);
    Workspace workspace = tree.workspace(false);
    List<Member> members = workspace.java(workspace.tree().find("A.java").orElseThrow()).members();

    List<Witness> made =
        members.stream()
            .flatMap(member -> member.findAll(Node.class).stream())
            .flatMap(node -> CodeWitness.citing(node).stream())
            .toList();

    assertThat(made)
        .contains(new Witness("A.java#A.m", "a >>= 1", 2), Witness.code("A.java#A.b", "f(2)"))
        .doesNotContain(Witness.code("A.java#A.m", "done()"))
        .allSatisfy(witness -> assertThat(tree.verdict(witness)).isEqualTo("holds"));
  }
}
