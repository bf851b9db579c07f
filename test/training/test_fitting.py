from dataclasses import replace

import pytest

from scene_place_recognition.training.fitting import fit


@pytest.mark.parametrize(
    ("descriptors", "expected"),
    [(("gist", "tone"), {"gist": 40, "tone": 8}), (("tone",), {"tone": 40})],
)
def test_the_weightiest_descriptor_gets_all_the_dimensions(walks, descriptors, expected):
    model = fit(walks.table, replace(walks.table.settings, descriptors=descriptors, dimensions=40))
    assert {name: projection.basis.shape[1] for name, projection in model.projections.items()} == expected
