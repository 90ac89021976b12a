"""A new container can lose or show only what is mounted in it. No command here is run."""

import os

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")


def test_a_deletion_in_a_mounted_folder_is_judged_as_one_here(project):
    project.write("src/app.py", "work\n")
    everything = [
        """docker run --rm -v "$PWD":/w alpine sh -c 'rm -rf /w/*'""",
        "podman run --volume=.:/w:z --entrypoint rm alpine -rf /w/.git",
        "docker run --mount type=bind,source=$(pwd),target=/w -w /w alpine rm -rf .git",
    ]
    assert_all(project, "delete", everything)
    assert_all(project, "delete?", ["docker run -u root -v .:/w -w /w alpine rm -rf src"])


def test_the_files_of_the_container_itself_may_go(project):
    project.write("src/app.py", "work\n")
    harmless = [
        "docker run -v .:/w -w /w alpine rm -rf node_modules docs /var/lib/apt/lists",
        "docker run -v .:/w alpine rm -rf src /work",
        "docker run -v .:/w:ro alpine rm -rf /w/src",
        "docker run -v .:/w -v /w/src alpine rm -rf /w/src",
        "docker run --mount type=tmpfs,dst=/w alpine rm -rf /w",
        "docker run -v .:/w node sh -c 'pkill node; rm -rf ~/.npm'",
        "docker run --mount type=tmpfs -v : -v '' alpine rm -rf /w .",
    ]
    assert_all(project, None, harmless)


def test_emptying_a_volume_is_asked_about(project):
    emptying = [
        "docker run --rm -v pgdata:/d alpine sh -c 'rm -rf /d/*'",
        "docker run --mount type=volume,src=pgdata,dst=/d busybox find /d -delete",
    ]
    assert_all(project, "volumes?", emptying)
    harmless = ["docker run -v npm-cache:/d alpine rm -rf /d/*", "docker run -v pgdata:/d alpine rm /d/postmaster.pid"]
    assert_all(project, None, harmless)


def test_a_mounted_env_file_may_be_used_but_not_shown(project):
    assert_all(project, "secret", ["docker run -v .:/w alpine cat /w/.env"])
    unseen = ["docker run -v .:/w -w /w alpine sh -c '. ./.env; wc -l .env'", "docker run -v .:/w a cat /w/.env | wc"]
    assert_all(project, None, unseen)


@pytest.mark.skipif(os.name == "nt", reason="Windows gives the container's folder a drive")
def test_a_change_of_folder_in_the_container_is_followed(project):
    assert_all(project, "delete", ["docker run -v .:/w alpine sh -c 'cd /w && rm -rf .git'"])
