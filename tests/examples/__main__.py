"""`python -m tests.examples` writes the examples' terrain, buildings and navmesh into resources/examples."""

from tests.examples.generated import generated_files
from viewer.files.bundled import resource

for name, content in generated_files().items():
    path = resource("examples", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
