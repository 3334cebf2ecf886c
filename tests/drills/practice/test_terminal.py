import io
import json
import signal
import subprocess
import sys

import pytest

import cli
from drills.practice.database import usual_path


@pytest.fixture
def practise(byhand, monkeypatch, kinds_file):
    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        return byhand("practice", "plain-odds", "--with", kinds_file, *words)

    return run


@pytest.fixture
def launch(kinds_file):
    """Start a process of its own, whose input stays open."""
    started = []

    def run(*words):
        command = [sys.executable, cli.__file__, "practice", "plain-odds", "--with", kinds_file]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([*command, *words], encoding="utf-8", **pipes))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()


def test_a_session_through_a_pipe(practise, byhand):
    run = practise(b"4.00\n1,386\nyes\n0.25\ns\n", "-n", 3, "--json")
    assert (run.status, run.json["score"], run.json["out_of"]) == (0, 3, 5)
    progress = byhand("progress", "--json").json
    assert (progress["attempts"], progress["answers"]) == (2, 5)
    assert "3 of 5 marks" in byhand("progress").out


def test_stray_lines_cost_nothing(practise):
    run = practise(b"\xef\xbb\xbf4.00\r\n\nabout one\n\xff\x00\n1.386\nq\nyes\n", "--json")
    assert (run.json["score"], run.json["out_of"]) == (2, 2)
    assert "'about one'" in run.err


def test_hints_give_the_formula_then_the_numbers_but_not_the_key(practise):
    out = practise(b"?\n?\n?\n").out
    assert out.index("p/(1 − p)") < out.index("0.8/(1 − 0.8)") < out.index("No hint is left")
    assert "4.00" not in out


def test_a_mock_exam_holds_its_feedback_back(practise):
    out = practise(b"?\n9\ns\nyes\n4.00\n", "-n", 2, "--minutes", 30).out
    paper, _, feedback = out.partition("Problem 1: Plain odds")
    assert "Problem 2 of 2" in paper
    assert not any(word in paper for word in ("wrong", "correct", "4.00", "Hint 1"))
    assert "(a) 9: wrong" in feedback
    assert "2 out of 6" in feedback


def test_endless_nonsense_comes_to_an_end(practise):
    run = practise(b"what\n" * 1000)
    assert (run.status, "200 lines in a row" in run.err) == (2, True)


def test_looking_creates_no_store(byhand):
    assert byhand("progress", "--json").json["attempts"] == 0
    assert not usual_path().parent.exists()


def test_a_mock_exam_ends_while_it_waits_for_an_answer(launch):
    process = launch("--minutes", "0.002")
    assert process.wait() == 0
    assert "The time is up" in process.stdout.read()


@pytest.mark.parametrize("how", ["kill", "Ctrl-C"])
def test_a_marked_answer_survives(launch, byhand, how):
    if how == "Ctrl-C" and sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    process = launch()
    print("4.00", file=process.stdin, flush=True)
    assert any("correct" in line for line in process.stdout)
    process.kill() if how == "kill" else process.send_signal(signal.SIGINT)
    assert how == "kill" or "1 out of 1" in process.communicate()[0]
    assert byhand("progress", "--json").json["answers"] == 1


def test_four_runs_at_once_lose_nothing(launch, byhand):
    processes = [launch("-n", "5", "--json") for _ in range(4)]
    for process in processes:
        print("4.00\n1.386\nyes\n" * 5, file=process.stdin, flush=True)
    assert [json.loads(each.communicate()[0])["score"] for each in processes] == [15] * 4
    progress = byhand("progress", "--json").json
    assert (progress["attempts"], progress["answers"]) == (20, 60)
