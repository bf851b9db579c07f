import numpy as np
import pytest

from scene_place_recognition.evaluation.components import Components
from scene_place_recognition.pages.spectra import spectrum_picture
from scene_place_recognition.recognition.model_file import load_table
from scene_place_recognition.simulation.building import Building

pytest_plugins = ["support.odd_site"]


@pytest.fixture(scope="module")
def components(odd_site):
    return Components.of(load_table(odd_site.model))


def test_the_components_are_orthonormal_and_rebuild_most_of_a_view(components):
    np.testing.assert_allclose(components.basis @ components.basis.T, np.eye(20), atol=1e-4)
    assert np.all(np.diff(components.variance) <= 0)
    building = Building()
    magnitudes, rebuilt = components.rebuild(building.render((*building.rooms["corridor"].centre, 0)))
    assert np.linalg.norm(magnitudes - rebuilt) < 0.7 * np.linalg.norm(magnitudes - components.mean)


def test_upright_stripes_light_the_left_and_right_of_their_own_cells_disc(components):
    picture = np.full((128, 128), 128, np.uint8)
    picture[:24, -24:] = 128 + 100 * np.sin(np.arange(24))
    magnitudes = components.rebuild(picture)[0]
    drawn = spectrum_picture(magnitudes, components.gist.shape, magnitudes.max()).astype(int)
    glow = np.where(drawn.min(axis=2) == 255, 0, drawn.sum(axis=2))  # the page between the discs is white
    rows, columns = np.nonzero(glow == glow.max())
    cell = len(drawn) / components.gist.shape[2]
    assert np.all(np.abs(rows - cell / 2) < cell / 8)
    assert np.all(columns > drawn.shape[1] - cell)
