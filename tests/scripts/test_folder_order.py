"""The check of the folder order finds the includes that break it."""

import pytest

from scripts.check_folder_order import violations


@pytest.mark.parametrize(
    ("folder", "header", "complaint"),
    [
        ("exec", '"base/arena.h"', None),
        ("exec", '"exec/join.h"', None),
        ("base", "<sys/mman.h>", None),
        ("plan", '"eval/eval.h"', "plan may not include eval"),
        ("cli", '"ui/page.h"', "cli may not include ui"),
        ("base", '"../exec/join.h"', "name the header from src/, without .."),
        ("misc", "<stdio.h>", "misc has no place in the folder order"),
    ],
)
def test_include(tmp_path, folder, header, complaint):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "file.c").write_text(f"#include {header}\n")
    found = [line.partition(": ")[2] for line in violations(tmp_path)]
    assert found == ([complaint] if complaint else [])
