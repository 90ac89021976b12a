"""Search by meaning, with the real model."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from embedding_model import HUB, model_in
from systems import needs_semantic

from agnostic_ai.memory.search.background import refresh_in_background
from agnostic_ai.memory.search.semantic import similarities
from agnostic_ai.memory.stores import open_stores

ENTRIES = """\
    - The database is backed up every night
    - Automobiles are parked behind the office
    - Indent with four spaces
    """

pytestmark = needs_semantic


@pytest.fixture
def stocked(project):
    project.spec("memory/entries/dev/all.md", ENTRIES)
    return project


@pytest.fixture
def model(home):
    return model_in(home)


def texts(project, query, *flags):
    return [hit["text"] for hit in project.run("memory", "search", query, "--json", *flags).json["hits"]]


def vectors(project):
    with closing(sqlite3.connect(project / ".agnostic-ai/local/cache/index.sqlite3")) as connection:
        return connection.execute("SELECT count(*) FROM vectors").fetchone()[0]


def test_turning_it_on_fetches_the_model_by_name(stocked, model):
    result = stocked.start("agnostic-ai memory semantic on", **HUB)
    assert result.status == 0, result.text
    assert "Embedding passages: 3 of 3" in result.err
    assert stocked.data("agnostic-ai.local.yaml") == {"search": {"semantic": True}}
    found = stocked.start('agnostic-ai memory search "where do I leave my car" --json', **HUB)
    assert json.loads(found.out)["hits"][0]["text"].startswith("Automobiles")


def test_a_paraphrase_is_found_and_edits_are_followed(stocked, model):
    query = "where can I leave my car"
    assert texts(stocked, query) == []
    stocked.run("memory", "semantic", "on", "--model", model)
    assert texts(stocked, query) == ["Automobiles are parked behind the office"]
    assert texts(stocked, query, "--no-semantic") == texts(stocked, query, "--role", "other") == []
    assert texts(stocked, "spaces")[0] == "Indent with four spaces"
    assert texts(stocked, "quantum chromodynamics") == []
    stocked.spec("memory/entries/dev/all.md", "- Vehicles go in the garage\n")
    assert texts(stocked, query) == ["Vehicles go in the garage"]
    assert vectors(stocked) == 1
    stocked.run("memory", "semantic", "off")
    assert texts(stocked, query) == []


def test_similarities_tell_a_paraphrase_from_another_topic(stocked, model, monkeypatch):
    monkeypatch.chdir(stocked.root)
    text, others = "We back up the DB nightly", ["The database is backed up every night", "Indent with four spaces"]
    assert similarities(open_stores(), text, others) is None
    stocked.run("memory", "semantic", "on", "--model", model)
    same, other, itself = similarities(open_stores(), text, [*others, text])
    assert other < 0.3 < 0.6 < same < itself == pytest.approx(1, abs=1e-4)


def test_a_detached_process_embeds_what_is_new(stocked, model, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.chdir(stocked.root)
    stocked.run("memory", "semantic", "on", "--model", model)
    stocked.spec("memory/new.md", "One more\n")

    def record(*given, **options):
        started.append(popen(*given, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    refresh_in_background(open_stores())
    assert [process.wait() for process in started] == [0]
    assert vectors(stocked) == 4


def test_the_committed_manifest_starts_no_download(stocked, home):
    stocked.manifest(more="search: {semantic: true}")
    result = stocked.start("agnostic-ai memory search database")
    assert "backed up" in result.out
    assert "not downloaded" in result.err and "memory semantic on" in result.err
    assert not list(home.root.rglob("models--*"))


def test_the_committed_manifest_chooses_no_model(stocked, model):
    stocked.manifest(more=f"search: {{semantic: true, model: '{model}'}}")
    result = stocked.run("memory", "search", "where can I leave my car")
    assert result.out == "" and "only the repository names the model" in result.err


def test_a_folder_without_a_working_model_is_refused_and_nothing_is_saved(stocked, model):
    (model / "onnx/model_quantized.onnx").write_bytes(b"cut off")
    assert "does not load" in stocked.run("memory", "semantic", "on", "--model", model, status=2).err
    assert "no embedding model" in stocked.run("memory", "semantic", "on", "--model", "./none", status=2).err
    assert not stocked.has("agnostic-ai.local.yaml")


def test_without_the_extra_keywords_still_serve(stocked, monkeypatch):
    monkeypatch.delitem(sys.modules, "agnostic_ai.memory.search.embedder", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    stocked.write("agnostic-ai.local.yaml", "search: {semantic: true}\n")
    result = stocked.run("memory", "search", "database")
    assert "backed up" in result.out and '"onnxruntime>=' in result.err
    stocked.run("memory", "search", "database", "--semantic", status=2)


def test_store_shows_a_paraphrase_only_with_the_model(stocked, model):
    def similar(text):
        return [old["text"] for old in stocked.run("memory", "store", "dev", "all", text, "--json").json["similar"]]

    assert similar("We take a nightly DB backup") == []
    stocked.run("memory", "semantic", "on", "--model", model)
    assert similar("Cars park at the back of the building") == ["Automobiles are parked behind the office"]
    assert similar("Invoices round half to even") == []
