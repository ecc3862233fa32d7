package dev.retrycensus.checker.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.discovery.Sources;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources as people and tools really save them give the same census as clean ones. */
class OrdinaryInputTest {
  private static final String CLEAN =
      """
      class Café {
        // Größe: “doubles”
        long délai(int n) {
          return note("naïve", 100L << n);
        }
      }
      """;

  @TempDir Path root;

  private List<Site> sitesOf(byte[] content) {
    return new Sources(root).bytes("Job.java", content).census().sites();
  }

  private void assertAsClean(byte[] content) {
    assertThat(sitesOf(content)).hasSize(1).isEqualTo(sitesOf(CLEAN.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMark(String charset) {
    assertAsClean(("\uFEFF" + CLEAN).getBytes(Charset.forName(charset)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "windows-1252", "UTF-16LE"})
  void otherEncodings(String charset) {
    assertAsClean(CLEAN.getBytes(Charset.forName(charset)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void otherLineEnds(String lineEnd) {
    assertAsClean(CLEAN.replace("\n", lineEnd).getBytes(UTF_8));
  }

  @Test
  void unicodeEscapesEvenInOperators() {
    assertAsClean(CLEAN.replace("é", "\\u00e9").replace("<<", "\\u003c\\uu003c").getBytes(UTF_8));
  }

  @Test
  void anEscapedLineEndEndsAComment() {
    Sources sources = new Sources(root).members("// \\u000a long hidden = 1L << n();\n");

    assertThat(sources.census().sites()).extracting(Site::symbol).containsExactly("Job.hidden");
  }

  @Test
  void theSyntaxOfJava8To25() {
    new Sources(root)
        .file("module-info.java", "open module shop { requires transitive java.sql; }")
        .file("package-info.java", "@Deprecated package shop;")
        .file(
            "Compact.java",
            """
            import module java.base;
            int n = 3;
            void main() {
              IO.println(1L << n); // site: shift
            }
            """)
        .file(
            "Modern.java",
            """
            sealed interface Modern permits Modern.A {
              record A(int n) implements Modern {
                A { use(1L << n); } // site: shift
              }
              non-sealed class B extends Base {
                B(int n) {
                  long early = 1L << n; // site: shift
                  super(early);
                }
              }
              static long of(Object o) {
                var text = \"""
                    { "unbalanced": \\\""" 1L << n
                    \""";
                list.forEach(_ -> use('{', '\\''));
                return switch (o) {
                  case A(int n) when n > 0 -> 1L << n; // site: shift
                  case A(_) -> 0;
                  case null, default -> {
                    yield o instanceof Integer k ? 2L << k : 0; // site: shift
                  }
                };
              }
            }
            """)
        .file(
            "Old.java",
            """
            class Old {
              int record, sealed[], permits, module, var;
              long record(int when) { return 1L << when; } // site: shift
              <T extends List<List<T>>> long generic(int n)[] { use(1L << n); }; // site: shift
              @interface Mark { int[] value() default {1, 2}; }
            }
            """)
        .assertAsMarked();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void odd(int n) {\n    enum Local { A }\n    use(1L << n);\n  }",
        "void odd(int n) {\n    if (o instanceof int i) use(1L << n);\n  }",
        "void odd(int n) {\n    use(${base} << n);\n  }",
        "void odd(int n) {\n    if (ready {\n      use(1L << n);\n  }",
        "void odd(int n) {\n    use(1L << n);\n    log(\"unfinished\n  }",
        "void odd(int n) {\n    use(1L << n);\n    }\n  }",
        "void odd(int n) {\n    use(1L << n);"
      })
  void whatCannotBeParsedCostsOnlyItsMember(String odd) {
    String source =
        """
        class Job {
          long before(int n) {
            return 2L << n;
          }
          %s
          long after(int n) {
            return 3L << n;
          }
        }
        """;
    Sources sources = new Sources(root);
    List<String> neighbours = sources.file("Job.java", source.formatted("")).ids();

    List<String> ids = sources.file("Job.java", source.formatted(odd)).ids();

    assertThat(ids).hasSize(3).containsAll(neighbours);
    assertThat(ids.get(1)).startsWith("Job.java#Job.odd:");
  }

  @Test
  void whatCannotBeParsedMayWaitForItsNeighboursValues() {
    new Sources(root)
        .members(
            """
            long v = 1;
            void grow() { v = v * 2; } // site: self-multiply
            long of(int i) { return i * 50L; } // site: linear
            void odd() { enum Local { A } Thread.sleep(v); Thread.sleep(of(3)); }
            """)
        .assertAsMarked();
  }

  @Test
  void aMavenPlaceholderOrAWindowsPathSpoilsNoConfigFile() {
    String key = "resilience4j.retry.instances.a.enableExponentialBackoff";
    new Sources(root)
        .members("")
        .file("a.yml", "version: @project.version@\n" + key + ": true # site: config")
        .file("a.properties", "dir=C:\\users\\me\n" + key + "=true # site: config")
        .assertAsMarked();
  }

  @Test
  void aTemplateNamedJavaHidesNothing() {
    Sources sources =
        new Sources(root)
            .file(
                "Template.java",
                """
                #set($symbol = '#')
                package ${package};
                public class ${name} {
                  <#if retries>
                  long pause(int n) { return 1L << n; }
                  </#if>
                }
                """);

    assertThat(sources.ids()).hasSize(1);
  }

  @Test
  void letterCaseInAnExtensionOrABoolean() {
    String key = "resilience4j.retry.instances.a.enableExponentialBackoff: ";
    Sources sources =
        new Sources(root)
            .file("Job.JAVA", CLEAN)
            .file("a.yml", key + "true")
            .file("b.YML", key + "True");

    List<Site> sites = sources.census().sites();

    assertThat(sites).extracting(Site::path).containsExactly("Job.JAVA", "a.yml", "b.YML");
    assertThat(sites.get(2).id().hash()).isEqualTo(sites.get(1).id().hash());
  }

  @Test
  void aBrokenMemberWithNothingToFindIsNoSite() {
    assertThat(new Sources(root).members("void odd() { enum Local { A } }\n").ids()).isEmpty();
  }
}
