"""Clones of one vault, in real git."""

import subprocess

from tests.conftest import Scratch
from vault_memory.operations import starting
from vault_memory.operations.writer import Writer


class Clone(Scratch):
    @property
    def do(self):
        return Writer(self.memory)

    def start(self):
        starting.start(self.do, [])
        return self

    def save(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Notes")
        return self

    def copy(self, path):
        self.save().git("clone", "-q", self.path, path)
        return Clone(path).start()

    def pull(self, other, how="--no-rebase"):
        """The files in conflict."""
        self.save(), other.save()
        done = subprocess.run(["git", "pull", how, "--no-edit", other.path, "main"], cwd=self.path, capture_output=True)
        torn = self.git("diff", "--name-only", "-z", "--diff-filter=U").split("\0")[:-1]
        assert bool(torn) == bool(done.returncode), done.stderr
        self.said = done.stderr.decode()
        return torn

    def faults(self):
        return [problem["message"] for problem in self.json("doctor")["problems"]]


def repository(path, files=()):
    clone = Clone(path).lay(dict(files))
    clone.git("init", "-q", "-b", "main")
    return clone
