from tests.support.served import Served

ON_WINDOWS = """
import contextlib, sys, types, wakepy, referee.cli.running.refereeing
referee.cli.running.refereeing.sys = types.SimpleNamespace(platform="win32")
@contextlib.contextmanager
def presenting(**_):
    print("the screen stays on", file=sys.stderr)
    yield
wakepy.keep.presenting = presenting
"""


def test_on_windows_the_screen_is_kept_on_since_a_laptop_sleeps_with_it(patched):
    with Served("dashboard", module=patched(ON_WINDOWS)) as served:
        assert "the screen stays on" in served.complaints
