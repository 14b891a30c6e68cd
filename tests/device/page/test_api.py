import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from threading import Barrier

from device.page.server import LOOPBACK
from engine.dice import D20
from engine.prompts import Choose, Option, Roll, Text
from tests.device.page.served import PATIENCE_S

ROLL = Roll(key="roll", title="Roll", die=D20)
DOI = "dungeons-of-infinity"


def until_prompt(messages):
    return list(takewhile(lambda message: message[0] != "prompt", messages))


def test_state_answer_and_undo(serve):
    served = serve()
    nothing = dict.fromkeys(("match", "game", "prompt", "undo", "ending", "view"))
    assert served.http.get("/api/state").json() == nothing | {"id": 0, "number": 0}
    served.ask(ROLL)
    first = served.http.get("/api/state").json()
    assert (first["prompt"]["type"], first["view"]["headline"], first["undo"]) == ("roll", "Drill", None)
    refused = served.post("/api/answer", id=first["id"], value=[21])
    assert refused.status_code == 400 and "A d20 shows" in refused.json()["error"]
    assert served.post("/api/answer", id=first["id"], value=[7]).status_code == 204
    last = served.http.get("/api/state").json()
    assert (last["prompt"], last["ending"]["title"], last["undo"]) == (None, "Done", "Roll: 7")
    assert served.post("/api/undo", id=first["id"]).status_code == 409
    assert served.post("/api/undo", id=last["id"]).status_code == 204
    assert served.state.answers == []


def test_phones_answering_one_prompt_at_once_give_one_answer(serve):
    served = serve()
    served.ask(*[ROLL] * 6)
    together = Barrier(4)

    def answer(prompt_id, face):
        together.wait(PATIENCE_S)
        return served.post("/api/answer", id=prompt_id, value=[face]).status_code

    winners = []
    with ThreadPoolExecutor(4) as phones:
        for _ in range(5):
            statuses = list(phones.map(answer, [served.prompt_id] * 4, range(1, 5)))
            assert sorted(statuses) == [204, 409, 409, 409]
            winners.append([statuses.index(204) + 1])
    assert served.state.answers == winners


def test_a_client_that_reconnects_misses_and_repeats_nothing_even_across_a_restart(serve):
    served = serve()
    served.ask(*[ROLL] * 9)
    with served.stream("/api/events") as messages:
        name, number, opening = next(messages)
        assert (name, number, opening["id"]) == ("prompt", "1", served.prompt_id)
        served.answer([1])
        heard = until_prompt(messages)
    served.answer([2], [3])
    served.close()
    served.start()
    served.answer([4])
    with served.stream("/api/events?after=0", **{"last-event-id": heard[-1][1]}) as messages:
        heard += until_prompt(messages)
        served.post("/api/undo", id=served.prompt_id)
        heard += until_prompt(messages)
    assert [data.get("faces", name) for name, _, data in heard] == [[1], [2], [3], [4], "undo"]
    assert (
        [int(number) for _, number, _ in heard] == [data["number"] for *_, data in heard] == [2, 3, 4, 5, 6]
    )


def test_a_client_older_than_what_is_kept_or_ahead_of_it_is_told(serve, monkeypatch):
    monkeypatch.setattr("device.store.events.KEPT", 2)
    served = serve()
    served.ask(*[ROLL] * 9)
    served.answer([1], [2], [3], [4])
    with served.stream("/api/events?after=1") as messages:
        gap, *kept = until_prompt(messages)
    assert gap[2] == {"type": "gap", "after": 1, "next": 4}
    assert [data["faces"] for *_, data in kept] == [[3], [4]]
    with served.stream("/api/events?after=99") as messages:
        assert [data for *_, data in until_prompt(messages)] == [{"type": "gap", "after": 99, "next": 6}]


