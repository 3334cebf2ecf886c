"""Writes formulas.md from the entries: python docs/write_formulas.py"""

from pathlib import Path

import formulas
from formulas.display.maths import LATEX
from formulas.reference import TITLES, described, equations

OPENING = """# The formulas

`byhand sheet ENTRY` shows the same for one entry. In Python, a hyphen in a name is an underscore.
This page is generated from the entries by `write_formulas.py`.
"""


def section(entry):
    lines = [f"{x.name.write(LATEX)} &= {x.lines[0].write(LATEX)}" for x in equations(entry)]
    roles = dict.fromkeys(entry.parameters, "input") | dict.fromkeys(entry.outputs, "output")
    rows = [f"| `{x}` | {roles.get(x, 'step')} | {described(entry, x)} |" for x in entry.glossary]
    slips = "; ".join(f"`{name}`" for name in dict.fromkeys(slip.name for slip in entry.slips))
    return [
        f"### {entry.name}\n\n{entry.summary}\n",
        "```math\n\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}\n```\n",
        "| name | role | meaning |\n|---|---|---|\n" + "\n".join(rows).replace("*", r"\*") + "\n",
        *([f"Slips: {slips}.\n"] if slips else []),
        f"```\nbyhand calc {entry.name} {entry.example}\n```\n",
    ]


def page():
    parts = [OPENING]
    for topic, title in TITLES.items():
        parts += [f"## {title}\n", *(x for each in formulas.entries(topic) for x in section(each))]
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_name("formulas.md").write_text(page(), "utf-8")
