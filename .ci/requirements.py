"""Print the project's requirements with the given extras, for `make install`.

In our own environment `xgboost-cpu` stands in for `xgboost`, which is 460 MB larger. The package
cannot ask for it, since it would overwrite a user's own XGBoost, and macOS has no build of it.
"""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = (line for extra in sys.argv[1:] for line in project["optional-dependencies"][extra])
for line in (*project["dependencies"], *extras):
    print(line if sys.platform == "darwin" else line.replace("xgboost>", "xgboost-cpu>"))
