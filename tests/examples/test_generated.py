from tests.examples.generated import generated_files
from viewer.files.bundled import resource


def test_the_examples_hold_what_the_script_writes():
    stale = [name for name, content in generated_files().items() if resource("examples", name).read_bytes() != content]
    assert not stale, "run python -m tests.examples"
