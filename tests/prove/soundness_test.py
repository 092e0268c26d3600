"""Holds the prover against exhaustive runs of random functions in 8- and 16-bit arithmetic.

Each function is written twice. One copy is the subject. The other keeps every value in 128 bits,
and says whether a value that does not fit its type is used. It shares no code with the prover.
"""

import json
import random
import unittest

from tool import ToolTest

FAMILIES = {"int8_t": ("ab", -128, 127, ["int8_t", "uint8_t", "int8_t", "int16_t"]),
            "int16_t": ("abc", -24, 24, ["int16_t", "uint16_t", "int16_t", "int8_t"])}

EXHAUSTIVE = """
#include <algorithm>
#include <cstdio>
#include <cstdlib>
using Wide = __int128;
bool failed;
template <class T> Wide use(Wide x) { failed |= x != static_cast<T>(x); return static_cast<T>(x); }
Wide over(Wide x, Wide y, bool rest) { failed |= y == 0; return y == 0 ? 0 : rest ? x %% y : x / y; }
%s
// Prints the least size of an input that fails, or 1000.
template <class Model, class Real> void run(Model model, Real real, int low, int high, int count) {
  int least = 1000;
  for (int a = low; a <= high; ++a) for (int b = low; b <= high; ++b)
    for (int c = count == 3 ? low : 0; c <= (count == 3 ? high : 0); ++c) {
      const int size = std::max({abs(a), abs(b), abs(c)});
      if (size >= least) continue;
      failed = false;
      const Wide right = model(a, b, c);
      if (failed || right != real(a, b, c)) least = size;
    }
  std::printf("%%d\\n", least);
}
int main() { %s }
"""


class Function:
    """Each method gives a piece of code as the subject has it, and as the model has it."""

    def __init__(self, name, family, rng):
        self.name, self.family, self.rng = name, family, rng
        self.inputs, self.low, self.high, self.types = FAMILIES[family]
        self.variables = {x: family for x in self.inputs}
        lines = [self.statement(f"v{i}") for i in range(rng.randint(1, 5))]
        last = list(self.variables)[-1]
        lines.append((f"return {last};", f"return use<{self.variables[last]}>({last});"))
        self.real, self.model = ("\n".join(part) for part in zip(*lines))

    def operand(self):
        if self.rng.random() < 0.25:
            return (f"({self.rng.choice([1, 2, 3, 5, 7, -3, 20, 50])})",) * 2
        return self.variable()

    def variable(self):
        """Each expression has one. The compiler would narrow a constant before the prover sees it."""
        name = self.rng.choice(list(self.variables) + list(self.variables)[-2:])
        return name, f"use<{self.variables[name]}>({name})"

    def condition(self):
        if self.rng.random() < 0.3:
            name = self.rng.choice(self.inputs)
            return (f"{name} == {self.rng.randint(-20, 20)}",) * 2
        sign = self.rng.choice(["<", "<=", ">", "==", "!="])
        return tuple(f"{x} {sign} {y}" for x, y in zip(self.variable(), self.operand()))

    def expression(self):
        (x, wx), (y, wy), (z, wz) = self.variable(), self.operand(), self.operand()
        k, sign, bits = self.rng.randint(1, 5), self.rng.choice("+-**"), self.rng.choice("&|^")
        divide = self.rng.choice("/%")
        divided = f"over({wx}, {wy}, {int(divide == '%')})"
        test, wide_test = self.condition()
        return self.rng.choice([
            (f"{x} {sign} {y}", f"use<int>({wx} {sign} {wy})"),
            (f"{x} * {y} - {z} * {k}", f"use<int>(use<int>({wx} * {wy}) - {wz} * {k})"),
            (f"({x} * {y}) >> {k}", f"use<int>({wx} * {wy}) >> {k}"),
            (f"unsigned({x}) * {y} * {z} + {k}", f"Wide({wx}) * {wy} * {wz} + {k}"),
            (f"unsigned({x}) << {k}", f"{wx} * {2**k}"),
            (f"{x} {divide} {k + 1} + {y}", f"{wx} {divide} {k + 1} + {wy}"),
            (f"{y} == 0 ? 1 : {x} {divide} {y}", f"{wy} == 0 ? 1 : {divided}"),
            (f"{x} {bits} {y}", f"{wx} {bits} {wy}"),
            (f"{test} ? {x} * {y} : {z}", f"{wide_test} ? use<int>({wx} * {wy}) : {wz}"),
            (f"{x} < 0 ? -{x} : {x} * {k}", f"{wx} < 0 ? -{wx} : {wx} * {k}")])

    def statement(self, name):
        kind = self.rng.choice(self.types)
        real, model = self.expression()
        pair = (f"{kind} {name} = {real};", f"Wide {name} = {model};")
        self.variables[name] = kind
        if self.rng.random() < 0.25:
            start = self.rng.choice([(f"for (int i = 0; i < {self.rng.randint(2, 3)}; ++i)",) * 2,
                                     tuple(f"if ({test})" for test in self.condition())])
            pair = tuple(f"{first} {head} {name} = {value};"
                         for first, head, value in zip(pair, start, self.expression()))
        return pair

    def as_real(self):
        return f"int {self.name}({', '.join(f'{self.family} {x}' for x in self.inputs)}) {{\n{self.real}\n}}\n"

    def as_model(self):
        return f"Wide model_{self.name}(Wide a, Wide b, Wide c) {{\n{self.model}\n}}\n"

    def checked(self):
        roles = ", ".join(f'integer("{x}", {self.low}, {self.high})' for x in self.inputs)
        return f's.check("{self.name}", {self.name}, {roles});\n'

    def exhausted(self):
        real = f"+[](int a, int b, int c) {{ return {self.name}({', '.join(self.inputs)}); }}"
        return f"run(model_{self.name}, {real}, {self.low}, {self.high}, {len(self.inputs)});\n"


