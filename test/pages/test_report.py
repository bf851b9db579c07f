import json

import pytest
from support.traces import NAMES, places

pytest_plugins = ["support.odd_site"]

TAUGHT = [NAMES[room] for room in ("corridor", "kitchen", "office", "lab")]


def report(odd_site, path, *options):
    """Evaluate with no threshold, so that the room never taught is sure to cause mistakes."""
    result = places("evaluate", odd_site.model, odd_site.test, odd_site.wider, "--threshold", 0, "-o", path, *options)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def full(odd_site, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    result = report(odd_site, path, "--training", odd_site.train, "--components", "--sweep", "--json")
    return path, json.JSONDecoder().raw_decode(result.stdout)[0]


def test_every_part_is_there_and_shows_the_printed_figures(full, open_page):
    page, summary = open_page(full[0]), full[1]
    for link in page.locator("nav a").all():
        assert page.locator(link.get_attribute("href")).is_visible()
    for part in ("timeline", "route", "threshold", "calibration", "sweep"):
        assert page.locator(f"#{part} svg").bounding_box()["height"] > 200
    for name in ("precision", "labelled", "accuracy", "false_names"):
        assert page.inner_text(f"#{name} b") == f"{summary[name]:.1f}%"
    assert page.locator(".notice").all_inner_texts() == summary["warnings"]
    assert page.locator("#components img").count() == 14
    assert page.locator(".mistake .match img").count() == page.locator(".mistake .match").count() > 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def test_awkward_names_stay_text(full, open_page):
    page = open_page(full[0])
    for part in ("#timeline text", "#route text", ".matrix thead span", ".bars bdi"):
        assert set(TAUGHT) <= set(page.locator(part).all_text_contents()), part
    assert f"{NAMES['library']} (not taught)" in page.locator("#timeline text").all_text_contents()
    assert page.locator("script, bdi *, text b").count() == 0


def test_it_fits_a_phone(full, open_page):
    page = open_page(full[0])
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_without_the_training_recording_a_match_is_given_by_drive_time_and_place(odd_site, tmp_path, open_page):
    report(odd_site, tmp_path / "report.html")
    page = open_page(tmp_path / "report.html")
    assert page.locator(".mistake img").count() == page.locator(".mistake").count() > 0
    assert page.locator(".match b").first.inner_text() in TAUGHT
    assert page.locator(".match .when").first.inner_text().endswith(" in drive")
    assert "--training" in page.inner_text("#mistakes")


def test_no_pictures_leaves_out_every_frame(odd_site, tmp_path):
    report(odd_site, tmp_path / "report.html", "--no-pictures", "--training", odd_site.train, "--components")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("data:image/jpeg") == page.count('alt="Component') == 8
    assert 'class="mistake"' in page


def test_a_drive_with_no_place_that_the_model_knows(odd_site, tmp_path, open_page):
    assert places("evaluate", odd_site.model, f"yard={odd_site.wider}", "-o", tmp_path / "report.html").exit_code == 0
    page = open_page(tmp_path / "report.html")
    assert page.inner_text("#accuracy b") == "–"
    assert "never taught “yard”" in page.inner_text(".notice")
