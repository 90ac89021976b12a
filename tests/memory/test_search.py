import json
import os
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Project

from agnostic_ai.memory import conversations
from agnostic_ai.memory.search import keywords, passages

INDEX = ".agnostic-ai/local/cache/index.sqlite3"


def hits(project, query, *flags):
    return project.run("memory", "search", "--json", *flags, "--", query).json["hits"]


def texts(project, query, *flags):
    return [hit["text"] for hit in hits(project, query, *flags)]


def archive(project, session, *messages, date="2026-03-04T10:00:00Z"):
    turns = [conversations.Turn(n, ("assistant", "user")[n % 2], text) for n, text in enumerate(messages, 1)]
    text = conversations.render(conversations.Conversation(session, "claude", date, tuple(turns)))
    return project.spec(f"local/archive/claude-{session}.md", text.encode())


def test_every_layer_is_found_and_none_leaks_into_another(project, home):
    project.spec("memory/a.md", "---\ndescription: x\n---\n\nThe heron is shared\n")
    project.spec("local/memory/b.md", "The heron is personal\n")
    home.spec("memory/c.md", "The heron is global\n")
    project.spec("memory/entries/dev/bugs.md", "# Bugs\n- [2026-01-02] heron in dev bugs\n")
    project.spec("memory/entries/dev/tips.md", "- heron in dev tips\n")
    project.spec("memory/entries/dev_2/bugs.md", "- heron in other bugs\n")
    project.spec("memory/roles/dev.md", "## Notes\n- [2026-01-02] heron in dev notes\n")
    project.spec("vault/wiki/concepts/bird.md", "# Bird\n\nFirst.\n\nThe heron in a page\n")
    project.spec("local/handoffs/h.md", "---\nbranch: main\n---\n## Goal\nheron in a handoff\n")
    project.spec("log/l.md", "heron in the log\n")
    project.spec("local/BOARD.md", "heron on the board\n")
    archive(project, "s1", "heron in a turn")

    everything = hits(project, "herons", "--limit", "50")
    assert len(everything) == 11
    for hit in everything:
        assert hit["text"].split("\n")[0] in (project / hit["path"]).read_text("utf-8").split("\n")[hit["line"] - 1]
    assert [hit["score"] for hit in everything] == sorted((hit["score"] for hit in everything), reverse=True)
    for source, number in {"facts": 3, "entries": 4, "vault": 1, "handoffs": 2, "archive": 1}.items():
        assert [hit["source"] for hit in hits(project, "heron", "--in", source)] == [source] * number
    assert len(hits(project, "heron", "--in", "vault,archive")) == 2
    assert {text.split()[-2] for text in texts(project, "heron", "--role", "Dev")} == {"dev"}
    assert texts(project, "heron", "--role", "dev", "--category", "bugs") == ["heron in dev bugs"]
    assert len(hits(project, "heron", "--category", "bugs")) == 2
    assert hits(project, "heron", "--role", "nobody") == []


