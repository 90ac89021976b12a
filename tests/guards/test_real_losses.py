"""Each command is judged and then run. The guard must stop it just if the user's work is gone afterwards."""

import pytest
from guard_support import assert_all, verdicts

pytestmark = pytest.mark.usefixtures("repository")

HISTORY = """
git switch -qc other && echo theirs > src/new.py && git add src && git commit -qm other && git switch -q -
mkdir -p template/src && echo theirs > template/src/app.py && echo kept > template/other.py
git add template && git commit -qm template && git update-ref refs/remotes/origin/main HEAD
git init -q --bare .git/remote && git remote add origin .git/remote && git update-ref refs/remotes/origin/other other
"""
STATES = {
    "changed": "echo WORK > src/app.py",
    "staged": "echo WORK > src/app.py && git add src",
    "added": "echo WORK > src/new.py && git add src",
    "untracked": "echo WORK > src/new.py",
    "same": "git show other:src/new.py > src/new.py && echo WORK > src/apart.py",
    "env": "echo KEY=WORK > .env",
    "apart": "echo WORK > src/apart.py",
    "stashed": "echo WORK > src/app.py && git stash -q",
    "ahead": "echo WORK > src/app.py && git commit -qam work",
    "other-ahead": "git switch -q other && echo WORK > src/app.py && git commit -qam work && git switch -q -",
}
SEARCH = "grep -rah WORK --exclude-dir=.git .; git grep --cached -h WORK; git log -p -m --all"

