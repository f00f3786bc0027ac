from tests.browser import page_types


def test_the_pages_types_are_those_of_the_protocol():
    remake = "they differ; run python tests/browser/page_types.py"
    assert page_types.FILE.read_text(encoding="utf-8") == page_types.typescript(), remake