def test_a_fact_edited_or_deleted_by_hand_shows_its_present_text_only(project):
    project.spec("memory/MEMORY.md", "- [Port](port.md): staging listens on 8080\n- lunch is at noon\n")
    fact = project.spec("memory/port.md", "staging listens on 8080\n")
    assert texts(project, "staging") == ["staging listens on 8080"]
    before = fact.stat()
    fact.write_text("staging listens on 9090\n")
    os.utime(fact, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert texts(project, "staging") == ["staging listens on 9090"]
    assert texts(project, "8080") == []
    fact.unlink()
    assert texts(project, "staging lunch") == ["lunch is at noon"]


LINES = ["- kiwi one <!-- id:a1 -->", "- kiwi two", "- kiwi two <!-- id:b2 supersedes:a1 -->", "  kiwi more", "# h", ""]


@given(st.lists(st.tuples(st.integers(0, 9), st.lists(st.sampled_from(LINES), max_size=3)), min_size=1, max_size=3))
def test_an_updated_index_equals_a_new_one(project, edits):
    lines = []
    for keep, added in edits:
        lines = lines[:keep] + added
        project.spec("memory/entries/dev/tips.md", "".join(f"{line}\n" for line in lines).encode())
        updated = [hit | {"score": 0} for hit in hits(project, "kiwi")]
    with patch.object(passages, "ENTRIES_STRETCH", 1):
        assert updated == [hit | {"score": 0} for hit in hits(project, "kiwi", "--rebuild")]


def test_a_superseded_entry_is_hidden_and_an_expired_fact_is_marked(project):
    project.spec("memory/entries/dev/tools.md", "- use pnpm <!-- id:a1 -->\n- use yarn <!-- id:b2 supersedes:a1 -->\n")
    project.spec("memory/goal.md", "---\nmetadata:\n  expires: 2020-03-31\n---\nShip the beta\n")
    assert texts(project, "use pnpm") == ["use yarn"]
    assert texts(project, "beta") == ["[EXPIRED 2020-03-31] Ship the beta"]
    assert "[EXPIRED 2020-03-31] Ship" in project.run("memory", "search", "beta").out
    assert project.data(".agnostic-ai/local/recalls.json")["facts"]["project/goal"][0] == 2


@pytest.mark.parametrize(
    ("text", "queries"),
    [
        ("Le café de Zoë", ["cafe", "CAFÉ", "cafe\u0301", "zoe"]),
        ("Straße in Łódź og København", ["strasse", "lodz", "kobenhavn"]),
        ("Η βάση δεδομένων", ["βαση", "ΒΆΣΗ"]),  # noqa: RUF001
        ("生产环境的数据库使用Postgres部署", ["数据库", "库", "postgres", "我们用什么数据库"]),
        ("本番のデプロイは金曜日に行わない", ["デプロイ", "金曜", "ﾃﾞﾌﾟﾛｲ"]),
        ("데이터베이스는 매일 백업된다", ["데이터베이스", "백업"]),
        ("ฐานข้อมูลสำรองทุกวัน", ["ข้อมูล"]),
        ("डेटाबेस का बैकअप", ["बैकअप"]),
        ("call refreshToken in src/auth_client.py", ["refresh", "refreshToken", "src/auth_client.py", "clie"]),
        ("to be or not", ["to be", "NOT"]),
    ],
)
def test_words_are_found_however_they_are_written(project, text, queries):
    project.spec("memory/entries/dev/all.md", f"- {text}\n- unrelated 天気 line\n")
    for query in queries:
        assert texts(project, query) == [text], query


@given(st.text(st.sampled_from("\"'*^:(){}-+,\\%_ \0\n\udc80é数\u0301aNEAR") | st.characters(), max_size=30))
def test_any_query_is_safe(project, noise):
    if not project.has(".agnostic-ai/memory/a.md"):
        project.spec("memory/a.md", "The heron flies\n")
    assert texts(project, f"{noise} heron {noise}") == ["The heron flies"]
    project.run("memory", "search", "--", f" {noise}")


def test_a_query_may_start_with_a_dash(project):
    project.spec("memory/a.md", "Never run rm -rf\n")
    assert "Never" in project.run("memory", "search", "-rf", "--limit", "1").out


def test_a_quoted_phrase_ranks_first(project):
    project.spec("memory/entries/dev/all.md", "- the long release branch rule\n- branch release\n- other\n")
    assert texts(project, '"release branch"')[0] == "the long release branch rule"


def scramble(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xa5" * (len(data) - 4096))


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink(),
        scramble,
        run_sql("DROP TABLE passage_words"),
        run_sql("PRAGMA user_version = 99"),
        run_sql("UPDATE passages SET details = '{'"),
    ],
)
def test_a_damaged_index_rebuilds_itself(project, damage):
    project.spec("memory/a.md", "The heron flies\n")
    hits(project, "heron")
    damage(project / INDEX)
    assert texts(project, "heron") == ["The heron flies"]
    with closing(sqlite3.connect(project / INDEX)) as connection:
        assert connection.execute("SELECT text FROM passages").fetchall() == [("The heron flies",)]


def test_search_works_where_the_index_cannot_be_written(project):
    project.spec("memory/a.md", "The heron flies\n")
    project.spec("local/cache", "a file where the folder should be")
    assert texts(project, "heron") == ["The heron flies"]


def test_links_lead_neither_reads_nor_writes_out_of_the_project(project, tmp_path):
    outside = Project(tmp_path / "outside")
    private = outside.write("private.md", "- heron outside\n")
    project.spec("memory/a.md", "The heron flies\n")
    for name, target in {
        "memory/b.md": private,
        "memory/entries/dev": outside.root,
        "log": outside.root,
        "vault/page.md": private,
        "vault/folder": outside.root,
        "local/cache/index.sqlite3": private,
    }.items():
        link = project / f".agnostic-ai/{name}"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(target)
    assert texts(project, "heron") == ["The heron flies"]
    assert outside.tree() == {"private.md": (b"- heron outside\n", False)}


def test_files_as_people_save_them(project):
    project.spec("memory/a.md", "heron wide\r\n".encode("utf-16"))
    project.spec("memory/b.md", b"heron caf\xe9\n")
    project.spec("memory/c.md", "---\nkey: [unclosed\n---\nheron broken\n")
    project.spec("vault/binary.md", b"\x89PNG\0\0\xff heron")
    assert sorted(hit["name"] for hit in hits(project, "heron")) == ["a", "b", "c"]


