"""Warm requests to `byhand web`, at the 95th percentile, with a term's attempts in the store."""

import os
import re
import shlex
import statistics
import subprocess
import time
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from yardstick import BYHAND, report, yardstick

import drills
import formulas
from drills.course import standard_course
from drills.parts import Choice, Part
from drills.practice.session import Session
from drills.practice.store import Store
from formulas.reading.names import assignments
from formulas.reading.values import read_inputs

LIMIT = 0.02
LAPS = 3  # after one to warm up
EARLIER_ATTEMPTS = 400
HEADERS = {"Content-Type": "application/x-www-form-urlencoded"}
TUMOUR = Path(__file__).parents[1] / "examples" / "tumour.txt"


class Visitor:
    def __init__(self, address: str) -> None:
        self.connection = HTTPConnection(address)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.round_trips: dict[str, list[float]] = defaultdict(list)

    def visit(self, job: str, path: str, form: dict[str, object] | None = None) -> tuple[str, str]:
        """The path and text of the page that comes back. A redirect makes a second request."""
        start = time.perf_counter()
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), HEADERS)
        response = self.connection.getresponse()
        text = response.read().decode()
        self.times[job].append(time.perf_counter() - start)
        assert response.status in (200, 303), f"{path} gave status {response.status}"
        if response.status == 303:
            path, text = self.visit(
                f"the page after {job}", response.headers["Location"].partition("#")[0]
            )
            self.round_trips[f"{job}, and its page"].append(time.perf_counter() - start)
        return path, text

    def calculate(self, lap: int) -> None:
        for entry in formulas.entries():
            typed = assignments(shlex.split(entry.example))
            self.visit("a calculation", f"/sheet/{entry.name}?{urlencode(typed)}")
            outputs = entry(**read_inputs(entry, typed))._asdict()
            for name, value in outputs.items():
                if isinstance(value, float):
                    wrong = {"task": "check", f"answer.{name}": f"{value * 1.3 + lap / 9:.3f}"}
                    query = urlencode(typed | wrong)
                    self.visit("a verdict on a wrong answer", f"/sheet/{entry.name}?{query}")
        for age in range(20, 60):
            text = TUMOUR.read_text(encoding="utf-8").replace("50", str(age + lap))
            self.visit("verifying the tumour case", "/verify", {"text": text})

    def practise(self, lap: int) -> None:
        for kind in standard_course().kinds.values():
            if kind.plot:
                continue
            form = {"names": kind.name, "seed": lap}
            path, text = self.visit("setting a problem", "/practice", form)
            problem = drills.rebuild(re.findall('data-answers="(.*?)"', text)[0])
            for at, part in enumerate(problem.parts):
                answer = part.key if (at + lap) % 2 else guess(part)
                form = {"part": part.label, part.label: answer}
                self.visit("marking a part", path, form)


def guess(part: Part) -> str:
    return "A" if isinstance(part, Choice) else f"{part.answer * 1.3 + 0.1:.3f}"


def fill_store() -> None:
    for seed in range(EARLIER_ATTEMPTS // 20):
        session = Session.start(standard_course(), Store(), n=20, minutes=60, seed=seed)
        for exercise in session.exercises():
            exercise.write({part.label: part.key for part in exercise.parts})


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["BYHAND_HOME"] = home
        fill_store()
        command = [BYHAND, "web", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                visitor = Visitor(re.findall(r"http://([\d.:]+)", server.stdout.readline())[0])
                for lap in range(LAPS + 1):
                    if lap == 1:
                        visitor.times.clear()
                        visitor.round_trips.clear()
                    visitor.calculate(lap)
                    visitor.practise(lap)
            finally:
                server.kill()
    for timings, limit in ((visitor.times, LIMIT), (visitor.round_trips, None)):
        for job, times in timings.items():
            slow = statistics.quantiles(times, n=20)[-1]
            report(f"{job} ({len(times)} times)", slow / yardstick(), limit)


if __name__ == "__main__":
    main()
