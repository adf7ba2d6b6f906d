import pytest
from support.chromium import chromium_for_tests
from support.project import ENVIRONMENT, Project
from support.sweep import IS_SWEEP


def pytest_collection_modifyitems(config, items):
    if not IS_SWEEP:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads or fills the real cache of whoever runs it."""
    monkeypatch.setenv("SSG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setitem(ENVIRONMENT, "SSG_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def loud_faults():
    """An exception in `ssg check` is a sentence for an author, but fails a test."""

    def raise_it(_story, error):
        raise error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ssg.check.findings._after_a_fault", raise_it)
        yield patch


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    return Project(folder)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    path = chromium_for_tests()
    return {**browser_type_launch_args, **({"executable_path": path} if path else {})}