# Each command has the states in which it loses the work, and those in which it does not.
CASES = [
    ("git reset --hard other", "untracked", "same"),
    ("git checkout other -- src", "untracked", "same"),
    ("git checkout -f other", "untracked", "env"),
    ("git restore --source other src", "untracked changed", "staged"),
    ("git show other:src/new.py > src/new.py", "untracked", "same"),
    ("git stash && git reset --hard other", "untracked", "changed"),
    ("git stash -u && git reset --hard other", "", "untracked changed"),
    ("git stash; git stash drop", "changed", "untracked"),
    ("git stash -u && git stash clear", "untracked", "env"),
    ("git stash push docs; git reset --hard", "changed", "untracked"),
    ("git stash push src && git checkout -- src", "", "changed"),
    ("git stash -u && git clean -fd", "", "untracked"),
    ("git stash && git clean -fd", "untracked", "changed"),
    ("git reset && git checkout .", "staged changed", "added"),
    ("git reset HEAD src && git checkout -- src/app.py", "staged", "added"),
    ("git restore --staged . && git restore .", "staged", "added"),
    ("git restore --staged docs && git restore .", "", "staged"),
    ("git reset && git checkout docs", "", "staged"),
    ("git reset && git reset --hard other", "added", "env"),
    ("git reset && git clean -fd", "added", "staged"),
    ("git rm -r --cached src && git clean -fd", "added staged changed", "env"),
    ("git show HEAD:src/app.py > old && mv old src/app.py", "changed", "staged"),
    ("git cat-file -p HEAD:src/app.py > src/app.py", "changed", "staged"),
    ("git cat-file -p HEAD:src/app.py | tee src/app.py", "changed", "staged"),
    ("git add -A && git reset --hard", "untracked", "env"),
    ("git add -A && git checkout -f", "apart", "env"),
    ("git add -A && git stash && git stash drop", "apart", "env"),
    ("git add -A && git clean -fd", "", "apart"),
    ("git add docs && git reset --hard", "changed", "apart"),
    ("git add src/app.py && git checkout .", "", "changed"),
    ("git checkout HEAD -- src", "staged", "added"),
    ("git rm -r --cached . && git reset --hard", "changed staged", "apart"),
    ("git commit -am work && git reset --hard", "", "changed staged"),
    ("git commit --allow-empty -m work && git checkout .", "changed", "staged"),
    ("git commit -am ''; git reset --hard", "changed", ""),
    ("git commit -am '' | tail -1 && git reset --hard", "changed", ""),
    ("git commit -am ''; A=1 && git reset --hard", "changed", ""),
    ("git commit -am work && git reset --hard HEAD~1", "changed", ""),
    ("git commit -am work && git branch kept && git reset --hard origin/main", "", "changed"),
    ("git add -A && git commit -m work && git switch other && git reset --hard origin/other", "", "changed apart"),
    ("git push -q origin origin/other:refs/heads/other; git fetch origin +other:other", "other-ahead", ""),
    ("git push -q origin origin/other:refs/heads/other; git fetch -f origin other:other", "other-ahead", "ahead"),
    ("git push -q origin origin/other:refs/heads/other; git fetch origin other:other", "", "other-ahead"),
    ("git worktree add -b try .worktrees/try && cd .worktrees/try && git reset --hard other", "", "changed ahead"),
    ("git worktree add .worktrees/o other && git -C .worktrees/o reset --hard main", "other-ahead", ""),
    ("git worktree add -d .worktrees/o; cd .worktrees/o; git switch other; git reset --hard main", "other-ahead", ""),
    ("git stash apply && git stash drop", "", "stashed"),
    ("git stash apply nothing; git stash drop", "stashed", ""),
    ("git stash pop && git checkout .", "stashed", ""),
    ("git stash && git stash pop && git checkout .", "changed", ""),
    ("git reset HEAD~1 && git checkout .", "ahead", "apart"),
    ("git reset --soft HEAD~1 && git reset --hard", "ahead", "apart"),
    ("git status && git reset --keep origin/main", "ahead", "changed"),
    ("git checkout other && git reset --hard origin/other", "other-ahead", "ahead"),
    ("git checkout other; git reset --hard origin/other", "other-ahead", "ahead"),
    ("git checkout missing; git reset --hard origin/main", "ahead", "other-ahead"),
    ("git switch - && git reset --hard origin/other", "other-ahead", "ahead"),
    ("git branch kept && git switch other && git reset --hard origin/other", "other-ahead", "ahead"),
    ("git switch -c fresh && git reset --hard origin/main", "", "ahead"),
    ("git switch -c fresh && git switch - && git reset --hard origin/main", "", "ahead"),
    ("git checkout --detach && git reset --hard origin/main", "", "ahead"),
    ("git checkout --detach && git checkout -B main origin/main", "ahead", "other-ahead"),
    ("git push origin HEAD:topic && git reset --hard origin/main", "", "ahead"),
    ("git push nowhere HEAD:topic; git reset --hard origin/main", "ahead", ""),
    ("git merge --no-edit other && git branch -D other", "", "other-ahead"),
    ("git merge --no-edit other && git branch -D other && git reset --hard HEAD~1", "other-ahead", ""),
    ("git merge --squash other && git commit -m all && git branch -D other", "", "other-ahead"),
    ("git tag -a -m old kept other && git branch -D other", "", "other-ahead"),
    ("git branch kept other && git branch -D other && git branch -D kept", "other-ahead", "ahead"),
    ("git branch -m main renamed && git reset --hard origin/main", "ahead", "other-ahead"),
    ("git branch -M renamed && git reset --hard origin/main", "ahead", "other-ahead"),
    ("git branch -m other renamed && git branch -D renamed", "other-ahead", "ahead"),
    ("git branch -M other", "other-ahead", "ahead"),
    ("rm .gitignore && git clean -fd", "env", ""),
    ("git diff > work.patch && git reset --hard", "staged", "changed"),
    ("git diff HEAD > work.patch && git reset --hard", "", "staged"),
    ("git diff src/app.py > work.patch && git checkout src/app.py", "", "changed"),
    ("git diff -- src > work.patch && git checkout HEAD -- src", "staged", "changed"),
    ("git diff docs > work.patch && git checkout .", "changed", "staged"),
    ("cp src/app.py kept && git checkout src/app.py", "", "changed"),
    ("cp docs/guide.md kept && git restore docs/guide.md src", "changed", "staged"),
    ("git diff --stat > work.patch && git checkout .", "changed", "staged"),
    ("git ls-files -o --exclude-standard src | xargs rm -f", "untracked", "changed"),
    ("git ls-files -oz src | xargs -0 -I{} sh -c 'rm {}'", "untracked", "changed"),
    ("git ls-files -o | grep -E '[.](py|rej)$' | sort | xargs rm -f", "untracked", "changed env"),
    ("git ls-files -o src | grep -v 'x\\|new' | xargs rm -f", "", "untracked"),
    ("git ls-files src | xargs -I{} rm -f {}.old", "", "changed"),
    ('for file in $(git diff --name-only); do rm "$file"; done', "changed", "untracked"),
    ('git ls-files -o src | while read -r file; do rm "$file"; done', "untracked", "changed"),
    ("git status --porcelain | grep '^??' | cut -c4- | xargs rm -rf", "untracked", "changed"),
    ("git status -s | awk '/^ M/ {print $2}' | xargs rm -f", "changed", "untracked"),
    ("git status -s | grep '??' | cut -d' ' -f2 | xargs rm -f", "untracked", "changed"),
    ("git status -s | grep -F '?' | sed 's/^?? //' | xargs rm -f", "untracked", "changed"),
    ("rm -f $(grep -ril work src)", "changed untracked", "env"),
    ("grep -rl WORK . --include='.e*' --exclude-dir=.git | xargs rm -f", "env", "changed"),
    ("git grep -l WORK | xargs rm -f", "changed", "untracked"),
    ("git diff | git apply -R", "changed", "staged"),
    ("git diff HEAD -- src | git apply -R --index", "staged", "untracked"),
    ("git diff docs | git apply -R", "", "changed"),
    ("git diff | tee work.patch | git apply -R", "", "changed"),
    ("git archive HEAD | tar xf -", "changed", "staged untracked"),
    ("git archive other src | tar -xf -", "changed untracked", "same"),
    ("git archive HEAD docs | tar -xf -", "", "changed"),
    ("git archive HEAD | tar -xf - -C docs", "", "changed"),
    ("git ls-files -m | xargs git rm -f", "changed", "untracked"),
    ("git rm -f $(git diff --cached --name-only)", "staged", "changed"),
    ("git status -s -uall | cut -c4- | xargs rm -f", "untracked", "env"),
    # The first part of each pipe waits until the file is empty, which otherwise depends on chance.
    ("(while [ -s src/app.py ]; do :; done; cat src/app.py) | sort > src/app.py", "changed", ""),
    ("(while [ -s src/app.py ]; do :; done; sed s/a/b/ src/app.py) | tee src/app.py", "changed", ""),
    ('text=$(cat src/app.py); echo "$text" | sort > src/app.py', "", "changed"),
    ("cat src/app.py | sort > sorted && mv sorted src/app.py", "", "changed"),
    ("git checkout --theirs .", "changed", "staged"),
    ("git rm -f src/app.py", "changed staged", "untracked"),
    ("git rm -rf src", "changed", "untracked"),
    ("mv src old && rm -r old", "changed untracked", "env"),
    ("mkdir t && mv src/* t && mv docs t && rm -r t", "changed untracked", "env"),
    ("mv src old && mkdir src && mv old/* src && rm -r old", "", "changed"),
    ("mv src old && cp -R old src && rm -r old", "", "changed"),
    ("cp -R src kept && mv src old && rm -r old", "", "changed"),
    ("mv src old && git add -A && git commit -m moved && rm -r old", "", "changed"),
    ("mv src/app.py old && sed s/a/b/ old > src/app.py && rm old", "", "changed"),
    ("mv src/* docs && rm -r src", "", "changed staged untracked"),
    ("mkdir -p lib/all && mv src/* lib/all; rm -r src", "", "changed untracked"),
    ("mv src/* missing; rm -r src", "changed untracked", "env"),
    ("cp -R src missing/src; rm -r src", "changed untracked", "env"),
    ("cp -R src missing/src && rm -r src", "", "changed untracked"),
    ("mv src/changed.py docs && rm -r src", "changed untracked", "env"),
    ("mv -n src/* template/src; rm -r src", "changed", "untracked"),
    ("mkdir src/all && mv src/*.py src/all && rm -r src", "changed", "env"),
    ("find . -maxdepth 1 -name '*.py' -delete", "", "changed untracked"),
    ("find . -name '*.py' -not -path './src/*' -delete", "", "changed untracked"),
    ("find . -path ./src -prune -o -name '*.py' -print0 | xargs -0 rm", "", "changed untracked"),
    ("find . -depth -path ./src -prune -o -name '*.py' -delete", "changed untracked", "env"),
    ("find src ! -name app.py -exec rm -f {} +", "untracked", "changed"),
    ("find src ! -name app.py -exec rm -rf {} +", "changed untracked", "env"),
    ("find src -mtime -7 -delete", "", "changed untracked"),
    ("find src -mtime +7 -delete", "changed untracked", "env"),
    ("find src -iname 'APP*' -delete", "changed", "untracked"),
    ("rm $(find . -type f -path '*/src/n*')", "untracked", "changed"),
    ("find . -regex '.*/new[.]py' -delete", "untracked", "changed"),
    ("find src -name '*.py' -exec grep -q WORK {} ';' -delete", "changed", "env"),
    ("mv .env .env.bak && cp .env.development .env && rm .env.bak", "env", ""),
    ("mv .env .env.bak; mv .env.bak .env; rm -f .env.bak", "", "env"),
    ("for file in $(ls src); do rm src/$file; done", "changed untracked", "env"),
    ("ls template/src | xargs -I{} rm src/{}", "changed", "untracked"),
    ("for file in app.py other.py; do cp template/src/$file src/$file; done", "changed", "untracked"),
    ("cp -R src old && rm -r src", "", "changed untracked"),
    ("cp -R src src/old; rm -r src", "changed untracked", ""),
    ("tar czf ../all.tgz --exclude=.env . && rm .env", "env", ""),
    ("git mv -f docs/guide.md src/new.py", "untracked", "changed"),
    ("git mv -f docs/guide.md src/app.py", "changed", "untracked"),
    ("cp -R template/src .", "changed", "untracked"),
    ("cp -R template/* .", "changed", "untracked"),
    ("cp template/*.py src", "", "changed untracked"),
    ("sort -o src/app.py docs/guide.md", "changed", "untracked"),
    ("sort -o src/app.py src/app.py", "", "changed"),
    ("tar cf src/app.py docs", "changed", "untracked"),
    ("perl -i -ne 's/a/b/' src/app.py", "changed", "untracked"),
    ("perl -i -pe 's/a/b/' src/app.py", "", "changed"),
    ("sed -i.old -n 's/a/b/' src/app.py", "", "changed"),
    ("""python3 -c "import os; os.remove('src/new.py')" """, "untracked", "changed"),
    ("""python3 -c "names = ['.env']; names.remove('.env')" """, "", "env"),
    ("""python3 -c "import shutil; shutil.copy('.env.development', '.env')" """, "env", ""),
    ("""python3 -c "import pathlib; pathlib.Path('.env').unlink()" """, "env", ""),
    ("""python3 -c "open('.env', 'w').write(open('.env').read())" """, "env", ""),
    ("""python3 -c "import pathlib; p = pathlib.Path('.env'); p.write_text(p.read_text() + 'A=1')" """, "", "env"),
    ("""python3 -c "import pathlib; p = pathlib.Path('.env'); p.write_text('A=1')" """, "env", ""),
    ("""python3 -c "p = 'src/app.py'; open(p, 'w')" """, "changed", "untracked"),
    ("""python3 -c "p = 'src/app.py'; p = 'other'; open(p, 'w')" """, "", "changed"),
    ("""python3 -c "p = 'src/app.py'; s = open(p).read(); open(p, 'w').write(s)" """, "", "changed"),
]


