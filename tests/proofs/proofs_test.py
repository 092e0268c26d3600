"""Proves the filters' bounds with the numbers that proof_constants finds in the code.

Each Gappa script proves one step of an induction over the expression, with all terms of higher
order. Underflow is ruled out by a proved guard, or is a term as large as the least normal number,
which covers flush-to-zero too. No script holds a constant of the code. Each proof must also fail
when one of those numbers is weakened. So it depends on that number, and its hypotheses do not
contradict each other.

These are argued, and not machine-checked:

- That a script is the code. The order of operations, the roundings that a term meets, the scaling
  to size 1, and the way that one script's result is the next one's hypothesis are all transcribed.
  Change a script when you change its arithmetic. Gappa itself is trusted.
- two_sum (Knuth), two_product (Dekker, or a fused multiply-add) and scaling by a power of two lose
  nothing. Rounding a sum of floats first to double is harmless.
- Rounding is monotonic. So |high| <= magnitude, equal ends of an interval decide all between them,
  and a magnitude made of larger operands serves smaller ones. A difference is a sum, and a fused
  step is a product with no rounding error.
- Overflow or input that is not finite makes a magnitude, a bound or an end infinite or NaN, which
  fails the test. Floats enter the SIMD filter with no range guard, and rely on this.
- A polynomial's error is zero or at least 2^-900, so underflow in its bound cannot hide it. A
  quotient below 2^-900 is zero as a float, and so is its root.
- Filters with no range guard add exact::least_difference to each difference's magnitude. The proofs
  for the semi-static filter's products then apply, also where a difference is flushed to zero.
- If all inputs are multiples of q and a magnitude is below 2^52 q^degree, the same holds for each
  operand that is not multiplied by zero, so no step rounds.
- An absolute value keeps its operand's bound.
- The tests for a ray's miss, and the rounding test of a box in float, count their roundings in their
  comments.
- The kernels' logic: formulas, shortcuts along axes and clamping. The audit and the fuzzer compare
  it with the oracle, as they do the big stage.

The constants of bounds.hpp, the accuracy of the directions that the stages hand to those operations,
and the SIMD filter of skinning are derived in their comments and measured, but not proved.
"""

import collections
import fractions
import json
import math
import os
import pathlib
import re
import subprocess
import unittest

import gappa

ROOT = pathlib.Path(__file__).resolve().parents[2]
Rule = collections.namedtuple("Rule", "degree roundings residue")

# Every polynomial that a guard lets through is a multiple of this power of two.
QUANTUM = -900


def read_constants():
    def parsed(value):
        if isinstance(value, list):
            return Rule(*value)
        return float.fromhex(value) if isinstance(value, str) else value

    program = pathlib.Path(os.environ["PLUMBLINE_BIN"]) / "proof_constants"
    found = {}
    for line in subprocess.check_output([program], text=True).splitlines():
        name, *values = json.loads(line)
        found.setdefault(name, []).append([parsed(value) for value in values])
    return found


CODE = read_constants()
(ROUNDOFF, MOST_ROUNDINGS, MOST_STEPS), = CODE["limits"]
(WORST_CONDITION, ROOT_ERROR, LEAST_ROOT, EXACT_MULTIPLES, UNDERFLOW_FLOOR), = CODE["simd"]
(MOST_SIMD_ROUNDINGS, MOST_RESIDUE, FLOAT_DEGREE), = CODE["simd_limits"]
REACH = {degree: reach for _, degree, reach in CODE["reach"]}


def times(factor):
    return lambda value: value * factor


def to(other):
    return lambda value: other


def one_less(value):
    return value - 1


def fields(prefix, rule):
    return {f"{prefix}roundings": rule.roundings, f"{prefix}residue": rule.residue}


def rule_values(spare_roundings, spare_residue, most_roundings):
    return {"spare_roundings": spare_roundings, "spare_residue": spare_residue,
            "most_roundings": most_roundings, "most_residue": MOST_RESIDUE}


def by_divisor(quotients):
    """The last is weakened, and a divisor that is never rounded would bear any condition."""
    return sorted(quotients, key=lambda row: row[2].roundings)


def named(names, rows):
    return [dict(zip(names.split(), row, strict=True)) for row in rows]


