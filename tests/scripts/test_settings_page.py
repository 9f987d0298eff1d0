from pathlib import Path

from scripts import document_settings

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"


def test_the_page_is_current():
    mend = "run: python3 scripts/document_settings.py > docs/settings.md"
    assert PAGE.read_text() == document_settings.page(), mend
