"""The targets, and the measurements beside them as Markdown."""

import sys
from statistics import median

OURS, RULESYNC, RULER = TOOLS = "agnostic-ai", "rulesync", "ruler"
FIRST, CLONE = "First sync", "Check in a fresh clone"
SYNC, CHECK = "Sync, nothing changed", "Check, nothing changed"
CHANGED = "Sync, one rule changed"
STAGED = "Check against the index"
BARE = "python -c pass"

SPEED_UPS = {FIRST: {RULESYNC: 7, RULER: 1.5}, CLONE: {RULESYNC: 5}, SYNC: {RULESYNC: 20}, CHECK: {RULESYNC: 20}}
TARGETED_SCALES = (1, 10)
HOOK_LIMITS = {"memory": 4, "guard": 4, "hints": 4, "brief": 6, "archive": 6}
SWITCH_STARTS, SWITCH_MEGABYTES = 12, 60


def progress(text):
    print(text, file=sys.stderr, flush=True)


def sync_table(by_scale):
    rows = []
    for scale, samples in by_scale.items():
        for work in (FIRST, CLONE, SYNC, CHECK, CHANGED):
            times = _times(samples, work)
            cells = {tool: f"{_time(taken)} ({taken / times[OURS]:.1f} times)" for tool, taken in times.items()}
            cells[OURS] = _time(times[OURS])
            rows.append([f"{scale}x", work, *_by_tool(cells), _speed_verdict(scale, work, samples)])
    return _table(["Size", "Work", *TOOLS, "Target"], rows)


def _speed_verdict(scale, work, samples):
    if scale not in TARGETED_SCALES:
        return ""
    times = _times(samples, work)
    if work == CHANGED:
        return f"no slower than the first: {_verdict(times[OURS] <= _seconds(samples[FIRST, OURS]))}"
    verdicts = []
    for tool, wanted in SPEED_UPS[work].items():
        if tool in times:
            verdicts.append(f"{tool} {wanted} times: {_verdict(times[tool] / times[OURS] >= wanted)}")
    return "; ".join(verdicts)


def limits_table(by_scale):
    rows = [_memory_row(scale, samples) for scale, samples in by_scale.items()]
    if 10 in by_scale and 100 in by_scale:
        rows += [_growth_row(work, by_scale[10], by_scale[100]) for work in (FIRST, CLONE, SYNC, CHANGED)]
    return _table(["Measure", *TOOLS, "Target"], rows)


def _memory_row(scale, samples):
    peaks = {tool: median(sample.megabytes for sample in samples[FIRST, tool]) for tool in _times(samples, FIRST)}
    verdict = ""
    if scale == 1 and RULESYNC in peaks:
        verdict = f"a third of rulesync's: {_verdict(peaks[OURS] <= peaks[RULESYNC] / 3)}"
    elif scale == 100:
        verdict = f"under 200 MB: {_verdict(peaks[OURS] < 200)}"
    cells = {tool: f"{peak:.0f} MB" for tool, peak in peaks.items()}
    return [f"Peak memory at {scale}x", *_by_tool(cells), verdict]


def _growth_row(work, small, large):
    growth = {tool: taken / _seconds(small[work, tool]) for tool, taken in _times(large, work).items()}
    cells = {tool: f"{factor:.1f} times" for tool, factor in growth.items()}
    return [f"10x to 100x: {work.lower()}", *_by_tool(cells), f"at most 12: {_verdict(growth[OURS] <= 12)}"]


def _times(samples, work):
    """The median for each tool that did this work."""
    return {tool: _seconds(samples[work, tool]) for tool in TOOLS if samples[work, tool]}


def _by_tool(cells):
    return [cells.get(tool, "") for tool in TOOLS]


def large_table(samples):
    plain, staged = _seconds(samples[CLONE]), _seconds(samples[STAGED])
    ratio = staged / plain
    row = ["12,000 files", _time(plain), f"{_time(staged)} ({ratio:.1f} times)", f"at most 3: {_verdict(ratio <= 3)}"]
    return _table(["Repository", CLONE, STAGED, "Target"], [row])


def hook_table(samples):
    bare = _seconds(samples[BARE])
    rows = [[f"`{BARE}`", _time(bare), "", ""]]
    for name in [name for name in samples if name != BARE]:
        hook, comma, case = name.partition(",")
        taken, limit = _seconds(samples[name]), HOOK_LIMITS[hook]
        verdict = f"at most {limit}: {_verdict(taken / bare <= limit)}"
        rows.append([f"`hook {hook}`{comma}{case}", _time(taken), f"{taken / bare:.1f}", verdict])
    return _table(["Process", "Time", "Times a bare start", "Target"], rows)


def switch_table(by_shape):
    rows = []
    for shape, samples in by_shape.items():
        for name in [name for name in samples if name != BARE]:
            taken, peak = _seconds(samples[name]), max(sample.megabytes for sample in samples[name])
            starts = taken / _seconds(samples[BARE])
            is_met = starts <= SWITCH_STARTS and peak <= SWITCH_MEGABYTES
            verdict = f"at most {SWITCH_STARTS} and {SWITCH_MEGABYTES} MB: {_verdict(is_met)}"
            rows.append([f"`{name}`", shape, _time(taken), f"{starts:.1f}", f"{peak:.0f} MB", verdict])
    return _table(["Process", "Transcript", "Time", "Times a bare start", "Peak memory", "Target"], rows)


def _seconds(samples):
    return median(sample.seconds for sample in samples)


def _time(seconds):
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.2f} s"


def _verdict(is_met):
    return "met" if is_met else "**missed**"


def _table(headings, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in [headings, ["---"] * len(headings), *rows])
