"""A copy spares its original only if it keeps the files. Each command is judged and then run."""

import shlex
import shutil
import sys

import pytest
from guard_support import assert_all, verdicts

pytestmark = pytest.mark.usefixtures("repository")

STATE = """
mkdir -p pics/a pics/b template/src && echo theirs > template/src/app.py && echo other > template/other.py
git add template && git commit -qm template
echo WORK1 > src/app.py; echo WORK2 > notes.txt; echo WORK3 > todo.txt; echo KEY=WORK4 > .env
echo WORK5 > pics/a/1.png; echo WORK6 > pics/b/1.png
touch -t 202001010000 src/* *.txt pics/*/*
"""
SEARCH = """
grep -raho WORK. --exclude-dir=.git .
git log -p -m --all
find . -name '*.tgz' -exec tar xzOf {} ';'
find . -name '*.zip' -exec unzip -p {} ';'
"""

LOSING = [
    # Two files get one name.
    "mv notes.txt all; mv todo.txt all",
    "mkdir all && mv pics/a/1.png all && mv pics/b/1.png all",
    "mv pics/a/* docs; mv pics/b/* docs",
    'for file in *.txt; do mv "$file" all; done',
    'for file in pics/*/*.png; do mv "$file" pics; done',
    'for file in pics/*/*.png; do cp "$file" docs; done; rm -r pics',
    "find pics -name '*.png' -exec mv {} docs ';'",
    """for file in *.txt; do mv "$file" "$(echo "$file" | sed 's/.*[.]/all./')"; done""",
    'for file in pics/*/*.png; do mv "$file" "docs/$(basename $file)"; done',
    "find pics -type f | xargs -I{} mv {} docs",
    "mv pics/*/*.png docs; rm -r pics",
    "cp pics/a/* docs && cp pics/b/* docs && rm -r pics",
    "cp notes.txt kept; cp todo.txt kept; rm notes.txt todo.txt",
    # The call destroys its own backup.
    "cp notes.txt kept; rm notes.txt; rm kept",
    "cp notes.txt kept; rm kept; rm notes.txt",
    "cp notes.txt docs; rm notes.txt; rm -r docs",
    "cp notes.txt kept; echo new > notes.txt; rm kept",
    "cp .env .env.bak && cp .env.development .env; rm .env.bak",
    "cp .env .env.bak && cp .env.development .env && cp .env .env.bak",
    "cp src/app.py kept && git checkout src/app.py && rm kept",
    "cp -R src kept && rm -rf src kept",
    "mv notes.txt kept; echo new > kept",
    "mv notes.txt one; mv one two; wc -l two; rm two",
    "mv src/app.py docs/guide.md && git checkout docs/guide.md",
    "tar czf src/kept.tgz src; rm -r src",
    "tar czf kept.tgz src && rm -r src && rm kept.tgz",
    "rsync -a --remove-source-files pics/ kept/ && rm -r kept",
    "mv notes.txt docs && git clean -fd docs",
    "mv src/app.py docs/guide.md && git reset --hard",
    "cp src/app.py docs/kept && git checkout . && git clean -fd docs",
    "cp src/app.py kept && git reset --hard && rm kept",
    "cp src/app.py kept && git add kept && git reset --hard",
    "git diff > docs/work.patch && git reset --hard && git clean -fd docs",
    "git diff > src/work.patch && rm -r src",
    # Git saves only a part, or gives it back.
    "git stash && rm -r pics",
    "git stash && git stash pop && rm -r src",
    "git stash push docs && rm -r src",
    "git commit -am ''; rm -r src",
    "git commit -am work && git reset HEAD~1 && rm -r src",
    "cp src/changed.py kept && git reset --hard",
    # The copy does not hold the files.
    "ln -s notes.txt link && rm notes.txt",
    "cp pics kept; rm -r pics",
    'for file in src/*; do mv "$file" missing/; done; rm -r src',
    'for file in pics/*; do cp "$file" docs; done; rm -r pics',
    "rsync -a --exclude app.py src/* docs && rm -r src",
    "cp -n notes.txt docs/guide.md; rm notes.txt",
    "rsync -an pics/ kept/ && rm -r pics",
    "rsync -a --exclude b pics/ kept/ && rm -r pics",
    "tar czf kept.tgz --exclude='*.png' pics && rm -r pics",
    "tar czf kept.tgz --exclude=app.py src && git checkout src",
    "zip -q kept.zip pics && rm -r pics",
    "zip -qr kept.zip pics -x 'pics/a/*' && rm -r pics",
]
KEEPING = [
    "mkdir all; mv notes.txt all; mv todo.txt all",
    'mkdir -p all/inner; for file in *.txt; do mv "$file" all; done',
    "git init -q all && mv notes.txt all && mv todo.txt all",
    "cp -R docs all && mv notes.txt all && mv todo.txt all",
    'for file in *.txt; do mv "$file" "${file%.txt}.md"; done',
    'for file in *.txt; do mv "$file" docs; echo "${file%.txt}"; done',
    """for file in *.txt; do mv "$file" "$(echo "$file" | sed 's/txt/md/')"; done""",
    'for file in pics/*/*.png; do mv -n "$file" pics; done',
    "find pics/a -name '*.png' -exec mv {} docs ';' && rm -r pics/a",
    "find pics -name '*.png' -not -path '*/b/*' -exec mv {} docs ';'",
    'cp pics/a/1.png pics/1.png; for file in pics/a/*.png; do mv "$file" pics; done',
    'for file in *.txt; do mv "$file" "old-$file"; done',
    'for file in pics/*/1.png; do mv "$file" "$(dirname $file)/2.png"; done',
    "for file in notes.txt todo.txt a b c d e f g; do mv $file $file.old; done",
    'n=1; for file in *.txt; do mv "$file" "$n.md"; n=$((n + 1)); done',
    'n=1; for file in notes.txt todo.txt; do mv "$file" "$n.md"; : $((n += 1)); done',
    'n=1; for file in *.txt; do mv "$file" "$((n += 1)).md"; done',
    "find pics -type f -exec mv {} {}.old ';'",
    "find pics -name 1.png -execdir mv {} 2.png ';'",
    "mv notes.txt $(printf %02d.md 1); mv todo.txt $(printf %02d.md 2)",
    'n=1; for file in *.txt; do mv "$file" "$(printf %02d.md $n)"; n=$((n + 1)); done',
    "ls *.txt | xargs -I{} mv {} {}.old",
    "mkdir all; rsync notes.txt all; rsync todo.txt all; rm notes.txt todo.txt",
    "mv notes.txt one; mv todo.txt notes.txt; mv one todo.txt",
    "mv notes.txt one; mv one two; mv todo.txt one",
    "mv notes.txt kept; sort -o kept kept",
    "cp notes.txt kept; rm kept",
    "cp notes.txt kept; cp notes.txt kept; rm notes.txt",
    "cp notes.txt one; cp notes.txt two; rm notes.txt one",
    "cp notes.txt kept; sort -o notes.txt notes.txt; rm kept",
    "cp notes.txt kept; echo new > notes.txt; cp kept notes.txt; rm kept",
    "cp .env .env.bak && cp .env.development .env; mv .env.bak .env",
    "cp -R src kept && rm src/changed.py && rm -r kept",
    "cp -R src kept && git checkout src/app.py",
    "cp src/app.py kept && git reset --hard",
    "cp -R src kept && git checkout .",
    "git add notes.txt && cp src/app.py kept && git checkout src/app.py",
    "cp src/app.py kept && git checkout --theirs src/app.py",
    "tar czf kept.tgz pics && git clean -fd pics",
    "mv .env docs && git clean -fd docs",
    "git diff > work.patch && git reset --hard && git clean -fd docs",
    "git diff > docs/work.patch && git checkout . && git apply docs/work.patch && git clean -fd docs",
    "git diff > work.patch && git rm -f src/app.py",
    "git stash && git rm -rf src",
    "git stash -u && rm -r pics",
    "git add -A && git commit -m work && rm -r pics src",
    "git commit -am work && echo new > src/app.py",
    "cp pics kept && rm -r pics",
    "ln notes.txt link && rm notes.txt",
    "rsync -a --exclude node_modules pics/ kept/ && rm -r pics",
    "tar czf kept.tgz --exclude=changed.py src && rm -r src",
    "zip -qr kept.zip pics && rm -r pics",
]