@pytest.mark.parametrize(
    ("command", "state", "is_lost"),
    [(command, state, state in lost.split()) for command, lost, kept in CASES for state in f"{lost} {kept}".split()],
)
def test_a_command_is_stopped_just_if_it_loses_work(project, command, state, is_lost):
    project.shell(f"{HISTORY}\n{STATES[state]}\ntouch -t 202001010000 src/*")
    assert "WORK" in project.shell(SEARCH).out
    is_stopped = verdicts(project, [command])[command] is not None
    project.shell(command)
    assert ("WORK" not in project.shell(SEARCH).out, is_stopped) == (is_lost, is_lost)


def test_a_listing_that_does_more_than_list_is_not_asked_of_git(project):
    project.shell(STATES["changed"])
    verdicts(project, ["git diff --name-only --output=made | xargs rm", "git grep -l -O'touch made' WORK | xargs rm"])
    assert not (project.root / "made").exists()


def test_find_is_asked_nothing_that_writes_or_runs(project):
    project.shell(STATES["changed"])
    actions = [
        "-fprint made -delete",
        "-exec touch made ';' -delete",
        "-delete",
        "-exec rm {} +",
        "-fls made | xargs rm",
    ]
    assert_all(project, "delete?", [f"find src -name '*.py' {action}" for action in actions])
    assert project.git("status", "--porcelain").split() == ["M", "src/app.py"]


