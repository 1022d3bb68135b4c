"""What tests and benchmarks share."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "examples"


def missing(what, how):
    """On a laptop, a missing program skips its tests. In CI they must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"There is no {what}. {how}")
