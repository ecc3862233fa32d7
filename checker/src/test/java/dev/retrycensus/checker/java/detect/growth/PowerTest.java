package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PowerTest {
  @TempDir Path root;

  @Test
  void anyPowerWithAVariableOperandIsASite() {
    new Sources(root)
        .members(
            """
            void all(int n, double t, BigInteger big) {
              use(Math.pow(2, n)); // site: pow
              use(StrictMath.pow(t, 3)); // site: pow
              use(java.lang.Math.pow(2, n)); // site: pow
              use(pow(2, n)); // site: pow
              use(LongMath.pow(2, n) + IntMath.checkedPow(2, n)); // site: pow, pow
              use(LongMath.saturatedPow(2, n)); // site: pow
              use(BigInteger.TWO.pow(n)); // site: pow
              use(big.pow(2)); // site: pow
              use(Math.scalb(100.0, n)); // site: pow
              use(Math::pow); // site: pow
              use(1 - Math.pow(1 - t, 3)); // site: pow
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aConstantPowerIsNone() {
    new Sources(root)
        .members(
            """
            final int bits = 10;
            static int NOT_FINAL = 3;
            int loose = 10;
            void all() {
              use(Math.pow(2, 10)); // aside: constant
              use(Math.pow(2, bits + 1)); // aside: constant
              use(Math.pow(2, Other.WIDTH)); // aside: constant
              use(BigInteger.TEN.pow(18)); // aside: constant
              use(Math.pow(2, loose)); // site: pow
              use(Math.pow(2, NOT_FINAL)); // site: pow
              use("Math.pow(2, n)"); /* Math.pow(2, n) */
            }
            void shadowed(int bits) {
              use(Math.pow(2, bits)); // site: pow
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aShiftByAVariableIsASiteUnderAnyNames() {
    new Sources(root)
        .members(
            """
            long a(long base, int n) {
              long d = base * (1L << n); // site: shift
              return d;
            }
            long b(long x, int k) {
              return x << Math.min(k, 6); // site: shift
            }
            long c(int n) {
              return 100L * ((1L << n) - 1); // site: shift
            }
            void d(long x, int k) {
              x <<= k; // site: shift
            }
            """)
        .assertAsMarked();
  }

  @Test
  void bitManipulationIsToldByItsStructure() {
    new Sources(root)
        .members(
            """
            void bits(int i, int b, long[] words) {
              flags |= 1 << i; // aside: bit-manipulation
              use((flags & (1L << i)) != 0); // aside: bit-manipulation
              use((b & 0xFF) << i); // aside: bit-manipulation
              use(b << (8 * i)); // aside: bit-manipulation
              use(~(1 << i)); // aside: bit-manipulation
              use(new byte[1 << i]); // aside: bit-manipulation
              int mask = (1 << i) - 1; // aside: bit-manipulation
              use(b & mask);
              use(1 << FLAG_BITS); // aside: constant
              use(b << 8);
            }
            int maskByNameAlone(int bit) {
              return 1 << bit; // site: shift
            }
            void maskedAndSlept(int attempt) throws Exception {
              Thread.sleep(100L << (attempt & 31)); // site: shift
            }
            """)
        .assertAsMarked();
  }

  @Test
  void expCountsOnlyOnTheWayToAWait() {
    new Sources(root)
        .members(
            """
            void a(int n) throws Exception {
              Thread.sleep((long) (100 * Math.exp(n))); // site: exp
            }
            double sigmoid(double x) {
              return 1 / (1 + Math.exp(-x)); // aside: no-wait
            }
            """)
        .assertAsMarked();
  }

  @Test
  void xorWrittenForAPower() {
    new Sources(root)
        .members(
            """
            long a(int n) {
              return 100 * (2 ^ n); // site: xor
            }
            void b(long base, int attempt) throws Exception {
              Thread.sleep(base * 2 ^ attempt); // site: xor
            }
            int hash(int h, int k) {
              return (h ^ k) * 31;
            }
            int flip(int k) {
              return (2 ^ k) & 7; // aside: bit-manipulation
            }
            """)
        .assertAsMarked();
  }

  @Test
  void oneConstructIsOneSiteAndTwoAreTwo() {
    new Sources(root)
        .members(
            """
            long delay;
            void a(int n, int attempt) throws Exception {
              delay = delay * (1L << n); // site: shift
              delay *= Math.pow(2, n); // site: pow
              Thread.sleep(attempt * (long) Math.pow(2, attempt)); // site: pow
              use(1L << n, 1L << n); // site: shift, shift
            }
            """)
        .assertAsMarked();
  }
}
