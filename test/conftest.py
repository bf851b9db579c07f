"""Short labelled walks through the rendered building, as folders of pictures: these need no bag library."""

import pytest

from scene_place_recognition.threads import use_one_thread

use_one_thread()  # as the programs do, and before any test loads numpy


@pytest.fixture(scope="session")
def walks(tmp_path_factory):
    """`monday`, `tuesday` and `wednesday` visit the kitchen and the office; `annex` visits the library."""
    from support.walks import Walks

    return Walks(tmp_path_factory.mktemp("walks"))