class Soundness(ToolTest):
    def least_failures(self, functions):
        code = "#include <cstdint>\n" + "".join(f.as_real() + f.as_model() for f in functions)
        (self.folder / "all.cpp").write_text(EXHAUSTIVE % (code, "".join(f.exhausted() for f in functions)))
        done = self.run_program(["sh", "-c", "c++ -w -O1 all.cpp -o all && ./all"])
        self.assertEqual(done.returncode, 0, done.stderr)
        return [int(line) for line in done.stdout.split()]

    def proved(self, functions):
        (self.folder / "random.cpp").write_text(
            "#include <plumbline/sdk.hpp>\nusing plumbline::roles::integer;\n"
            + "".join(f.as_real() for f in functions)
            + f"PLUMBLINE_SUBJECT(s) {{\n{''.join(f.checked() for f in functions)}}}\n")
        done = self.run_program(["plumbline", "equiv", "random.cpp", "--prove", "--cases", "1", "--json", "-"],
                                CXXFLAGS="-O0 -w")
        self.assertEqual(done.returncode, 1, done.stderr)
        return {row["op"]: row for row in json.loads(done.stdout)["results"]}

    def check(self, count, seed):
        rng = random.Random(seed)
        functions = [Function(f"f{i}", list(FAMILIES)[i % 2], rng) for i in range(count)]
        rows = self.proved(functions)

        possible = proved = largest = 0
        for function, least in zip(functions, self.least_failures(functions)):
            row = rows[function.name]
            size, message = row["proved_range"], (function.as_real(), least, row["proof"])

            # The tool also tries its proofs on samples. That must not be what saves them.
            self.assertNotRegex(row.get("reason", ""), "fault of Plumbline|compiled subject", message)
            possible += least > 0
            if size is not None:
                self.assertLess(size, least, message)
                if row["proof"].get("tight"):
                    self.assertEqual(int(row["proof"]["witness_size"]), least, message)
                proved += 1
                largest += size == min(least - 1, function.high)

        print(f"Of {count} functions, {possible} have a range, {proved} are proved, and {largest} to their limit.")
        self.assertGreater(largest, 0.8 * possible)


class Few(Soundness):
    def test_no_proved_range_holds_a_failure(self):
        self.check(60, 1)


class Many(Soundness):
    def test_no_proved_range_holds_a_failure(self):
        self.check(400, 2)


if __name__ == "__main__":
    unittest.main()
