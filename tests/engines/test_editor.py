"""The editor starts, previews and gives its verdict, in both forms."""

import contextlib

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from support.servers import serving, static_host
from support.webdriver import Tab

pytestmark = pytest.mark.engines

# Pyodide's first start is slow on a busy machine.
PATIENCE = 120


@contextlib.contextmanager
def local(project):
    with serving(project, "edit", "--port", 0, "--no-open") as (address, _):
        yield address


def static(project):
    assert project.ssg("edit", "--export", "editor").status == 0
    return static_host(project.folder / "editor")


@pytest.mark.parametrize("form", [local, static])
def test_typing_reaches_the_preview(form, project, driver):
    with form(project) as address:
        driver.get(address)
        tab = Tab(driver, PATIENCE)
        tab.press("Blank page")
        tab.one("[aria-label='Chapter text']")
        ActionChains(driver).send_keys("Gulls cry.").perform()
        tab.one("#verdict[aria-busy=false]", "It can be won")
        tab.press("Preview")
        driver.switch_to.frame(tab.one("iframe:not(.loading)"))
        tab.expect(lambda: "Gulls cry." in driver.find_element(By.TAG_NAME, "main").text, True)
        driver.switch_to.default_content()
        driver.get("about:blank")
