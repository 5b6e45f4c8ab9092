"""What a hash of code or data sees, and what it ignores."""

import pandas as pd
import pytest

from tabdistill_lib.study.fingerprints import code_hash, table_hash

FILES = {
    "__init__.py": "",
    "method.py": '"""Doc."""\nfrom pack.helper import f\ndef g():\n    from pack import lazy\n',
    "helper.py": 'from . import deep\ndef f():\n    """Doc."""\n    return 1\n',
    "deep.py": "SIZE = 1\nNAME = 'a'\n",
    "lazy.py": "import pack.method\nRATE = 1\n",
    "other.py": "RATE = 1\n",
}


@pytest.mark.parametrize(
    ("name", "old", "new", "matters"),
    [
        ("method.py", "Doc.", "Other words.", False),
        ("helper.py", "Doc.", "Other words.", False),
        ("helper.py", "return 1", "return (  # why\n1)", False),
        ("other.py", "1", "2", False),
        ("helper.py", "return 1", "return 1.0", True),
        ("deep.py", "SIZE = 1", "SIZE = 2", True),
        ("deep.py", "'a'", "'b'", True),
        ("lazy.py", "RATE = 1", "RATE = None", True),
    ],
)
def test_code_hash(tmp_path, name, old, new, matters):
    hashes = set()
    for copy, files in enumerate([FILES, FILES | {name: FILES[name].replace(old, new)}]):
        package = tmp_path / str(copy) / "pack"
        package.mkdir(parents=True)
        for file, text in files.items():
            (package / file).write_text(text)
        hashes.add(code_hash("pack.method", package.parent))
    assert len(hashes) == 1 + matters


def test_table_hash_sees_values_order_names_and_types():
    rows = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
    others = [rows.replace("y", "z"), rows[::-1], rows.add_suffix("s"), rows.astype({"a": "Int64"})]
    assert len({table_hash(each) for each in [rows, *others]}) == 5
    assert table_hash(rows.assign(b=[[1], [2]])) != table_hash(rows.assign(b=[[1], [3]]))
    assert table_hash(rows.set_axis([7, 8])) == table_hash(rows)
