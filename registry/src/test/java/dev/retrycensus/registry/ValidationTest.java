package dev.retrycensus.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reader's rules, each also held against the JSON Schema. */
class ValidationTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
          .getSchema(Registry.class.getResourceAsStream(Registry.SCHEMA_RESOURCE));

  private static final List<String> PARTS =
      List.of(
          "`lifetime`: `persisted`",
          "`accepts`: [`date`]",
          "BOUNDS",
          "`replay`: {`basis`: `readback`, WITNESSES}",
          "`reason`: `r`",
          "`ticket`: `T-1`",
          "`until`: `2031-01-31`",
          "WITNESSES");

  static boolean schemaAccepts(String json) {
    return SCHEMA.validate(json, InputFormat.JSON).isEmpty();
  }

  private static String registryWith(String entry) {
    return Samples.holding(entry)
        .replace("GROWTH", "`kind`: `retry-growth`, `lifetime`: `in-cycle`")
        .replace("RISK", "`kind`: `accepted-risk`, `reason`: `r`")
        .replace("BOUNDS", "`bounds`: [{`carrier`: `max-delay`, WITNESSES}]")
        .replace("WITNESSES", "`witnesses`: [{`ref`: `T.java#T.t`}]")
        .replace('`', '"');
  }

  private static List<String> problems(String registry) {
    return Samples.read(registry).entries().iterator().next().problems().stream()
        .map(Problem::message)
        .toList();
  }

  @Test
  void readerAndSchemaAgreeOnEveryCombinationOfKeys() {
    int valid = 0;
    for (Kind kind : Kind.values()) {
      for (int chosen = 0; chosen < 1 << PARTS.size(); chosen++) {
        StringBuilder entry = new StringBuilder("{`kind`: `" + kind.label() + "`");
        for (int part = 0; part < PARTS.size(); part++) {
          entry.append((chosen & (1 << part)) == 0 ? "" : ", " + PARTS.get(part));
        }
        String registry = registryWith(entry + "}");
        boolean accepted = problems(registry).isEmpty();
        assertThat(schemaAccepts(registry)).as(registry).isEqualTo(accepted);
        valid += accepted ? 1 : 0;
      }
    }
    // Growth 4, Retry-After 6, loop 4, not-a-retry 1, accepted risk 8, backlog 1.
    assertThat(valid).isEqualTo(24);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          `backlog`                                | an entry must be an object, in { }
          {}                                       | an entry needs `kind`
          {`Kind`: `backlog`}                      | unknown key `Kind` in an entry; did you mean `kind`?
          {`kind`: `Not_A_Retry`}                  | unknown value `Not_A_Retry` in `kind`; did you mean `not-a-retry`?
          {`kind`: `ok`}                           | unknown value `ok` in `kind`; expected one of retry-growth, retry-after,
          {`kind`: `backlog`, `note`: null}        | expected a string in `note`
          {`kind`: `backlog`, BOUNDS}              | kind backlog takes no `bounds`
          {GROWTH}                                 | kind retry-growth needs `bounds`
          {GROWTH, `bounds`: []}                   | kind retry-growth needs at least one item in `bounds`
          {GROWTH, `bonuds`: []}                   | unknown key `bonuds` in an entry; did you mean `bounds`?
          {GROWTH, `bounds`: {}}                   | `bounds` must be an array
          {GROWTH, `bounds`: [{`carrier`: `max-delay`}]}            | a bound needs `witnesses`
          {GROWTH, `bounds`: [{`carrier`: `maxDelay`, WITNESSES}]}  | unknown value `maxDelay` in `carrier`; did you mean `max-delay`?
          {GROWTH, `bounds`: [{`carrier`: `caller`, WITNESSES}]}    | carrier caller needs the lifetime caller-defined
          {`kind`: `not-a-retry`, `reason`: ` `, WITNESSES}         | `reason` is blank
          {RISK, `witnesses`: []}                  | kind accepted-risk needs at least one item in `witnesses`
          {RISK, WITNESSES, `until`: `31.1.2031`}  | `until` must be a date as YYYY-MM-DD
          {RISK, WITNESSES, `untill`: `2031-01-31`} | unknown key `untill` in an entry; did you mean `until`?
          {RISK, `witnesses`: [`T.java#T.t`]}      | a witness must be an object
          {RISK, `witnesses`: [{`ref`: `a`, `cdoe`: `b`}]}              | unknown key `cdoe` in a witness; did you mean `code`?
          {RISK, `witnesses`: [{`ref`: `a`, `code`: ``}]}               | `code` is blank
          {RISK, `witnesses`: [{`ref`: `a`, `count`: 2}]}               | a witness with a `count` needs `code`
          {RISK, `witnesses`: [{`ref`: `a`, `code`: `b`, `count`: 0}]}  | `count` must be a whole number from 1
          """)
  void oneSlipInAnEntryIsOneProblem(String entry, String message) {
    String registry = registryWith(entry);
    assertThat(problems(registry)).singleElement().asString().startsWith(message.replace('`', '"'));
    assertThat(schemaAccepts(registry)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          []                                    | `scope` must be an object
          {`excludes`: []}                      | did you mean `exclude`?
          {`families`: []}                      | needs at least one item in `families`
          {`families`: [`retry-loops`]}         | did you mean `retry-loop`?
          {`families`: `growth`}                | `families` must be an array
          {`policies`: [`Tasks#retry()`]}       | a policy is named as Type.method
          {`exclude`: [`lib/**`]}               | an exclusion must be an object
          {`exclude`: [{`glob`: `lib/**`}]}     | an exclusion needs `reason`
          {`exclude`: [{`glob`: `lib\\\\**`, `reason`: `r`}]} | did you mean `lib/**`?
          {`exclude`: [{`glob`: `./lib/**`, `reason`: `r`}]}  | did you mean `lib/**`?
          """)
  void aBadScopeRefusesTheFile(String scope, String message) {
    String registry = ("{`version`: 1, `sites`: {},\n`scope`: " + scope + "}").replace('`', '"');
    assertThatThrownBy(() -> Samples.read(registry))
        .hasMessageStartingWith("r.json:2:")
        .hasMessageContaining(message.replace('`', '"'));
    assertThat(schemaAccepts(registry)).isFalse();
  }

  @Test
  void anEntryInMemoryIsHeldToTheSameRules() {
    assertThat(Samples.growth().problems()).isEmpty();
    assertThat(Samples.growth().toBuilder().lifetime(null).build().problems())
        .containsExactly("kind retry-growth needs \"lifetime\"");
  }
}
