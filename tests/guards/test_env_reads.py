"""A look into an env file is stopped just if what it prints holds a secret."""

import os
import shutil
import subprocess
import sys

import pytest
from guard_support import assert_all, verdicts
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.guards.files.env_settings import EnvFile
from agnostic_ai.guards.rules.exposure import is_secret_variable

pytestmark = pytest.mark.usefixtures("repository")

KEY, PASSWORD = "Zq81xW7c0Lm3Vb92Kd5Ty64H", "7pw@x9"
SETTINGS = f"""# The shop's settings (see https://example.com/docs/v2).
MODEL=openai/gpt-4o-mini  # The default since 2025.
API_URL="https://api.example.com/v1"
API_KEY=sk_made_{KEY}
DATABASE_URL=postgres://shop:{PASSWORD}@db.example.com:5432/shop
HOOK_URL=https://example.com/hooks/{KEY}
CACHE_DATABASE_URL=file:./dev.db
"""
SHOWING = [
    "head -4 .env",
    "tail -3 .env",
    "sed -n 4p .env",
    "sed 1,4d .env",
    "cut -d= -f2 .env | sed 's/=.*/=***/'",
    "cat .env | head -5 | tail -1",
    "grep HOOK .env",
    "grep _URL .env | sed -E 's#//[^@]*@#//***@#'",
    "grep DATABASE .env | cut -d@ -f1",
    "sed -E 's/(KEY=).*/\\1***/' .env",
    "sed -E 's/(=.{30}).*/\\1/' .env",
    "grep API_KEY .env | sed 's/pk_.*/hidden/'",
    "grep API_KEY .env | sed -E 's/=[^\\s]+/=/'",
    "grep -oE 'API_KEY=.{30}' .env",
    "grep -vE 'KEY|DATABASE' .env",
    "awk -F= '/KEY/ {print substr($2,1,30)}' .env",
    "sed -n 6p .env.development .env",
    "cat .env | sort | head -2",
    "{ cat .env; cat .env; } | sed -n 11p",
    "cat .env | head -1 - .env | head -1; cat .env | tail -3",
    "echo $(cat .env) | head -1",
    "source .env; echo $DATABASE_URL | sed -E 's#:[^:@]*@#:***@#'",
    "source .env; echo $DATABASE_URL | cut -d@ -f2",
    "source .env; echo $DATABASE_URL | sed s/mysql:.*@//",
    "source .env; echo $API_KEY $DATABASE_URL | sed 's/postgres.*//'",
    "source .env; echo $API_KEY | sed 's/sk_//'",
    "source .env; { echo key:; echo $API_KEY; } | sed 1d",
    "source .env; echo ${API_KEY:3} | sed 's/sk_.*//'",
    "source .env; { echo $DATABASE_URL; echo $API_KEY; } | sed 's/.*@//'",
    "source .env; { echo $DATABASE_URL; echo $DATABASE_URL; } | sed 1d",
    "source .env; echo $API_KEY | sed 's/.*//' | cat - <(echo $API_KEY)",
    "echo NEW=$MAIL_TOKEN >> .env; tail -1 .env | cat; tail -n +8 .env",
]
HIDING = [
    "head -3 .env",
    "head -n 2 < .env",
    "source .env; echo $DATABASE_URL | sed 's/.*@//'",
    "source .env; echo \"URL: $DATABASE_URL\" | sed -E 's#//.*@#//***@#'",
    "set -a; source .env; printenv DATABASE_URL | awk -F@ '{print $NF}' | cut -d/ -f1",
    "echo $MAIL_TOKEN | sed -E 's/(.{4}).*/\\1***/'",
    "sed -n 2,3p .env",
    "cat .env | head -3 | tail -1",
    "grep MODEL .env",
    "grep -n API_URL .env | cut -d= -f2 | tr -d '\"'",
    "grep -o API_KEY= .env",
    "grep -oE '^API_KEY=.{10}' .env",
    "grep -vE 'KEY|DATABASE|HOOK' .env",
    "cat .env | grep -v KEY | grep -v _URL",
    "grep ^DATABASE_URL .env | sed 's/.*@//'",
    "grep ^DATABASE_URL .env | sed -E 's#//.*@#//***@#'",
    "grep ^DATABASE_URL .env | awk -F@ '{print $NF}'",
    "grep API_KEY .env | head -1 | sed -E 's/(sk_[a-z]+_).+/\\1<REDACTED>/'",
    "sed -E 's/(KEY|URL)=.*/\\1=***/' .env",
    "sed 's/\\(=...\\).*/\\1***/' .env",
    """awk -F= '{print $1"="substr($2,1,3)}' .env""",
]


