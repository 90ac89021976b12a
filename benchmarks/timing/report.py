"""The targets, and the measurements beside them as Markdown."""

import sys
from statistics import median

OURS, RULESYNC, RULER = TOOLS = "agnostic-ai", "rulesync", "ruler"
FIRST, CLONE = "First sync", "Check in a fresh clone"
AGAIN = "Second sync, which records"
SYNC, CHECK = "Sync, nothing changed", "Check, nothing changed"
CHANGED = "Sync, one rule changed"
STAGED = "Check against the index"
BARE = "python -c pass"

SPEED_UPS = {FIRST: {RULESYNC: 5, RULER: 1.5}, CLONE: {RULESYNC: 5}, SYNC: {RULESYNC: 20}, CHECK: {RULESYNC: 20}}
TARGETED_SCALES = (1, 10)
HOOK_LIMITS = {"memory": 4, "guard": 4, "hints": 4, "brief": 6, "archive": 6}


def progress(text):
    print(text, file=sys.stderr, flush=True)


def sync_table(by_scale):
    rows = []
    for scale, samples in by_scale.items():
        for work in (FIRST, CLONE, AGAIN, SYNC, CHECK, CHANGED):
            times = {tool: _seconds(samples[work, tool]) for tool in TOOLS if samples[work, tool]}
            ratios = {tool: times[tool] / times[OURS] for tool in times}
            cells = [f"{_time(times[t])} ({ratios[t]:.1f} times)" if t in times else "" for t in TOOLS[1:]]
            wanted = SPEED_UPS.get(work, {}) if scale in TARGETED_SCALES else {}
            verdicts = [f"{t} {n} times: {_verdict(ratios[t] >= n)}" for t, n in wanted.items() if t in times]
            if work == CHANGED and scale in TARGETED_SCALES:
                verdicts = [f"no slower than the first: {_verdict(times[OURS] <= _seconds(samples[FIRST, OURS]))}"]
            rows.append([f"{scale}x", work, _time(times[OURS]), *cells, "; ".join(verdicts)])
    return _table(["Size", "Work", *TOOLS, "Target"], rows)


def limits_table(by_scale):
    rows = []
    for scale, samples in by_scale.items():
        peaks = {t: median(s.megabytes for s in samples[FIRST, t]) for t in TOOLS if samples[FIRST, t]}
        verdict = ""
        if scale == 1 and RULESYNC in peaks:
            verdict = f"a third of rulesync's: {_verdict(peaks[OURS] <= peaks[RULESYNC] / 3)}"
        elif scale == 100:
            verdict = f"under 200 MB: {_verdict(peaks[OURS] < 200)}"
        rows.append([f"Peak memory at {scale}x", *(f"{peaks[t]:.0f} MB" if t in peaks else "" for t in TOOLS), verdict])
    for work in (FIRST, CLONE, SYNC, CHANGED) if 100 in by_scale else ():
        large, small = by_scale[100], by_scale[10]
        growth = {t: _seconds(large[work, t]) / _seconds(small[work, t]) for t in TOOLS if large[work, t]}
        cells = [f"{growth[t]:.1f} times" if t in growth else "" for t in TOOLS]
        rows.append([f"10x to 100x: {work.lower()}", *cells, f"at most 12: {_verdict(growth[OURS] <= 12)}"])
    return _table(["Measure", *TOOLS, "Target"], rows)


def large_table(samples):
    plain, staged = _seconds(samples[CLONE]), _seconds(samples[STAGED])
    ratio = staged / plain
    row = ["12,000 files", _time(plain), f"{_time(staged)} ({ratio:.1f} times)", f"at most 3: {_verdict(ratio <= 3)}"]
    return _table(["Repository", CLONE, STAGED, "Target"], [row])


def hook_table(samples):
    bare = _seconds(samples[BARE])
    rows = [[f"`{BARE}`", _time(bare), "", ""]]
    for name, limit in HOOK_LIMITS.items():
        taken = _seconds(samples[name])
        verdict = f"at most {limit}: {_verdict(taken / bare <= limit)}"
        rows.append([f"`hook {name}`", _time(taken), f"{taken / bare:.1f}", verdict])
    return _table(["Process", "Time", "Times a bare start", "Target"], rows)


def _seconds(samples):
    return median(sample.seconds for sample in samples)


def _time(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _verdict(is_met):
    return "met" if is_met else "**missed**"


def _table(headings, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in [headings, ["---"] * len(headings), *rows])
