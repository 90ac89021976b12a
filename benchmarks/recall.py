"""Recall of `memory search --in archive` on LoCoMo's conversations, through the installed command.

LoCoMo is by Maharana et al. (ACL 2024, CC BY-NC 4.0), who also labelled each question's evidence. It is not shipped
here. DIR holds its conversations as JSON, one a file or as a list. Exits with 1 if keyword search misses a target.

  python benchmarks/recall.py --data DIR
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from statistics import mean

TARGETS = {"turn@10": 0.75, "conversation@5": 0.88}
UNANSWERABLE = 5  # LoCoMo's category for questions that the conversation does not answer
DEPTH = 100  # hits to read for the first five distinct conversations


def read_samples(folder):
    for path in sorted(folder.glob("*.json")):
        data = json.loads(path.read_text("utf-8"))
        yield from data if isinstance(data, list) else [data]


def write_transcripts(dialogue, folder):
    """Each session as a Claude Code transcript. Returns each turn's session and number, by its LoCoMo id."""
    places = {}
    for session in (key for key in dialogue if re.fullmatch(r"session_\d+", key)):
        began = datetime.strptime(dialogue[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
        lines = []
        for number, turn in enumerate(dialogue[session], 1):
            role = "user" if turn["speaker"] == dialogue["speaker_a"] else "assistant"
            text = f"{turn['speaker']}: {turn['text']} {turn.get('blip_caption', '')}".strip()
            record = {"type": role, "sessionId": session, "uuid": turn["dia_id"], "timestamp": f"{began.isoformat()}Z"}
            lines.append(json.dumps(record | {"message": {"role": role, "content": [{"type": "text", "text": text}]}}))
            places[turn["dia_id"]] = (session, number)
        (folder / f"{session}.jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    return places


def read_questions(sample, places):
    for item in sample["qa"]:
        named = re.findall(r"D\d+:\d+", " ".join(item.get("evidence", [])))
        evidence = {places[name] for name in named if name in places}
        if evidence and item["category"] != UNANSWERABLE:
            yield " ".join(item["question"].split()), evidence


def recall(hits, evidence):
    turns = [(hit["session"], hit["turn"]) for hit in hits]
    sessions = list(dict.fromkeys(session for session, _ in turns))
    wanted = {session for session, _ in evidence}
    return {
        "turn@10": len(evidence.intersection(turns[:10])) / len(evidence),
        "conversation@5": len(wanted.intersection(sessions[:5])) / len(wanted),
    }


def measure(sample, modes):
    """One project, and so one store, for the sample. Returns each question's recall, by mode."""
    with tempfile.TemporaryDirectory() as temp:
        project = Path(temp)
        (project / "agnostic-ai.yaml").write_text("targets: [claude]\n")

        def run(*arguments, stdin=""):
            command = [sys.executable, "-m", "agnostic_ai", *arguments]
            variables = os.environ | {"AGNOSTIC_AI_HOME": str(project / "home")}
            done = subprocess.run(command, cwd=project, env=variables, input=stdin.encode(), capture_output=True)
            if done.returncode:
                sys.exit(done.stderr.decode(errors="replace"))
            return done.stdout

        places = write_transcripts(sample.get("conversation", sample), project)
        imported = json.loads(run("archive", "import", "--target", "claude", "--json", *project.glob("*.jsonl")))
        if imported["added"] != len(places):
            sys.exit(f"{imported['added']} of {len(places)} turns were archived")
        questions = list(read_questions(sample, places))
        batch = "".join(f"{question}\n" for question, _ in questions)
        results = {}
        for mode, flag in modes.items():
            answers = run("memory", "search", "-", "--in", "archive", "--limit", str(DEPTH), flag, stdin=batch)
            pairs = zip(answers.splitlines(), questions, strict=True)
            results[mode] = [recall(json.loads(answer)["hits"], evidence) for answer, (_, evidence) in pairs]
        return results


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--semantic",
        action=argparse.BooleanOptionalAction,
        help="also measure the semantic extra, which downloads its model; by default, if the model is here already",
    )
    args = parser.parse_args()
    modes = {"keyword": "--no-semantic"}
    if has_model() if args.semantic is None else args.semantic:
        modes["semantic"] = "--semantic"
    samples = [measure(sample, modes) for sample in read_samples(args.data)]
    if not samples:
        parser.error(f"{args.data} holds no conversation in a .json file")

    print(f"{len(samples)} conversations, {sum(len(sample['keyword']) for sample in samples)} questions")
    rows = {
        mode: {name: mean(each[name] for sample in samples for each in sample[mode]) for name in TARGETS}
        for mode in modes
    }
    for label, row in (rows | {"target": TARGETS}).items():
        print(f"{label:<10}" + "  ".join(f"{name} {value:.3f}" for name, value in row.items()))
    if "semantic" not in modes:
        print("semantic  not measured; install the extra and pass --semantic")
    return int(any(rows["keyword"][name] < target for name, target in TARGETS.items()))


def has_model():
    from agnostic_ai.base.errors import InputError
    from agnostic_ai.memory.search.semantic import DEFAULT_MODEL, load_model

    try:
        load_model(DEFAULT_MODEL, may_download=False)
    except InputError:
        return False
    return True


if __name__ == "__main__":
    sys.exit(main())