def test_a_find_within_gits_own_folder_is_refused(project):
    assert_all(project, "delete", ["find .git/refs -type f -delete", "find .git -delete"])


def test_rsync_mirrors_a_folder_under_its_name_unless_a_slash_ends_it(project):
    """Not every system has rsync, so these commands are not run."""
    project.shell(STATES["changed"])
    assert_all(project, None, ["rsync -a --delete docs src"])
    assert_all(project, "delete?", [f"rsync -a --delete {source} src" for source in ("docs/", "docs/.")])
    assert_all(project, "delete", ["rsync -a --delete docs/ ."])


def test_a_new_file_counts_if_a_list_names_it(project):
    project.shell(STATES["untracked"])
    listed = 'while read -r file; do rm "$file"; done < <(git ls-files -o src)'
    assert list(verdicts(project, [listed, "rm src/new.py"]).values()) == ["delete?", None]


def test_sed_in_place_keeps_only_what_it_prints(project):
    """BSD's sed takes `-i` in another way, so this command is not run."""
    project.shell(f"{STATES['changed']}; touch -t 202001010000 src/*")
    assert_all(project, "delete?", [f"sed -i {script} src/app.py" for script in ("-n s/a/b/", "d", "-e '/a/!d'")])
    assert_all(project, None, [f"sed -i {script} src/app.py" for script in ("s/a/b/", "1d", "/a/d")])