def test_a_client_that_never_reads_holds_up_neither_the_game_nor_the_others(serve):
    served = serve()
    served.ask(*[Text(key="name", title="Name", default="Ann", suggestions=("x" * 60,) * 5000)] * 41)
    with socket.socket() as stalled, served.stream("/page/live") as messages:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((LOOPBACK, served.port))
        stalled.sendall(f"GET /page/live HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode())
        for _ in range(30):
            served.answer("Ann")
            now = served.prompt_id
            assert any(name == "game" and data["id"] == now for name, _, data in messages)
    assert len(served.state.answers) == 30


def test_a_phone_answers_the_oleds_doubt_once_and_types_the_die_that_was_missed(serve):
    served = serve()
    served.ask(ROLL.model_copy(update={"count": 3}), seeing=True)
    with served.stream("/page/live") as messages:
        served.see(3, 8, unsure=[8])
        # The stream may open on an earlier list, which has choices too.
        screens = (data for name, _, data in messages if name == "device" and "big" in data["asking"])
        doubt = next(data for data in screens if data["choices"])
        assert (doubt["asking"]["big"], doubt["choices"][doubt["selected"]]) == ("8", "8")
        replies = [served.post("/page/reply", turn=doubt["turn"], choice=8).status_code for _ in range(2)]
        assert replies == [204, 409]
        assert any(name == "device" and data["faces"] == [3, 9, None] for name, _, data in messages)
    served.answer([3, 9, 20])
    (die,) = served.http.get("/page/histograms").json()
    assert ([face["face"] for face in die["faces"] if face["count"]], die["overruled"]) == ([3], 1)


def test_moves_that_name_an_old_prompt_change_nothing(serve):
    served = serve()
    served.post("/page/start", game=DOI, practice=True)
    old = served.prompt_id
    served.answer("attack", [20])
    now, dial = served.prompt_id, served.http.get("/page/dials").json()["dials"][0]["id"]
    for path in ("adjust", "interrupt", "correction", "correction/plan", "roll", "preview"):
        body = {"dial": dial, "change": -1, "interruption": "effect", "position": 2, "value": [1]}
        assert served.post(f"/page/{path}", id=old, **body).status_code == 409
    assert served.prompt_id == now


def test_cards_go_in_whole_or_not_at_all_and_come_out_as_text(serve):
    served = serve()

    def upload(text):
        where = {"game": DOI, "deck": "enemies", "filename": "deck.csv"}
        headers = {"content-type": "application/octet-stream"}
        return served.http.post("/page/cards/import", params=where, content=text.encode(), headers=headers)

    def exported():
        return served.http.get("/page/cards/export", params={"game": DOI, "deck": "enemies"}).text

    refused = upload("name,health\nRat,3\nBat,lots\n")
    assert refused.status_code == 400 and "row 3" in refused.json()["error"].lower()
    assert "Rat" not in exported()
    assert upload("\ufeffOur deck\n\nName;HEALTH\n=1+1;3\n").json() == {"cards": 1}
    assert '"\'=1+1",3' in exported()
    assert "=1+1" in served.http.get("/page/cards/export", params={"game": DOI}).text
    served.post("/page/cards/delete", game=DOI, deck="enemies", name="=1+1")
    assert "1+1" not in exported()


def test_a_backup_comes_back_and_a_broken_one_changes_nothing(serve):
    served = serve()
    served.post("/page/start", game=DOI, practice=True)
    archive = served.http.get("/page/backup").content
    served.answer("attack")

    def restore(data):
        return served.http.post(
            "/page/restore", content=data, headers={"content-type": "application/octet-stream"}
        )

    assert restore(archive[:-99]).status_code == 400 and served.prompt.type == "roll"
    assert restore(archive).json() == {"kept": "before-restore-1"} and served.prompt.type == "choose"
    assert not [path for path in served.home.root.iterdir() if path.name.startswith(("upload", "sending"))]


def test_the_state_and_the_stream_name_the_roll_that_a_throw_at_a_menu_would_be(serve):
    served = serve()
    menu = Choose(key="act", title="Act", options=(Option(id="strike", label="Strike"),))
    served.ask(menu, Roll(key="roll", title="Strike", die=D20, target="<= 14"))
    on_throw = served.http.get("/api/state").json()["prompt"]["on_throw"]
    assert (on_throw["option"], on_throw["roll"]["target"]) == ("strike", "<= 14")
    with served.stream("/api/events") as messages:
        assert next(messages)[2]["prompt"]["on_throw"] == on_throw
