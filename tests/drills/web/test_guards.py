import socket
from io import BytesIO

import pytest

from drills.practice.database import usual_path
from drills.web import guards

MARKUP = '"></textarea><i id="planted">{{7*7}}'


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8528", 200),
        ("localhost:8528", 200),
        ("other.test", 400),
        ("localhost.other.test", 400),
        ("", 400),
    ],
)
@pytest.mark.parametrize("path", ["/", "/static/forms.css"])
def test_only_its_own_host_names_are_answered(client, path, host, status):
    with client.get(path, headers={"Host": host}) as response:
        assert response.status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.test"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_a_post_from_another_site_is_refused(client, headers):
    assert client.post("/practice", headers=headers).status_code == 403
    assert not usual_path().exists()


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("image", 403), ("iframe", 403)])
def test_another_site_may_only_link(client, use, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
    assert client.get("/sheet/wald", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/verify", "/analyse"])
def test_an_upload_past_the_limit_is_refused(visit, path):
    file = BytesIO(b"1" * (guards.MOST_BYTES + 1)), "large.csv"
    assert "50 MB" in visit(path, post={"file": file}, status=413).words()


@pytest.mark.parametrize("task", ["calculate", "check", "solve"])
@pytest.mark.parametrize("opening", ["@", " @", "\t@", "\n@"])
def test_no_value_opens_a_file(visit, tmp_path, task, opening):
    (tmp_path / "own.csv").write_text("0.4321,0.2", encoding="utf-8")
    typed = {"task": task, "loadings": f"{opening}{tmp_path / 'own.csv'}"}
    typed |= {"answer.communality": "1", "solve": "loadings", "output": "communality", "equals": 1}
    assert "4321" not in visit("/sheet/communality", typed, status=400).words()


@pytest.mark.parametrize("path", ["/practice", "/exam"])
def test_no_form_runs_a_teachers_file(visit, tmp_path, path):
    file, trace = tmp_path / "own.py", tmp_path / "ran"
    file.write_text(f"open({str(trace)!r}, 'w').close()", encoding="utf-8")
    form = dict.fromkeys(["names", "with", "files"], str(file)) | {"format": "html"}
    visit(path, post=form, status=400)
    assert not trace.exists()


def forms_of(visit):
    """Every form, filled in so that it works: its path, its method and its values."""
    held = visit("/analyse", post={"example": "yes"}).path
    tutored = visit("/practice", post={"names": "predicted-probability"}).path
    timed = visit("/practice", post={"names": "wald-test", "mode": "exam", "minutes": 60}).path
    wald = {"b": "0.6", "se": "0.2", "solve": "b", "output": "wald", "equals": "9"}
    for task in ("calculate", "check", "solve"):
        yield "/sheet/wald", "GET", wald | {"task": task, "answer.wald": "9"}
    yield "/sheet/agglomerate", "GET", {"distances": "1\n2 3", "method": "single"}
    yield "/verify", "POST", {"text": "2 + 2 = 4"}
    yield "/analyse", "POST", {"sheet": ""}
    options = dict.fromkeys(
        ["then", "event", "cut", "level", "reference", "missing", "decimal"], ""
    )
    yield held, "GET", {"outcome": "passed", "columns": "hours"} | options
    for kind, names in (("factor", "factors blank"), ("cluster", "method clusters label")):
        chosen = {"columns": ["worry", "panic", "calm"]} | dict.fromkeys(names.split(), "")
        yield held.replace("logistic", kind), "GET", chosen
    draw = {"names": "wald-test", "n": "1", "seed": "1", "level": ""}
    yield "/practice", "POST", draw | {"mode": "exam", "minutes": "5"}
    yield "/exam", "POST", draw | {"format": "anki", "versions": "1", "title": "", "setting": ""}
    yield tutored, "POST", {"part": "a", "a": "", "hints": "1"}
    yield timed, "POST", {"a": "", "b": "", "go": "1"}


@pytest.mark.parametrize("odd", [MARKUP, "-1", "0", "1e999", "9" * 5000, "²", "\0", "_"], ids=len)
def test_odd_text_in_any_field_stays_text_and_breaks_nothing(client, visit, odd):
    for path, method, form in forms_of(visit):
        for field in form:
            sent = {"query_string" if method == "GET" else "data": form | {field: odd}}
            response = client.open(path, method=method, follow_redirects=True, **sent)
            assert response.status_code in (200, 400), (path, field)
            assert b'<i id="planted"' not in response.data, (path, field)


def test_names_from_a_file_stay_text(visit):
    name = "<i id=planted>"
    file = BytesIO(f"y,{name}\n1,2\n2,3\n4,3\n5,7\n".encode()), f"{name}.csv"
    path = visit("/analyse", post={"file": file}).path.replace("logistic", "linear")
    report = visit(path, {"outcome": "y", "columns": name, "explain": "yes"})
    verified = visit("/verify", post={"text": f"{MARKUP} 2 + 2 = 5\n{name}\t1\n2 + 2 = 4"})
    for page in (report, verified):
        assert name in page.words("#result")
        assert not page.select("#planted")


@pytest.mark.parametrize("path", ["/practice/7", f"/practice/{'9' * 30}/1", "/analyse/x/linear"])
def test_an_address_that_leads_nowhere_gets_a_page(visit, path):
    assert visit(path, status=404).words("h1") == "Not Found"


def test_a_port_in_use_gets_a_clear_message(byhand):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = byhand("web", "--port", port, "--no-browser")
    assert run.status == 2
    assert f"Port {port} cannot be used" in run.err
    assert "--port" in run.err
