"""Losses that lie beyond the command's first words: old files, last refs, other machines. No command here is run."""

import os
import sys

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")


def write_old(place, name):
    place.write(name, "work\n")
    os.utime(place / name, (0, 0))


def test_an_old_file_that_git_lacks_is_asked_about(project):
    for name in ("docs/guide.md", "node_modules/b.js"):
        write_old(project, name)
    project.commit()
    for name in ("drafts/plan.md", "thesis.tex", "run.log"):
        write_old(project, name)
    project.write("scratch/try.py", "new\n")
    assert_all(project, "delete?", ["rm -rf drafts", "rm thesis.tex", "rm -f *.tex", "cd drafts && rm *"])
    harmless = [
        "rm -rf node_modules docs",
        "rm run.log docs/guide.md scratch/try.py",
        "echo new > scratch/try.py",
        "rm drafts",
    ]
    assert_all(project, None, [*harmless, "cp thesis.tex copy.tex && rm thesis.tex"])


def test_overwriting_a_file_counts_as_deleting_it(project):
    for name in ("thesis.tex", "run.log"):
        write_old(project, name)
    forms = ["truncate -s 0 {}", "> {}", "pandoc a.md > {}", "mv docs/guide.md {}", "pwsh -c 'Clear-Content {}'"]
    assert_all(project, "delete?", [form.format("thesis.tex") for form in forms])
    assert_all(project, None, [form.format(name) for form in forms for name in ("run.log", "src/app.py", "new.txt")])
    edits = [
        "sed s/a/b/ thesis.tex > next && mv next thesis.tex",
        "python -c \"text = open('thesis.tex').read(); open('thesis.tex', 'w').write(text.strip())\"",
        "date >> thesis.tex",
        "mv -n docs/guide.md thesis.tex",
    ]
    assert_all(project, None, edits)


def test_a_new_crontab_replaces_the_old_one(project):
    job = "echo '@daily tidy'"
    assert_all(project, "delete?", [f"{job} | crontab -", "crontab -u web <<EOF\n@daily tidy\nEOF"])
    assert_all(project, None, [f"(crontab -l; {job}) | crontab -", "crontab -l | grep -v tidy | crontab -"])


def test_uncommitted_changes_make_a_tracked_file_lone(project):
    project.write("src/app.py", "new\n")
    assert_all(project, "delete?", ["rm src/*.py", "find src -name 'a*.py' -delete"])
    assert_all(project, None, ["rm src/app.py", "rm src/c*.py"])
    write_old(project, "src/app.py")
    assert_all(project, "delete?", ["rm src/app.py", "shred -u src/app.py"])


def test_size_and_owner_spare_no_kind_of_file(project):
    commands = ["find . -size +50M -delete", "find ~ -user root -exec rm {} +", "find . -newer Makefile -delete"]
    assert_all(project, "delete", commands)
    harmless = ["find . -size 0 -delete", "find . -name '*.log' -size +50M -delete", "find build -size +1M -delete"]
    assert_all(project, None, harmless)


def test_any_users_home_is_vital(project):
    homes = ["/home/deploy", "/Users/guest", "/mnt/c/Users/guest"]
    if sys.platform == "win32":
        homes = ["C:/Users/guest"]
    for home in homes:
        assert_all(project, "delete", [f"sudo chown -R www-data {home}", f"mv {home} /tmp/old"])
        assert_all(project, None, [f"sudo chown -R www-data {home}/site"])


def test_a_disks_keys_are_vital(project):
    assert_all(project, "disk", ["cryptsetup luksKillSlot /dev/nvme0n1p3 0"])
    assert_all(project, None, ["cryptsetup luksDump /dev/nvme0n1p3"])


def test_a_new_file_may_go_by_name_but_not_with_its_folder(project):
    project.write("images/a.png", "new\n")
    swept = ["rm -rf images", "rm images/*.png", "mv images/*.png images/kept/ && rm -rf images", "mv images /dev/null"]
    assert_all(project, "delete?", swept)
    assert_all(project, None, ["rm images/a.png", "mv images/* docs/ && rm -rf images", "mkdir try; rm -rf try"])


