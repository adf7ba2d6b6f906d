import pytest
from support.chromium import installed_chromium
from support.project import Project


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    return Project(folder)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    path = installed_chromium()
    return {**browser_type_launch_args, **({"executable_path": path} if path else {})}
