import subprocess
import sys

MODULES = ["matching.methods", "diffusion.methods", "language.great", "latent.wrapper"]


def test_the_methods_can_be_listed_without_torch():
    imports = "; ".join(f"import tabdistill_lib.methods.{module}" for module in MODULES)
    code = f"import sys; {imports}; print(*sorted({{'torch', 'transformers'}} & set(sys.modules)))"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == []
