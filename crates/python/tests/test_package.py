import re
import sys
from importlib import metadata

import twenty48

DISTRIBUTION = metadata.distribution("twenty48-ai")


def test_the_distribution_has_its_own_name_and_the_engines_version():
    assert metadata.packages_distributions()["twenty48"] == ["twenty48-ai"]
    assert DISTRIBUTION.version == twenty48.__version__ != "0.1.0"


def test_pypi_takes_the_wheel_and_can_show_its_description():
    assert sys.platform != "linux" or re.search("Tag: .*-(many|musl)linux", DISTRIBUTION.read_text("WHEEL"))
    assert not re.search(r"\]\((?!https://)", DISTRIBUTION.read_text("METADATA"))
