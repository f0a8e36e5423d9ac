"""A process that shares a long build. Its arguments are the folders of the assignments."""

import sys
from pathlib import Path

from autograder.authoring.build import build_unclaimed
from autograder.model.source import read_source

if __name__ == "__main__":
    folders = map(Path, sys.argv[1:])
    build_unclaimed(read_source(folder.parent).assignment(folder.name) for folder in folders)
