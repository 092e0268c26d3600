"""Fills in a script of the folder `gappa`, and has Gappa prove it.

Each `$name` is a number from the code, or one of COMMON. `$model` bounds the variables that stand
for what is not known: d1, d2... are relative rounding errors, t1, t2... what an underflow loses
even if subnormals are flushed, and s1, s2... signs and shares, from -1 to 1.
"""

import pathlib
import re
import string
import subprocess

FOLDER = pathlib.Path(__file__).resolve().parent / "gappa"
U = 2.0**-53

# The proofs' own constants. They are no part of the code, and any that let all proofs pass would do.
COMMON = {
    "u": U,
    # What one rounding and one unit of residue stand for. The excess pays for all higher orders.
    "high_unit": U * (1 + 2**-33),
    "residue_unit": U * U * (1 + 2**-31),
    # A bound kept at run time may be too small by these factors: more with each step, in all, and
    # when it is handed to a rounding test.
    "step": f"{2**53 + 7}b-53",
    "kept": 1 + 2**-32,
    "handed": 1 + 3 * 2**-32,
    # A polynomial's error is a multiple of 2^-900, so a bound that underflow has lowered by a few
    # times 2^-1022 is good for an error this much larger.
    "enlarged": f"{2**100 + 1}b-100",
}
MODEL = {"d": "1b-53", "t": "1b-1022", "s": "1"}

# Hints must be identities: Gappa only warns if one is not. Their divisors are bounded away from
# zero, or the hint would give no bound.
COMMAND = ["gappa", "-Eprecision=256", "-Echange-threshold=0", "-Eno-auto-dichotomy",
           "-Wno-null-denominator"]
HARMLESS = re.compile(r"Warning: (renaming identifier|\w+ is being renamed).*\n")
UNPROVED = "Error: some properties were not satisfied"


def literal(value):
    return value.hex() if isinstance(value, float) else str(value)


def script(name, values):
    text = re.sub(r"#.*", "", (FOLDER / f"{name}.g").read_text())
    words = {key: literal(value) for key, value in {**COMMON, **values}.items()}
    text = string.Template(text).substitute(words, model="$model")
    unknowns = sorted(set(re.findall(r"\b[dts]\d+\b", text)))
    model = " /\\ ".join(f"|{unknown}| <= {MODEL[unknown[0]]}" for unknown in unknowns)
    return text.replace("$model", model)


def with_false_hints(text):
    """The script, once for each of its hints, with that hint made false."""
    ends = [found.start() for found in re.finditer(";", text) if found.start() > text.index("}")]
    return [f"{text[:end]} + 1b-3000{text[end:]}" for end in ends]


def complaint(text):
    """Empty if the script is proved."""
    done = subprocess.run(COMMAND, input=text, capture_output=True, text=True, check=False)
    return HARMLESS.sub("", done.stderr) or ("" if done.returncode == 0 else "Gappa failed")