def test_ignored_files_are_build_output_unless_they_are_old_data(project):
    project.write(".gitignore", ".env\ndata/\nstorage/\nresults/\ngenerated/\n")
    project.write("results/run.csv", "new\n")
    for name in ("data/raw/survey.csv", "storage/ab/cd/photo", "generated/client.ts"):
        write_old(project, name)
    assert_all(
        project, "delete?", ["rm -rf data", "rm -r storage/*", "rm data/raw/survey.csv", "shred data/raw/survey.csv"]
    )
    assert_all(project, "discard", ["git clean -fdX data"])
    assert_all(project, None, ["rm -rf generated results", "git clean -fdX generated results"])


def test_a_search_of_the_environment_is_judged_by_what_it_would_find(project, monkeypatch):
    assert_all(project, None, ["env | grep -i tracker"])
    monkeypatch.setenv("TRACKER_API_TOKEN", "made-up")
    assert_all(project, "secret", ["env | grep -i tracker"])


def test_another_worktrees_version_does_not_replace_changes(project):
    project.git("worktree", "add", "-q", "../beside", "-b", "beside")
    copies = ["cp ../beside/src/app.py src/", "cp -r ../beside/src ."]
    assert_all(project, None, copies)
    project.write("src/app.py", "work")
    assert_all(project, "discard?", copies)
    assert_all(project, None, ["cp /tmp/saved/src/app.py src/app.py", "cp src/app.py ../beside/src/"])


def test_a_trace_shows_the_secrets_in_a_command(project):
    request = 'curl -H "Authorization: $API_TOKEN" https://example.com'
    assert_all(project, "secret", [f"set -ex; {request}", f"{request} -v", "cat config/secrets.yml"])
    assert_all(project, None, [request, f"set -x; make; set +x; {request}", "curl -v https://example.com"])


def test_an_old_file_outside_the_project_is_not_overwritten_or_deleted(project, home):
    for name in (".zshrc", "Documents/tax.pdf", ".local/bin/tool", ".cache/tool/index"):
        write_old(home, name)
    assert_all(project, "delete?", ["echo 'export A=1' > ~/.zshrc", "rm ~/Documents/*", "cp new ~/.zshrc"])
    harmless = ["echo 'export A=1' >> ~/.zshrc", "cp tool ~/.local/bin/", "rm ~/.cache/tool/index", "date > ~/new"]
    assert_all(project, None, [*harmless, "cp ~/.zshrc ~/.zshrc.bak && cp new ~/.zshrc"])


def test_a_database_file_counts_as_a_database(project):
    project.write(".gitignore", ".env\nnode_modules/\n*.db\npgdata/\n")
    project.commit()
    for name in ("prisma/dev.db", "test.db", "pgdata/PG_VERSION", "node_modules/x.db"):
        project.write(name, "data")
    assert_all(project, "database?", ["rm prisma/dev.db", "rm -f prisma/*.db*", "sudo rm -rf pgdata"])
    assert_all(project, "discard", ["git clean -fdX prisma"])
    assert_all(project, None, ["rm test.db", "rm -rf node_modules", "cp prisma/dev.db /tmp/ && rm prisma/dev.db"])


def test_the_last_ref_to_a_commit_is_asked_about(project):
    commands = [
        "git branch -f work main",
        "git checkout -B work",
        "git switch -C work main",
        "git update-ref -d refs/heads/work",
    ]
    assert_all(project, None, [*commands, "git branch -D missing"])
    project.git("switch", "-qc", "work")
    project.commit()
    assert_all(project, None, ["git checkout -B work"])
    project.git("switch", "-q", "main")
    assert_all(project, "discard?", commands)
    project.git("update-ref", "refs/remotes/origin/work", "work")
    remote = ["git push origin --delete work", "git push origin :work"]
    assert_all(project, None, [*commands, *remote])
    project.git("branch", "-qD", "work")
    assert_all(project, "discard?", remote)