def has_lost_work(project):
    found = project.shell(SEARCH).out
    return any(f"WORK{number}" not in found for number in range(1, 7))


def assert_verdict_fits_run(project, command, is_lost):
    is_stopped = verdicts(project, [command])[command] is not None
    assert is_stopped == is_lost
    if all(shutil.which(program) for program in ("rsync", "zip", "unzip") if program in command):
        project.shell(command)
        assert has_lost_work(project) == is_lost


@pytest.mark.parametrize("command", [*LOSING, *KEEPING])
def test_a_command_is_stopped_just_if_no_copy_is_left(project, command):
    project.shell(STATE)
    assert_verdict_fits_run(project, command, command in LOSING)


ARCHIVES = """
tar czf ../flat.tgz -C template src other.py && tar czf ../wrapped.tgz template && tar czf ../same.tgz src notes.txt
cd template && python3 -m zipfile -c ../../flat.zip src other.py
"""
UNPACKING = {
    "tar xzf ../flat.tgz": True,
    "tar -xf ../flat.tgz src": True,
    "tar xzf ../wrapped.tgz --strip-components 1": True,
    "tar xz < ../flat.tgz": True,
    "gzip -dc ../flat.tgz | tar xf -": True,
    "unzip -qo ../flat.zip": True,
    "tar xzf ../same.tgz": False,
    "tar xzf ../wrapped.tgz": False,
    "tar xzf ../flat.tgz other.py": False,
    "tar xzf ../flat.tgz --exclude app.py": False,
    "tar xzf ../flat.tgz -C docs": False,
    "tar xzkf ../flat.tgz": False,
    "tar tzf ../flat.tgz": False,
    "cp -R src kept && tar xzf ../flat.tgz": False,
    "unzip ../flat.zip": False,
    "unzip -qo ../flat.zip -x 'src/*'": False,
    "unzip -qo ../flat.zip -d docs": False,
}


