from formulas.display.document import Table
from formulas.display.text_table import table_lines


def test_a_long_name_breaks_at_its_underscore_before_the_table_is_split():
    table = Table("", ["", "trust_media", "trust_science"], [["r", ".5", ".25"]])
    assert table_lines(table, 18) == [
        "   trust_   trust_",
        "    media  science",
        "------------------",
        "r      .5      .25",
    ]