def test_archive_hits_name_their_session_and_turn(project):
    archive(project, "s1", "Which queue do we use?", "RabbitMQ, since March.", "Thanks", "filler " * 900 + "walrus")
    archive(project, "s2", "Which queue is slow?", date="2026-07-09T10:00:00Z")
    assert hits(project, "rabbitmq")[0].items() >= {"session": "s1", "turn": 2, "speaker": "assistant"}.items()
    assert ("s1", 2) in [(hit["session"], hit["turn"]) for hit in hits(project, "queue")]
    assert hits(project, "the queue in July")[0]["session"] == "s2"
    (long,) = hits(project, "walrus")
    assert long["turn"] == 4 and len(long["text"]) <= passages.MAX_PASSAGE
    place, excerpt = project.run("memory", "search", "walrus").out.splitlines()
    assert "turn 4" in place and excerpt.endswith("walrus") and len(excerpt) < 300


def test_a_page_is_cut_at_paragraphs_and_headings_stay_with_their_text(project):
    steps = "## Steps\n```sh\n# comment\n\nmake walrus\n```"
    project.spec("vault/page.md", f"# Heron\n\n## Goal\nFly.\n{steps}\n\nLand.\n")
    assert texts(project, "heron") == ["# Heron\n\n## Goal\nFly."]
    assert [(hit["line"], hit["text"]) for hit in hits(project, "walrus")] == [(5, steps)]


def test_one_long_page_does_not_crowd_out_the_others(project):
    project.spec("vault/long.md", "".join(f"heron heron {number}\n\n" for number in range(500)))
    project.spec("vault/short.md", "a page that names the heron once, among other words\n")
    assert len(hits(project, "heron")) == 2


def test_narrowing_a_large_search_keeps_the_best_hits(project, monkeypatch):
    lines = [f"- {('red', 'green', 'blue')[n % 3]} {('cat', 'dog', 'owl', 'elk')[n % 4]} n{n}\n" for n in range(3000)]
    project.spec("memory/entries/dev/all.md", "".join(lines))
    project.spec("memory/entries/ops/all.md", "- red cat of another role\n")
    project.spec("memory/fact.md", "red\n")
    searches = [("red cat n7",), ("red",), ("blue owl",), ("red n1",), ("red cat dog", "--role", "ops")]
    whole = [[hit["score"] for hit in hits(project, *search)] for search in searches]
    monkeypatch.setattr(keywords, "SCORED_AT_MOST", 400)
    assert [[hit["score"] for hit in hits(project, *search)] for search in searches] == whole
    assert texts(project, "red")[0] == "red"


def test_batch_mode_answers_each_line(project):
    project.spec("memory/entries/dev/all.md", "- heron\n- walrus\n")
    answers = map(json.loads, project.run("memory", "search", "-", stdin='walrus\r\n\n"\nheron').out.splitlines())
    assert [[hit["text"] for hit in answer["hits"]] for answer in answers] == [["walrus"], [], [], ["heron"]]


def test_searches_at_once_all_succeed(project):
    project.spec("memory/entries/dev/all.md", "".join(f"- heron {number}\n" for number in range(500)))
    result = project.shell("for n in 1 2 3 4; do agnostic-ai memory search heron --limit 1 & done; wait")
    assert (result.out.count("  heron "), result.err) == (4, "")


def test_each_worktree_searches_its_own_files_and_the_shared_personal_ones(project, tmp_path):
    project.spec("memory/a.md", "heron on main\n")
    project.commit()
    project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Project(tmp_path / "linked")
    linked.spec("memory/a.md", "heron on a branch\n")
    project.spec("local/memory/mine.md", "my heron\n")
    assert sorted(texts(linked, "heron")) == ["heron on a branch", "my heron"]
    assert sorted(texts(project, "heron")) == ["heron on main", "my heron"]
    assert project.git("status", "--porcelain") == ""


def test_an_empty_store_finds_nothing_and_makes_no_index(project):
    assert project.run("memory", "search", "heron").out == ""
    assert not project.has(INDEX)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ((), "no query"),
        (("x", "--in", "handof"), "handoffs"),
        (("x", "--limit", "0"), "1 or more"),
        (("x", "--in", "vault", "--role", "dev"), "only entries"),
        (("x", "--role", ""), "cannot be a role"),
    ],
)
def test_bad_usage(project, flags, message):
    assert message in project.run("memory", "search", *flags, status=2).err