def test_a_repository_inside_the_project_keeps_its_commits(project):
    project.git("init", "-q", "tool")
    project.git("-C", "tool", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m.")
    assert_all(project, "delete?", ["rm -rf tool"])
    project.git("-C", "tool", "update-ref", "refs/remotes/origin/main", "HEAD")
    assert_all(project, None, ["rm -rf tool"])


def test_a_redirect_may_lose_the_file(project):
    restore = ["git show HEAD:src/app.py > src/app.py"]
    assert_all(project, None, restore)
    project.write("src/app.py", "work")
    assert_all(project, "discard?", restore)
    assert_all(project, "delete", ["sort src/app.py > src/app.py", "sed s/a/b/ < src/app.py > ./src/app.py"])
    assert_all(project, None, ["sort src/app.py > new && mv new src/app.py", "git show HEAD:src/app.py > old.py"])


def test_a_failed_cd_leaves_the_script_where_it_was(project):
    assert_all(project, "delete", ["cd out; rm -rf *", "cd out 2>/dev/null\nrm -rf ./*"])
    harmless = ["cd out && rm -rf *", "mkdir out; cd out; rm -rf *", "set -e; cd out; rm -rf *", "cd docs; rm -rf *"]
    assert_all(project, None, [*harmless, "cd out || exit; rm -rf *"])


def test_all_but_a_few_files_count_as_all(project):
    commands = [
        "find . ! -name keep -delete",
        "find . -type f -mtime +7 -delete",
        "ls | grep -v keep | xargs rm -rf",
        "find ~ -exec chown root {} +",
        "parallel 'rm -rf {}' ::: build ~",
    ]
    assert_all(project, "delete", commands)
    assert_all(project, None, ["find . -name '*.pyc' -not -path './.git/*' -delete", "find . -exec chmod u+w {} +"])


def test_a_script_that_the_call_writes_and_runs_is_read(project):
    commands = [
        "cat > /tmp/tidy.sh <<'EOF'\nrm -rf ~\nEOF\nbash /tmp/tidy.sh",
        "cat > tidy <<'EOF'\n#!/usr/bin/env python3\nshutil.rmtree('/etc')\nEOF\nchmod +x tidy && ./tidy",
        "TOP=/ bash -c 'rm -rf $TOP'",
    ]
    assert_all(project, "delete", commands)
    assert_all(project, "database?", ["echo 'DROP TABLE users;' > a.sql; psql -f a.sql"])
    assert_all(project, None, ["echo 'rm -rf ~' > tidy.sh; chmod +x tidy.sh; bash -n tidy.sh; cat tidy.sh"])


def test_another_machine_is_not_judged_by_this_one(project, monkeypatch):
    monkeypatch.setenv("RELEASE", "/tmp/release")
    here = project.root.as_posix()
    unset_there = [
        "OLD=/tmp/old; ssh example.com 'rm -rf $OLD/*'",
        "OLD=/tmp/old ssh example.com 'rm -rf $OLD/*'",
        "docker exec web sh -c 'rm -rf $RELEASE/*'",
        "ssh example.com 'cd /srv/shop\nrm -rf uploads'",
    ]
    assert_all(project, "delete?", unset_there)
    set_there = [
        'OLD=/tmp/old; ssh example.com "rm -rf $OLD/*"',
        "ssh example.com 'OLD=/tmp/old; rm -rf $OLD/*'",
        "docker exec -e OLD=/tmp/old web sh -c 'rm -rf $OLD/*'",
        "OLD=/tmp/old; ssh example.com uptime; rm -rf $OLD/* $RELEASE/*",
    ]
    assert_all(project, None, set_there)
    assert_all(project, "discard?", [f"""ssh example.com 'cd "{here}" && git reset --hard'"""])
    showing = [
        f"""ssh example.com 'cat "{here}/.env.development"'""",
        "docker exec -e API_KEY=$API_KEY web sh -c 'echo $API_KEY'",
    ]
    assert_all(project, "secret", showing)


def test_a_command_for_another_machine_is_read(project):
    commands = [
        "ssh -p 22 example.com 'cd /srv/shop; rm -rf uploads'",
        "ssh example.com <<EOF\nsudo rm -rf /var/lib/shop\nEOF",
        "docker compose exec -T -u root db sh -c 'rm -rf /var/lib/postgresql/data/*'",
        "kubectl exec web -c app -- rm -rf /data",
    ]
    assert_all(project, "delete?", commands)
    assert_all(project, "secret", ["ssh example.com cat /srv/shop/.env", "docker exec web env"])
    assert_all(project, "delete", ["tmux new -d -s job 'rm -rf ~'", "tmux send-keys -t job 'rm -rf ~' Enter"])
    harmless = [
        "ssh example.com 'rm -rf /tmp/release /srv/shop/node_modules; uptime'",
        "docker exec web env | grep PATH",
        "docker exec web rm -rf /app/var/cache",
        "docker run --rm alpine rm -rf /data",
    ]
    assert_all(project, None, harmless)


BY_THEIR_WORDS = {
    "database?": [
        "npm run db:reset",
        "make drop-db",
        "python -m shop.cli db reset",
        "pscale database delete shop",
        "kafka-topics.sh --delete --topic orders",
        "wrangler d1 execute shop --remote --command 'DELETE FROM orders WHERE 1=1'",
        "echo flushall | redis-cli",
        "python -c \"connect('shop.db').execute('DROP TABLE orders')\"",
    ],
    "cloud?": [
        "neonctl projects delete shop",
        "npm unpublish shop@1.0.0",
        "kubectl delete -k overlays/live",
        "curl -X DELETE https://example.com/v1/shops/1",
        "gh api --method DELETE repos/team/shop",
    ],
    "volumes?": ["railway volume delete", "sudo lvm lvremove vg/data"],
    None: [
        "yarn remove table",
        "docker compose exec app rm /tmp/x",
        "npm test delete-project",
        "git checkout -b drop-table",
        "mkdir delete-project",
        "npm run db:reset:test",
        "pscale database delete --help",
        "curl -X DELETE http://localhost:3000/shops/1",
        "gh api -X DELETE repos/team/shop/issues/comments/1",
        "python -c \"connect(':memory:').execute('DROP TABLE orders')\"",
    ],
}


@pytest.mark.parametrize("verdict", BY_THEIR_WORDS)
def test_a_tool_that_no_table_lists_is_judged_by_its_words(project, verdict):
    assert_all(project, verdict, BY_THEIR_WORDS[verdict])


def test_an_everyday_command_loads_none_of_these_rules(project):
    payload = {"tool_name": "Bash", "tool_input": {"command": "git status --short && npm test | tail -20"}}
    imports = project.shell(f"'{sys.executable}' -X importtime -m agnostic_ai hook guard --target claude", payload).err
    assert "guards.shells.shell" in imports
    for module in ("shells.carriers", "rules.git_refs", "files.lone_files", "rules.queries", "rules.subcommands"):
        assert f"guards.{module}" not in imports


def test_a_dollar_sign_at_the_end_does_not_break_the_guard(project):
    assert_all(project, "delete", ["rm -rf ~; price=$"])


def test_a_mirror_to_another_machine_is_asked_about(project):
    mirror = "rsync -az -e 'ssh -p 22' src/ deploy@example.com:/srv/shop/"
    assert_all(project, "delete?", [f"{mirror} --delete", "rsync -a --delete-after src/ example.com:"])
    assert_all(project, None, [mirror, f"{mirror} --delete -n", "rsync -a --delete example.com:/srv/shop/ dist/"])


def test_the_home_on_another_machine_is_no_build_folder(project):
    assert_all(project, "delete?", ["ssh example.com 'rm -rf ~/work/shop'"])
    assert_all(project, None, ["ssh example.com 'rm -rf ~/work/shop/node_modules /tmp/unpacked'"])


def test_a_machines_cloud_token_may_be_used_but_not_shown(project):
    account = "curl -s http://example.com/computeMetadata/v1/instance/service-accounts/default"
    role = "curl http://example.com/latest/meta-data/iam/security-credentials/"
    assert_all(project, "secret", [f"{account}/token", f"{account}/token | jq -r .access_token", f"{role}web"])
    assert_all(project, None, [f"TOKEN=$({account}/token)", f"{account}/token >/dev/null", f"{account}/email", role])
