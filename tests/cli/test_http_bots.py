import gzip
import json
import os
import socket
import ssl
import subprocess
import threading
import time
from pathlib import Path

import pytest

from snake_server import Raw, SnakeServer, cells, circle, request_body, shape, snake
from support import compile_library, wait_until

# Far more than a mock needs, even on a busy machine.
PATIENT = ["--move-ms", 60_000]
HEADING_LEFT = snake("a", (5, 5), (6, 5), (7, 5))


@pytest.fixture
def serve():
    servers = []

    def start(**options):
        servers.append(SnakeServer(**options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def tls(tmp_path):
    """A server's side of a certificate for 127.0.0.1, and an environment that trusts it."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                   check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, {**os.environ, "SSL_CERT_FILE": str(certificate)}


def bots(*specs):
    return [word for spec in specs for word in ("-b", getattr(spec, "url", spec))]


def play(agon, *specs, ticks=8, options=PATIENT, position=None, **run_options):
    if position:
        options = [*options, "--from", agon.write("position.json", json.dumps(position))]
    return agon.json("match", "battlesnake", *bots(*specs), "--set", f"max_ticks={ticks}",
                     "--record", "m.agr", *options, **run_options)


def tournament(*specs, seeds, jobs, ticks=4):
    return ["tournament", "battlesnake", *bots(*specs), "--set", f"max_ticks={ticks}",
            "--seeds", seeds, "--jobs", jobs, "--out", "run.db"]


def missed(result):
    return [row["missed_moves"] for row in result.get("seats") or result["standings"]]


def moves(agon, seat=0):
    return [line["actions"][seat] for line in agon.lines("replay", "dump", "m.agr")[1:]]


def on_turn(turn, reply, otherwise=circle):
    return lambda body: reply(body) if body["turn"] == turn else otherwise(body)


def test_requests_show_each_state_of_the_replay(agon, serve):
    server = serve(info=lambda _: {"color": "#123456", "head": "fang", "tail": "bolt"})
    name = 'say "hi" \\ é'
    result = play(agon, "other=random", f"{name}={server.url}", ticks=3)
    assert missed(result) == [0, 0]
    assert [request.route for request in server.requests if request.route != "info"] == [
        "start", "move", "move", "move", "end"]
    states = [line["state"] for line in agon.lines("replay", "dump", "m.agr")]
    for state, body in zip(states, server.bodies("move") + server.bodies("end"), strict=True):
        snakes = body["board"]["snakes"]
        assert body["turn"] == state["turn"]
        assert [each["name"] for each in snakes] == ["other", name]
        assert [{"health": each["health"], "body": cells(each["body"])}
                for each in snakes] == state["snakes"]
        assert cells(body["board"]["food"]) == state["food"]
        assert body["you"] == snakes[1]
        assert body["you"]["customizations"] == {"color": "#123456", "head": "fang", "tail": "bolt"}
        assert body["game"]["timeout"] == 60_000
    agon("replay", "verify", "m.agr")


@pytest.mark.skipif("AGON_SHARED" not in os.environ, reason="needs the official engine's requests")
def test_requests_are_like_the_official_engines(agon, serve):
    capture = Path(os.environ["AGON_SHARED"], "battlesnake/http-capture.jsonl").read_text()
    official = next(row for row in map(json.loads, capture.splitlines()) if row["path"] == "/start")
    expected = json.loads(official["body"])
    server = serve(info=lambda _: expected["you"]["customizations"])
    play(agon, f"a={server.url}", f"b={server.url}/b", options=[], position=expected, ticks=1)
    sent = next(request for request in server.requests if request.path == "/start")
    assert sorted(sent.headers) == sorted(official["headers"])
    assert shape(sent.body) == shape(expected)

    def comparable(body):
        for part in [body["game"], body["you"], *body["board"]["snakes"]]:
            part["id"] = len(part["id"])
        body["board"]["food"].sort(key=str)
        return body

    assert comparable(sent.body) == comparable(expected)


def test_routes_follow_the_path_and_keep_the_query(agon, serve):
    server = serve()
    result = play(agon, f"{server.url}/a/b/?key=s", f"HTTP://me:secret@127.0.0.1:{server.port}",
                  ticks=1)
    assert [seat["bot"] for seat in result["seats"]] == [
        f"127.0.0.1-{server.port}/a/b", f"127.0.0.1-{server.port}"]
    assert {request.path for request in server.requests} == {
        "/a/b/?key=s", "/a/b/start?key=s", "/a/b/move?key=s", "/a/b/end?key=s",
        "/", "/start", "/move", "/end"}


@pytest.mark.parametrize("threaded", [True, False])
def test_a_snake_heading_left_goes_on_left_after_a_late_move(agon, serve, threaded):
    def late(_):
        server.connections[-1].recv(1)  # returns when agon gives up
        return {"move": "down"}

    server = serve(threaded=threaded, move=on_turn(1, late, lambda body: {
        "move": "left" if body["turn"] == 0 else "up"}))
    result = play(agon, server, ticks=4, options=["--move-ms", 1000],
                  position=request_body(snake("a", (5, 5), (5, 4), (5, 3))))
    assert moves(agon) == ["left", "left", "up", "up"]
    assert (missed(result), result["seats"][0]["fault"]) == ([1], None)
    assert server.bodies("move")[2]["you"]["latency"] == "1000"


def test_every_kind_of_bad_reply_gets_the_default_move(agon, serve):
    up = b'{"move":"up"}'
    replies = [Raw(up, 500), Raw(up, 201), Raw(up, 404), Raw(b""), Raw(b"up"), Raw(b'"up"'),
               Raw(up + up), Raw(b"\xff\x00\x1b"), Raw(b"[" * 100_000), Raw(None), {}, None,
               {"move": "UP"}, {"move": 0}, {"move": "up", "shout": 1},
               {"move": "up", "pad": " " * 2**20},
               Raw(gzip.compress(up + b" " * 2**24), headers={"Content-Encoding": "gzip"}),
               Raw(up, 307, {"Location": "/move"})]
    server = serve(move=lambda body: replies[body["turn"]])
    result = play(agon, server, ticks=len(replies),
                  position=request_body(HEADING_LEFT, ruleset="wrapped"))
    assert moves(agon) == ["left"] * len(replies)
    assert missed(result) == [len(replies)]


def test_a_move_counts_whatever_valid_json_is_in_the_other_keys(agon, serve):
    replies = [rb'{"move":"up","shout":"gg \ud83d"}',
               b'{"seen":18446744073709551616,"move":"left"}', rb'{"move":"up","\udc00":[-1e999]}']
    server = serve(move=lambda body: Raw(replies[body["turn"]]))
    result = play(agon, server, ticks=3, position=request_body(HEADING_LEFT, ruleset="wrapped"))
    assert (moves(agon), missed(result)) == (["up", "left", "up"], [0])
    assert server.bodies("move")[1]["you"]["shout"] == "gg \ufffd"


def test_a_reply_that_is_not_utf_8_is_a_missed_move_and_the_log_says_so(agon, serve):
    replies = [b'{"move":"up","shout":"caf\xe9"}', b'{"move":"up","other":"\xc0\xaf"}',
               b'{"move":"up","\xed\xa0\x80":1}', b'{"move":"up\xe2\x82"}', b'{"move":"up"}\xff',
               '{"move":"up"}'.encode("utf-16")]
    server = serve(move=lambda body: Raw(replies[body["turn"]]))
    result = play(agon, server, ticks=len(replies),
                  position=request_body(HEADING_LEFT, ruleset="wrapped"))
    assert (moves(agon), missed(result)) == (["left"] * len(replies), [len(replies)])
    assert agon.json("logs", "m.agr")[0]["log"].count("is not UTF-8") == len(replies)
    agon("replay", "verify", "m.agr")


@pytest.mark.parametrize("closing", [None, "announced", "silently"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_server_plays_over_https(agon, serve, tls, closing, jobs):
    context, trusting = tls
    server = serve(tls=context, closing=closing)
    result = agon.json(*tournament(server, "random", seeds=1, jobs=jobs), *PATIENT, env=trusting)
    assert (missed(result), len(server.bodies("move"))) == ([0, 0], 8)


def test_a_certificate_that_is_not_trusted_or_is_for_another_host_is_refused(agon, serve, tls):
    context, trusting = tls
    server = serve(tls=context)
    for url, environment in [(server.url, None), (f"https://localhost:{server.port}", trusting)]:
        message = agon.error("match", "battlesnake", "-b", url, env=environment, code=3)
        assert "certificate" in message and "SSL_CERT_FILE" in message
    assert server.requests == []


def test_replies_that_the_official_engine_takes_are_taken(agon, serve):
    replies = [{"MOVE": "up", "other": [1]}, {"move": "right", "shout": None},
               Raw(gzip.compress(b'{"move":"down"}'), headers={"Content-Encoding": "gzip"}),
               Raw(b' {\r\n"move": "left"}\n', headers={"Content-Type": "text/html"})]
    server = serve(move=lambda body: replies[body["turn"]], info=lambda _: Raw(b"{}", 404),
                   start=lambda _: Raw(b"no", 500), end=lambda _: Raw(None))
    assert missed(play(agon, server, ticks=4)) == [0]
    assert moves(agon) == ["up", "right", "down", "left"]


def test_a_missed_first_move_is_up_and_the_log_says_why(agon, serve):
    server = serve(move=lambda _: {"move": "north\x1b"})
    shown = agon("match", "battlesnake", *bots(server), "--set", "max_ticks=1", *PATIENT).stdout
    assert "missed 1 move" in shown and "turn 0: went up by default" in shown and "north" in shown


def test_an_eliminated_snake_leaves_the_board_and_sees_its_last_body_at_the_end(agon, serve):
    doomed, watcher = serve(move=lambda _: {"move": "left"}), serve()
    play(agon, doomed, watcher, watcher, position=request_body(
        snake("a", (1, 5), (2, 5), (3, 5)), snake("b", (5, 1), (5, 0)), snake("c", (8, 1), (8, 0))))
    assert len(doomed.bodies("move")) == 2
    for body in watcher.bodies("move") + watcher.bodies("end") + doomed.bodies("end"):
        assert len(body["board"]["snakes"]) == (3 if body["turn"] < 2 else 2)
    [end] = doomed.bodies("end")
    assert cells(end["you"]["body"]) == [[-1, 5], [0, 5], [1, 5]]
    assert (end["turn"], end["you"]["health"]) == (8, 88)


def test_shouts_and_latency_reach_the_others_on_the_next_turn_only(agon, serve):
    def shout(body):
        time.sleep(0.03)
        return {**circle(body), "shout": '"' + "é" * 300}

    listener = serve()
    play(agon, serve(move=on_turn(0, shout)), listener, ticks=3)
    heard = [body["board"]["snakes"][0] for body in listener.bodies("move")]
    assert [each["shout"] for each in heard] == ["", '"' + "é" * 255, ""]
    assert heard[0]["latency"] == "0" and int(heard[1]["latency"]) >= 30


def test_servers_are_asked_at_the_same_time(agon, serve):
    meeting = threading.Barrier(3, timeout=30)

    def meet(body):
        meeting.wait()
        return circle(body)

    assert missed(play(agon, *[serve(move=meet) for _ in range(3)])) == [0, 0, 0]


@pytest.mark.parametrize("jobs, connections", [(1, 1), (2, 6)])
def test_connections_are_reused_and_each_match_has_its_own_id(agon, serve, jobs, connections):
    server = serve()
    agon(*tournament(server, "random", seeds=3, jobs=jobs), *PATIENT)
    assert len({each.connection for each in server.requests if each.text}) == connections
    ids = [body["game"]["id"] for body in server.bodies("start")]
    assert len(set(ids)) == 6
    assert [body["game"]["id"] for body in server.bodies("end")] == ids
    agon("replay", "verify", "run.db")


@pytest.mark.parametrize("closing", ["announced", "silently", "as the next request comes"])
def test_a_server_may_close_every_connection(agon, serve, closing):
    server = serve(closing=closing)
    result = play(agon, server, ticks=80)
    assert (missed(result), result["ticks"], len(server.bodies("move"))) == ([0], 80, 80)


def test_a_single_threaded_server_is_never_asked_twice_at_once(agon, serve):
    shared, other = serve(threaded=False), serve(threaded=False)
    result = agon.json(*tournament(f"{shared.url}/a", other, f"{shared.url}/b",
                                   f"http://localhost:{shared.port}/c", seeds=2, jobs=4), *PATIENT)
    assert missed(result) == [0] * 4
    ids = [request.body["game"]["id"] for request in shared.requests if request.text]
    assert sum(one != following for one, following in zip(ids, ids[1:])) == result["matches"] - 1


def test_waiting_for_a_shared_server_is_not_charged_to_a_move(agon, serve):
    def slow(body):
        time.sleep(0.15)
        return circle(body)

    server = serve(threaded=False, move=slow)
    result = agon.json(*tournament(*[server] * 8, seeds=1, jobs=2, ticks=1), "--seats", 8,
                       "--shard", "0/4", "--move-ms", 1000)
    assert (result["matches"], missed(result)) == (2, [0] * 8)


def test_server_matches_lets_jobs_share_a_server(agon, serve):
    meeting = threading.Barrier(2, timeout=30)
    server = serve(start=lambda _: meeting.wait())
    agon(*tournament(server, "random", seeds=1, jobs=2), *PATIENT, "--server-matches", 2)
    assert not meeting.broken


def test_a_worker_that_is_killed_frees_its_server(agon, serve, tmp_path):
    source = agon.write("crash.c", """#include "agon_plugin.h"
        static agon_action play(void* brain, const agon_seat* seat, int32_t tick) { abort(); }
        AGON_PLUGIN(host) { host->add_bot(&(agon_bot){.name = "crash", .play = play}); }""")
    plugin = compile_library(source, tmp_path / "crash.so")
    result = agon.json(*tournament(serve(threaded=False), f"plugin:{plugin}", seeds=2, jobs=2),
                       *PATIENT)
    assert [(row["wins"], row["missed_moves"]) for row in result["standings"]] == [(4, 0), (0, 0)]


def test_a_loopback_server_is_not_reached_through_a_proxy(agon, serve):
    proxy, server = serve(), serve()
    environment = {**os.environ, "http_proxy": proxy.url, "ALL_PROXY": proxy.url, "no_proxy": "",
                   "NO_PROXY": ""}
    play(agon, server, f"http://localhost:{server.port}", ticks=1, env=environment)
    assert (len(proxy.requests), len(server.bodies("move"))) == (0, 2)


def test_a_server_that_is_down_stops_the_run_before_it_begins(agon):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"mine=http://127.0.0.1:{unused.getsockname()[1]}"
        message = agon.error(*tournament(url, "random", seeds=1, jobs=1), "--start-ms", 100,
                             code=3)
    assert "bot 'mine'" in message and "Connection refused" in message
    assert agon.files() == []


@pytest.mark.parametrize("reply, cause", [({"apiversion": 1}, '"apiversion" is 1'),
                                          (Raw(b"<html>", 404), "status 404"),
                                          (Raw(b'{"message":"asleep"}', 503), "status 503")])
def test_a_server_that_is_no_battlesnake_is_refused(agon, serve, reply, cause):
    assert cause in agon.error("match", "battlesnake", *bots(serve(info=lambda _: reply)),
                               "--start-ms", 1000, code=3)


def test_a_server_that_is_still_starting_is_waited_for(agon, serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        match = agon.start("match", "battlesnake", "-b", f"http://127.0.0.1:{port}", *PATIENT,
                           "--start-ms", 60_000, "--set", "max_ticks=4", "--json")
        time.sleep(0.3)
    replies = [Raw(b"{}", 503)]
    serve(port=port, info=lambda _: replies.pop() if replies else {})
    assert missed(json.loads(match.communicate()[0])) == [0]


@pytest.mark.parametrize("how", ["exits", "freezes", "behind a proxy"])
def test_a_server_that_stays_down_stops_the_run_resumably(agon, serve, how):
    recovered = threading.Event()

    def fail(_):
        if how == "exits":
            server.stop()
        if how == "freezes":
            recovered.wait()
        return Raw(b"Bad Gateway", 502)

    def move(body):
        if len(server.bodies("start")) < 3 or body["turn"] < 2:
            return circle(body)
        server.handlers = dict.fromkeys(server.handlers, fail)
        return fail(body)

    server = serve(move=move)
    limits = ["--move-ms", 1000, "--start-ms", 1000]
    message = agon.error(*tournament(f"mine={server.url}", "random", seeds=3, jobs=1), *limits,
                         code=3)
    assert "bot 'mine'" in message and "has been down" in message and "resume run.db" in message
    assert agon.json("standings", "run.db")["matches"] == 2
    recovered.set()
    server.stop()
    serve(port=server.port)
    result = agon.json("resume", "run.db")
    assert (result["matches"], missed(result)) == (6, [0, 0])


def test_a_server_that_restarts_misses_one_move(agon, serve):
    def exit_now(_):
        server.stop()
        return Raw(None)

    # Circling, a snake survives the default move on this turn from any start.
    server = serve(closing="announced", move=on_turn(3, exit_now))
    match = agon.start("match", "battlesnake", *bots(server), "--set", "max_ticks=5", *PATIENT,
                       "--start-ms", 60_000, "--json")
    wait_until(lambda: server.server.socket.fileno() < 0)
    restarted = serve(port=server.port)
    assert missed(json.loads(match.communicate()[0])) == [1]
    assert [body["turn"] for body in restarted.bodies("move")] == [4]


def test_a_url_is_refused_in_another_game_or_if_it_is_not_valid(agon, serve):
    assert "cannot play snake" in agon.error("match", "snake", *bots(serve(), "random"))
    for url in ["http://", "http://127.0.0.1:port", "http://127.0.0.1:99999", "http://[::1"]:
        assert "not a valid URL" in agon.error("match", "battlesnake", "-b", url)