class Proof(unittest.TestCase):
    def prove(self, name, instances, **weakenings):
        """Each weakening changes one value of the last instance."""
        distinct = list({json.dumps(values): values for values in instances}.values())
        self.assertTrue(distinct and weakenings)
        for values in distinct:
            with self.subTest(name, **values):
                self.assertEqual(gappa.complaint(gappa.script(name, values)), "")

        last = distinct[-1]
        for key, weaken in weakenings.items():
            with self.subTest(name, weakened=key):
                found = gappa.complaint(gappa.script(name, {**last, key: weaken(last[key])}))
                self.assertTrue(found.startswith(gappa.UNPROVED), found or "It is still proved.")
        for text in gappa.with_false_hints(gappa.script(name, last)):
            self.assertIn("are not trivially equal", gappa.complaint(text))

    def prove_range(self, guards, **weakenings):
        self.prove("range", [
            {"format": {24: "ieee_32", 53: "ieee_64"}[digits], "term": " * ".join("x" * degree),
             "least": least, "greatest": greatest, "quantum": quantum, "ceiling": f"1b{ceiling}",
             "most_roundings": MOST_ROUNDINGS}
            for digits, degree, least, greatest, quantum, ceiling in guards], **weakenings)

    def prove_sum(self, spare_roundings, spare_residue, most_roundings):
        self.prove("simd_input_sum", [{"roundings": 1 + spare_roundings}], roundings=times(0.99))
        self.prove("simd_sum", [rule_values(spare_roundings, spare_residue, most_roundings)],
                   spare_roundings=one_less, spare_residue=one_less)

    def prove_product(self, spare_roundings, spare_residue, most_roundings):
        self.prove("simd_product", [rule_values(spare_roundings, spare_residue, most_roundings)],
                   spare_roundings=one_less, spare_residue=one_less, most_roundings=times(2**10))

    def prove_sign(self, bounds):
        """The script scales with the roundings, so the least bound for each rounding decides."""
        roundings, bound = min(bounds, key=lambda row: fractions.Fraction(row[1]) / row[0])
        self.prove("sign", [{"roundings": roundings, "bound": bound}], bound=times(1 - 2**-30))


class Model(Proof):
    def test_rounding(self):
        self.prove("rounding", [{"roundoff": gappa.U}, {"roundoff": ROUNDOFF}], roundoff=times(0.5))

    def test_extent(self):
        self.prove_range([(*guard, QUANTUM, -QUANTUM) for guard in sorted(CODE["extent"])],
                         least=times(0.25), greatest=times(2))

    def test_every_script_is_used(self):
        used = re.findall(r'prove\(\s*"(\w+)"', pathlib.Path(__file__).read_text())
        self.assertEqual(set(used), {path.stem for path in gappa.FOLDER.iterdir()})

    def test_every_simd_source_is_read(self):
        program = (ROOT / "tests/proofs/constants.cpp").read_text()
        math_folder = ROOT / "src/math"
        # The batch calls run the single calls' kernels, and skinning has rules of its own.
        sources = [path.relative_to(math_folder) for path in math_folder.rglob("*.cpp")
                   if path.parent.name not in ("batch", "skinning") and '"math/simd/' in path.read_text()]
        self.assertTrue(sources)
        for name in sources:
            self.assertIn(f'#include "math/{name}"', program)


class Simd(Proof):
    def test_range(self):
        floats = (24, FLOAT_DEGREE, 2.0**-149, 2.0**128, QUANTUM, 128 * FLOAT_DEGREE)
        doubles = [(53, degree, 2.0**-reach, 2.0**reach, max(QUANTUM, -degree * (reach + 52)),
                    degree * reach) for degree, reach in REACH.items()]
        self.prove_range([floats, *doubles], least=times(0.5), greatest=times(2))

    def test_choices(self):
        self.assertEqual(CODE["either_and_degrees"], [[0]])

    def test_sum(self):
        (spare_roundings, spare_residue), = CODE["sum"]
        self.prove_sum(spare_roundings, spare_residue, MOST_SIMD_ROUNDINGS)

    def test_product(self):
        (spare_roundings, spare_residue), = CODE["product"]
        self.prove_product(spare_roundings, spare_residue, MOST_SIMD_ROUNDINGS)

    def test_sign(self):
        self.prove_sign(CODE["high_error"])

    def test_unguarded_sign(self):
        self.prove("unguarded_sign", [{"bound": bound, "floor": UNDERFLOW_FLOOR}
                                      for _, rule, bound in CODE["sign"]
                                      if rule.degree == 2 and rule.roundings >= 4],
                   bound=times(0.25), floor=to(0))

    def test_grid(self):
        self.prove("grid", [{"quantum": quantum, "limit": math.ldexp(EXACT_MULTIPLES, quantum)}
                            for quantum in (QUANTUM, 0)], limit=times(4))

    def test_quotient(self):
        self.prove("simd_quotient", [
            {"n_roundings": n.roundings, "d_roundings": d.roundings, "bound": bound, "side": side,
             "worst_condition": WORST_CONDITION, "d_ceiling": f"1b{128 * d.degree + d.roundings}"}
            for degree, n, d, bound in by_divisor(CODE["quotient"]) for side in ("1", "(-1)")
            if degree <= FLOAT_DEGREE],
            bound=times(0.45), worst_condition=times(2**20))

    def test_paired_quotient(self):
        self.prove("simd_paired_quotient", [
            {**fields("n_", n), **fields("d_", d), "bound": bound, "worst_condition": WORST_CONDITION,
             "n_floor": f"1b{-n.degree * (REACH[degree] + 52)}",
             "d_ceiling": f"1b{d.degree * REACH[degree] + d.roundings}"}
            for degree, n, d, bound in by_divisor(CODE["paired_quotient"])],
            bound=times(0.45), worst_condition=times(2**20), n_floor=to("1b-900"))

    def test_paired_root(self):
        self.prove("simd_paired_root", [{"bound": ROOT_ERROR, "least_size": LEAST_ROOT / 2}],
                   bound=times(0.25))
        self.prove("simd_least_root", [{"bound": ROOT_ERROR, "least_root": LEAST_ROOT}],
                   least_root=times(2**20))


