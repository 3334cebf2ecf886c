"""Fuzz the readers of working and of tables: fuzz_verify.py working|tables [SECONDS] [SEED].

A page must give a report or an InputError, in good time, with every mark on a figure. Beyond that,
arithmetic that Python works out must pass and a spoilt result must not, and a table must stay free
of faults when it is laid out anew, cut down to an excerpt, or followed by another analysis.
"""

import math
import random
import sys
import time
import traceback
from pathlib import Path

import numpy as np

import formulas

sys.path.insert(0, str(Path(__file__).parent))
from verify_accuracy import LAYOUTS, laid_out, spelt, values_in
from verify_pages import KINDS

SLOW = 5  # seconds of processor time for one page
SCRAPS = [
    *"=≈+-−–×·*/^()[]{}|√²³%,.;:<>?\t\n\r\\\"'$& x e 0 1 9",
    *("e^", "exp(", "ln ", "log", "min(", "P(Z > ", "t_crit(", "\\frac{", "1e308", "1e-320", "0.0"),
    *("9" * 40, "^9^9", "\n= ", "\n\n", "  ", "B = ", "p < ", "t(0) = ", "F(1, 0) = ", "χ²(1) = "),
    *(
        "r(1) = ",
        "OR = ",
        "95% CI [",
        "Sig.",
        "df",
        "Total",
        "Lower",
        "Constant",
        "٣",
        "\u202e",
        "\0",
    ),
]


def expression(dice, depth):
    """A text and its value, worked out by Python."""
    if not depth or dice.random() < 0.2:
        value = round(dice.uniform(0.1, 20), dice.choice([0, 1, 2, 2])) or 1
        return f"{value:g}", value
    (a, x), (b, y) = expression(dice, depth - 1), expression(dice, depth - 1)
    gap = dice.choice(["", " "])
    options = [
        (f"({a}{gap}+{gap}{b})", x + y),
        (f"({a}{gap}{dice.choice('-−–')}{gap}{b})", x - y),
        (f"({a}{gap}{dice.choice('*×·')}{gap}{b})", x * y),
        (f"(({a})({b}))", x * y),
        (f"(({a}){dice.choice(['²', '^2', '**2'])})", x * x),
        (f"({dice.choice('-−')}{a})", -x),
    ]
    options += [(f"({a}{gap}/{gap}{b})", x / y)] if abs(y) > 0.1 else []
    options += [(f"({dice.choice(['e^', 'exp'])}({a}))", math.exp(x))] if abs(x) < 5 else []
    options += [(f"ln({a})", math.log(x)), (f"(√({a}))", x**0.5)] if x > 0.1 else []
    return dice.choice(options)


def working_cases(dice):
    text, value = expression(dice, dice.randint(1, 4))
    opening = dice.choice(["", "z = ", "1) z = ", "So we get ", "- total = ", "Answer: y\n  = "])
    closing = dice.choice(["", ".", ", as expected.", " (rounded)", "\nThat is all."])
    comma = dice.random() < 0.3

    def page(result):
        line = f"{text} = {result:.{dice.choice([2, 3, 4])}f}"
        return opening + (line.replace(".", ",") if comma else line) + closing

    if text.count("(") > 1 and 0.5 < abs(value) < 1e6 and not opening.endswith("get "):
        yield page(value), "right"
        yield page(value * 3 + math.copysign(2, value)), "wrong"
    yield mangled(dice, "\n".join(page(value) for _ in range(3))), None
    yield "".join(dice.choices(SCRAPS, k=dice.randint(1, 60))), None


def table_cases(dice):
    page = dice.choice(KINDS)(np.random.default_rng(dice.getrandbits(32)))
    tables = page.tables(page.parameters)
    for _ in range(4):
        kept = [each for each in tables if dice.random() < 0.8] or tables
        kept = [
            (title * (dice.random() < 0.8), headings, excerpt(dice, rows) if headings else rows)
            for title, headings, rows in kept
        ]
        text, _ = laid_out(kept, list(map(spelt, values_in(kept))), layout := dice.choice(LAYOUTS))
        if layout in ("tabs", "commas"):
            text = text.replace("\t", dice.choice(["\t", " ", "\n", "\n\n", ";", " | "]))
        yield text, "no fault"
        yield f"{text}\n{other_page(dice)}", "no fault"
        yield mangled(dice, text), None


def other_page(dice):
    page = dice.choice(KINDS)(np.random.default_rng(dice.getrandbits(32)))
    tables = [each for each in page.tables(page.parameters) if dice.random() < 0.7]
    return laid_out(tables, list(map(spelt, values_in(tables))), "tabs")[0]


def excerpt(dice, rows):
    start = dice.randrange(len(rows)) * (dice.random() < 0.15)
    return rows[start : dice.randint(start + 1, len(rows)) if dice.random() < 0.15 else None]


def mangled(dice, text):
    for _ in range(dice.randint(1, 6)):
        at, size = dice.randrange(len(text) + 1), dice.choice([0, 1, 1, 3, 30])
        piece = dice.choice([dice.choice(SCRAPS), "", text[at : at + size] * 2])
        text = text[:at] + piece + text[at + size :]
    return text


def trouble(text, expected):
    start = time.process_time()
    try:
        report = formulas.verify(text)
        repr(report), report.as_json()
    except formulas.InputError:
        return "refused" if expected else ""
    except Exception:
        return traceback.format_exc(limit=-2)
    if time.process_time() - start > SLOW:
        return "slow"
    if not all(any(each.isdigit() for each in mark.printed) for mark in report.marks):
        return "a mark is on no figure"
    met = {
        "right": report.ok,
        "wrong": report.findings,
        "no fault": not report.findings,
        None: True,
    }
    return (
        "" if met[expected] else f"not {expected}: {[each.reason for each in report.findings[:1]]}"
    )


def main(parser, seconds=600, seed=0):
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    cases = {"working": working_cases, "tables": table_cases}[parser]
    dice, end, tried, failed = random.Random(seed), time.monotonic() + int(seconds), 0, 0
    while time.monotonic() < end:
        for text, expected in cases(dice):
            tried += 1
            if found := trouble(text, expected):
                failed += 1
                print(f"--- {found}\n{text!r}", flush=True)
    print(f"{parser}: {tried:,} pages, {failed:,} with trouble")
    return failed


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