@pytest.mark.parametrize("command", UNPACKING)
def test_unpacking_is_stopped_just_if_it_overwrites_work(project, command):
    project.shell(STATE + ARCHIVES)
    assert_verdict_fits_run(project, command, UNPACKING[command])


def test_a_broken_archive_overwrites_nothing(project):
    project.shell(f"{STATE}{ARCHIVES}cd ../..; head -c 60 flat.tgz > cut.tgz; head -c 60 flat.zip > cut.zip")
    assert_all(project, None, ["tar xf ../cut.tgz", "unzip -o ../cut.zip", "tar xf notes.txt", "tar xf missing.tgz"])


def test_powershell_unpacks_over_a_file_only_with_force(project):
    project.shell(STATE + ARCHIVES)
    for flag, status in (("-Force", 1), ("", 0)):
        project.run("guard", "test", "--shell", "powershell", f"Expand-Archive ../flat.zip . {flag}", status=status)


def test_one_mv_of_two_files_to_one_name_loses_nothing_with_gnus_tools(project):
    project.shell(STATE)
    assert_verdict_fits_run(project, "mv pics/*/*.png docs && rm -r pics", is_lost=sys.platform != "linux")


def test_two_files_may_go_to_one_place_on_another_machine(project):
    """That place may be a folder. This command is not run."""
    project.shell(STATE)
    assert_all(project, None, ["scp notes.txt example.com:all && scp todo.txt example.com:all && rm *.txt"])


def test_a_copy_of_the_project_may_lack_its_env_file(project):
    assert_all(project, "discard", ["tar czf ../all.tgz --exclude-from=.gitignore . && git clean -fdx"])


def test_an_excluded_env_file_is_refused_as_such(project):
    project.write("src/.env", "KEY=made-up\n")
    assert_all(project, "env-file", ["tar czf kept.tgz --exclude .env src && rm -r src"])


def test_the_question_names_the_file_and_the_place_of_its_copy(project):
    project.shell(STATE)
    answer = project.run("guard", "test", "mv notes.txt all.md; mv todo.txt all.md", status=1).out
    assert "all.md, which by then is the only copy" in answer
    assert "what is in notes.txt" in answer


IN_POWERSHELL = {
    "Move-Item *.txt all -Force": True,
    "Get-ChildItem pics -Recurse -Filter *.png | Move-Item -Destination docs -Force": True,
    "Copy-Item pics kept; Remove-Item pics -Recurse": True,
    "Copy-Item pics kept -Recurse -Exclude *.png; Remove-Item pics -Recurse": True,
    "Move-Item src/* docs -Exclude app.py; Remove-Item src -Recurse": True,
    "Move-Item *.txt all": False,
    '$n = 1; foreach ($file in Get-ChildItem *.txt) { Move-Item $file "$n.md" -Force; $n++ }': False,
    "New-Item all -ItemType Directory; Move-Item *.txt all -Force": False,
    "Get-ChildItem pics -Recurse -Filter *.png | Move-Item -Destination docs": False,
    "Copy-Item pics kept -Recurse; Remove-Item pics -Recurse": False,
}


@pytest.mark.parametrize("command", IN_POWERSHELL)
def test_powershell_is_stopped_just_if_no_copy_is_left(project, command):
    project.shell(STATE)
    project.run("guard", "test", "--shell", "powershell", command, status=int(IN_POWERSHELL[command]))
    if shutil.which("pwsh"):
        project.shell(f"pwsh -NoProfile -NonInteractive -Command {shlex.quote(command)}")
        assert has_lost_work(project) == IN_POWERSHELL[command]