@pytest.mark.skipif(sys.platform != "linux", reason="needs GNU's programs")
@pytest.mark.parametrize("command", SHOWING + HIDING)
def test_a_filter_is_stopped_just_if_a_secret_gets_through(project, monkeypatch, command):
    monkeypatch.setenv("MAIL_TOKEN", KEY)
    project.write(".env", SETTINGS)
    project.write(".env.development", "A=1\nB=2\n")
    is_stopped = verdicts(project, [command])[command] == "secret"
    printed = subprocess.run(["bash", "-c", command], cwd=project.root, capture_output=True, text=True, check=False)
    is_shown = KEY[:14] in printed.stdout or PASSWORD[:2] in printed.stdout or PASSWORD[-2:] in printed.stdout
    assert (is_shown, is_stopped) == (command in SHOWING, command in SHOWING)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("X=us-east-1", None),
        ("export X='Full Stack Shop'", None),
        ("X=./logs/${USER}/out.txt", None),
        ("X=team@example.com", None),
        ("X=llama3.1:70b", None),
        ("X_TOKEN=", None),
        ("X_DATABASE_URL=postgres://localhost/shop", None),
        ("X=hunter2", "secret"),
        (f"X={KEY}", "secret"),
        ("X=550e8400-e29b-41d4-a716-446655440000", "secret"),
        ("X=Server=db;User=sa;Password=open", "secret"),
        ("X=shop:open@tcp(db)/shop", "secret"),
        ("X=https://example.com/?token=open", "secret"),
        ("X=https://open@example.com", "secret"),
        ("X=one two three four five six", "secret"),
        ("X_SALT=open-sesame", "secret"),
        ("X=1  # The password: open", "secret"),
        (f"X=1  # It was {KEY}", "secret"),
        ("X_KEY='an open quote", "secret"),
        ("X=postgres://shop:open/sesame@db/shop", "secret"),
        ("X=http://localhost:3000/@vite/client", None),
        ("X=   # Not set.", None),
        ("X", "secret"),
    ],
)
def test_a_value_may_be_shown_if_it_is_plain_words(project, line, verdict):
    for start, end in [("", "\n"), ("\ufeff", "\r\n")]:
        (project / ".env").write_bytes(f"{start}{line}{end}API_KEY={KEY}{end}".encode())
        assert_all(project, verdict, ["head -1 .env"])


