"""The time to verify the tumour page, and pages ten and a hundred times as long."""

import tempfile
from pathlib import Path

from yardstick import BYHAND, process_seconds, report, seconds, yardstick

import formulas

TUMOUR = Path(__file__).parents[1] / "examples" / "tumour.txt"


def main():
    text = TUMOUR.read_text(encoding="utf-8") + "\n"
    once = process_seconds([BYHAND, "verify", str(TUMOUR)])
    report("verify the tumour page", once / yardstick(), 0.5)
    with tempfile.TemporaryDirectory() as folder:
        longer = Path(folder, "longer.txt")
        longer.write_text(text * 10, encoding="utf-8")
        taken = process_seconds([BYHAND, "verify", str(longer)])
    report("a page ten times as long, against that", taken / once, 10, "times")
    ten, hundred = (seconds(lambda n=n: formulas.verify(text * n), runs=3) for n in (10, 100))
    report("within a process, 100 such pages against 10", hundred / ten, unit="times")


if __name__ == "__main__":
    main()
