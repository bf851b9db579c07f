from pathlib import Path

from support.settings_page import settings_page


def test_the_reference_page_is_current():
    page = (Path(__file__).parents[1] / "docs" / "settings.md").read_text("utf-8")
    assert page == settings_page(), "run: python test/support/settings_page.py > docs/settings.md"