def test_a_mask_must_hold_for_each_value_that_the_variable_has_here(project, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    mask = "echo $DATABASE_URL | sed -E 's#:[^:@]*@#:***@#'"
    assert_all(project, "secret", [mask])
    project.write(".env", "DATABASE_URL=postgres://shop:open@db/shop\n")
    assert_all(project, None, [mask])
    assert_all(project, "secret", [f'ssh host "{mask}"'.replace("$", "\\$")])
    project.write("apps/api/.env", "DATABASE_URL=postgres://db/shop?password=open\n")
    assert_all(project, "secret", [mask])


def test_a_search_of_a_folder_is_stopped_only_by_a_sure_secret(project):
    project.write(".env", f'REMOTE=ssh://git@example.com/shop\nAPI_KEY="{KEY}\nPORT="1"\n')
    assert_all(project, None, ["grep -rn REMOTE ."])
    assert_all(project, "secret", ["grep -rn API_KEY ."])
    project.write(".env", "FLAGS='--db postgres://shop:open@db/shop'\n")
    assert_all(project, "secret", ["grep -rn FLAGS ."])


def test_line_numbers_run_on_through_the_files_of_a_glob(project):
    project.write("a.env", "A=1\nB=2\n")
    project.write("b.env", f"API_KEY={KEY}\nC=3\nD=4\n")
    assert_all(project, "secret", ["sed -n 3p [ab].env"])


def test_the_whole_file_stays_closed_though_nothing_in_it_looks_secret(project):
    for text in ("PORT=3000\n", ""):
        project.write(".env", text)
        assert_all(project, "secret", ["cat .env", "head .env", "cat .env | tail -5", "sed -n p .env"])


def test_a_list_of_names_may_not_show_the_lines_of_a_private_key(project):
    names = ["cut -d= -f1 .env", "sed 's/=.*/=***/' .env", "grep -v '^#' .env | awk -F= '{print $1}'"]
    project.write(".env", f"# It was {KEY}\nAPP_KEY={KEY}\n")
    assert_all(project, None, names)
    project.write(".env", f'PORT=3000\nAPP_KEY="made up\n{KEY}\n{KEY}"\n')
    assert_all(project, "secret", names)
    assert_all(project, None, ["grep -oE '^[A-Z_]+=' .env", "grep = .env | cut -d= -f1", "wc -l .env"])


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs a POSIX bash")
@pytest.mark.parametrize(
    ("command", "is_showing"),
    [
        ("export $(grep -v '^#' .env.local | xargs) && true", True),
        ("export $(cat .env.local)", True),
        ("export $(cat .env | grep REDIS | xargs)", True),
        ("export $(grep -v '^#' .env | xargs)", False),
        ("export $(grep MODEL= .env | cut -d' ' -f1)", False),
        ("export A=1 $(cat .env.local)", False),
        ("export $(cat .env.local) > /dev/null", False),
        ("[ -f .env.local ] && export $(cat .env.local | xargs)", False),
        ("cp .env .env.local && export $(grep API_KEY .env.local)", False),
    ],
)
def test_export_with_nothing_to_export_prints_the_environment(project, monkeypatch, command, is_showing):
    monkeypatch.setenv("MAIL_TOKEN", KEY)
    project.write(".env", f"MODEL=small\nAPI_KEY={KEY}\n")
    is_stopped = verdicts(project, [command])[command] == "secret"
    printed = subprocess.run(["bash", "-c", command], cwd=project.root, capture_output=True, text=True, check=False)
    assert (KEY in printed.stdout, is_stopped) == (is_showing, is_showing)


def test_export_passes_if_the_environment_has_no_secret(project, monkeypatch):
    for name in filter(is_secret_variable, list(os.environ)):
        monkeypatch.delenv(name)
    assert_all(project, None, ["export $(cat .env.local)"])


SHAPES = ["{}", '"{}"', "'{}'", "{} # note", '"a\n{}\n"', "https://me:{}@host/x", "https://host/?a={}", "a {} b"]
NOISE = st.text("A=#'\"\\ \n\r", max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(NOISE, st.sampled_from(["A", "A_KEY", "# A", "export A_URL"]), st.sampled_from(SHAPES), NOISE)
def test_a_random_key_is_secret_wherever_it_stands(tmp_path_factory, before, name, shape, after):
    path = tmp_path_factory.getbasetemp() / "fuzzed.env"
    path.write_bytes(f"{before}\n{name}={shape.format(KEY)}\n{after}".encode())
    file = EnvFile(str(path))
    (line,) = (line for line in file.lines if KEY in line.text)
    assert any(file.secrets_in([line.part(line.text.index(KEY)).part(0, len(KEY))]))
