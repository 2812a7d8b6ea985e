import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The user's own tables would change what the tests see."""
    os.environ["TWENTY48_CACHE"] = str(tmp_path_factory.mktemp("tables"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("TWENTY48", ROOT / "target/debug/twenty48")).resolve()


@pytest.fixture(scope="session")
def command_line(binary):
    """The real binary's JSON for a line of words."""

    def run(words, *extra):
        done = subprocess.run([binary, *words.split(), *extra, "--json"], stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    return run