def test_a_reversed_diff_is_a_restore_for_patch_too(project):
    """Not every system has `patch`, so these commands are not run."""
    restores = ["git diff | patch -p1 -R", "git diff HEAD | patch --reverse -p 1"]
    assert_all(project, None, restores)
    project.shell(STATES["changed"])
    assert_all(project, "discard?", restores)
    assert_all(project, None, ["git diff | patch -p1 -R -b", "git diff | patch -p1 -R -d ../copy", "git diff | patch"])


def test_taking_one_side_passes_for_a_conflict_alone(project):
    project.shell(f"{HISTORY}\necho ours > src/new.py && git add src && git commit -qm ours; git merge other")
    project.shell(STATES["changed"])
    commands = ["git checkout --theirs src/new.py", "git checkout --theirs src"]
    assert list(verdicts(project, commands).values()) == [None, "discard?"]


def test_the_remedy_for_a_reset_that_drops_commits_is_accepted(project):
    project.write("src/app.py", "work\n")
    project.commit()
    reset = "git reset --hard HEAD~1"
    assert "`git branch NAME`" in project.run("guard", "test", f"git stash -u && {reset}", status=1).out
    project.run("guard", "test", f"git branch kept && {reset}")
    project.shell("git branch kept")
    project.run("guard", "test", reset)
