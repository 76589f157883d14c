import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        status, content = self.server.answer(body)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def log_message(self, *arguments):
        pass


GOOD = '```json\n{"title": "Rows", "summary": "Keeps\\nrows."}\n```'


@pytest.fixture
def endpoint(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer = [], lambda body: (200, GOOD)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("BLAST_GATE_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("BLAST_GATE_LLM_MODEL", "small")
        monkeypatch.setenv("BLAST_GATE_LLM_KEY", "k")
        yield server
        server.shutdown()


def test_descriptions_are_marked_cached_and_asked_for_only_by_the_flag(shop, endpoint):
    assert "Rows" not in shop.gate("modules").out
    assert endpoint.asked == []
    assert "Rows: Keeps rows.  (written by the model small)" in shop.gate("modules", "--describe").out
    module = shop.gate("modules", "store", "--describe", "--format", "json").json["modules"][0]
    assert (module["name"], module["description"]["model"]) == ("store", "small")
    assert [(path, key) for path, key, _ in endpoint.asked] == [("/v1/chat/completions", "Bearer k")] * 2
    assert "durably" not in json.dumps(endpoint.asked)


def test_a_server_without_structured_output_is_asked_plainly(shop, endpoint):
    endpoint.answer = lambda body: (400 if "response_format" in body else 200, GOOD)
    assert "Rows" in shop.gate("modules", "store", "--describe").out


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, ""), "BLAST_GATE_LLM_KEY"),
        ((302, ""), "answered 302"),
        ((200, "Sure!"), "did not answer with a title"),
        ((200, GOOD + " " * 1_000_000), "longer than 1,000,000 bytes"),
    ],
)
def test_a_bad_answer_is_an_error(shop, endpoint, answer, cause):
    endpoint.answer = lambda body: answer
    done = shop.gate("modules", "--describe")
    assert (done.code, done.out, len(endpoint.asked)) == (3, "", 1)
    assert cause in done.err


def test_there_is_no_default_endpoint(shop):
    assert "--endpoint" in shop.gate("modules", "--describe").err
    assert "http://" in shop.gate("modules", "--describe", "--endpoint", "nowhere", "--model", "m").err