class Plain(Proof):
    """Its numbers are the SIMD filter's without the low part, so the same scripts serve."""

    def test_sum(self):
        self.prove_sum(min(added for added, _ in CODE["plain_added"]) - 1, 0, MOST_ROUNDINGS)

    def test_product(self):
        self.prove_product(min(added for _, added in CODE["plain_added"]) - 1, 0, MOST_ROUNDINGS)

    def test_sign(self):
        self.prove_sign(CODE["plain_sign"])

    def test_quotient(self):
        self.prove("small_quotient", [
            {**values, "by_inverse": 1, "given": 1, "gives": gappa.COMMON["kept"]}
            for values in named("inherited own most_d_error", CODE["plain_quotient"])],
            inherited=times(0.99), own=times(0.99), most_d_error=times(1.01))

    def test_root(self):
        self.prove("plain_root", named("inherited", CODE["plain_root"]), inherited=times(0.99))

    def test_rounding(self):
        self.prove("rounding_test", named("of_error of_value", CODE["reach_around"]),
                   of_error=to(1), of_value=times(0.99))


class SemiStatic(Proof):
    """Its sums and its sign test are the plain stage's. Its products may underflow."""

    def test_difference(self):
        self.prove("simd_input_sum", named("roundings", CODE["bounded_difference"]), roundings=times(0.99))

    def test_least_width(self):
        self.prove("least_width", [{"term": " * ".join("x" * degree), "least": least, "quantum": QUANTUM}
                                   for degree, least in sorted(CODE["least_width"])], least=times(0.25))

    def test_product(self):
        self.prove("underflowing_product", [
            {"spare_roundings": min(added for _, added in CODE["plain_added"]) - 1,
             "most_roundings": MOST_ROUNDINGS, "quantum": QUANTUM}],
            spare_roundings=one_less, quantum=to(-1000))

    def test_grid(self):
        (multiples,), = CODE["semi_static_grid"]
        self.prove("grid", [{"quantum": quantum, "limit": math.ldexp(multiples, quantum)}
                            for quantum in (-1022, 0)], limit=times(4))
        self.prove("off_grid", [{"shift": 2 * multiples}], shift=times(0.25))


class KeptAtRunTime(Proof):
    def test_drift(self):
        self.prove("drift", [{"steps": MOST_STEPS}], steps=times(2))

    def test_sign(self):
        self.prove("kept_sign", named("slack", CODE["kept_sign"]), slack=to(1))

    def test_sums(self):
        for stage, discarded in ("running_sum", f"({gappa.U.hex()} / (1 + d4))"), ("wide_sum", 1):
            self.prove("kept_sum", [{**values, "discarded": discarded}
                                    for values in named("inherited own", CODE[stage])],
                       inherited=times(0.99), own=times(0.99))

    def test_running_product(self):
        self.prove("running_product", named("inherited own underflow", CODE["running_product"]),
                   inherited=times(0.99), own=times(0.99), underflow=to(0))

    def test_running_quotient(self):
        # Its own rounding is the one that rounding_test.g has to spare.
        self.prove("small_quotient", [
            {**values, "own": gappa.U, "by_inverse": 0, "given": gappa.COMMON["kept"],
             "gives": gappa.COMMON["handed"]}
            for values in named("inherited most_d_error", CODE["running_quotient"])],
            inherited=times(0.99), most_d_error=times(1.01))

    def test_wide_product(self):
        self.prove("wide_product", named("both mixed dropped lows inherited", CODE["wide_product"]),
                   mixed=times(0.99), dropped=times(0.99), lows=times(0.99), inherited=times(0.99))

    def test_wide_quotient(self):
        self.prove("wide_quotient",
                   named("inherited own unseen most_d_error least_size", CODE["wide_quotient"]),
                   inherited=times(0.5), own=times(0.75), unseen=to(0), most_d_error=times(2),
                   least_size=times(2**-200))

    def test_wide_root(self):
        self.prove("wide_root", named("inherited overshoot own unseen least_size", CODE["wide_root"]),
                   inherited=times(0.5), overshoot=times(0.25), own=times(0.25), unseen=to(0))


if __name__ == "__main__":
    unittest.main()
