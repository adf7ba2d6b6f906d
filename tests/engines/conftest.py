"""Stock Firefox and WebKitGTK, through Selenium. A missing program is an error, never a skip."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from support.project import ROOT
from support.servers import static_host
from support.webdriver import Tab

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Whatever the rest miss can look up no name. The tests' host is a bare address.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def program(*names):
    path = os.pathsep.join([str(ROOT / ".ci/geckodriver/bin"), *os.get_exec_path()])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.fail(
        f"{names[0]} is not on PATH. See Checks in docs/programmers/architecture.md.", pytrace=False
    )


@contextlib.contextmanager
def virtual_display():
    """Starts Xvfb on a free display, and gives its name."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@contextlib.contextmanager
def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", environment["HOME"])
    options.set_preference("browser.download.alwaysOpenPanel", False)
    # Without this, a release build ignores `services.settings.server`.
    environment = {**environment, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def webkit(environment):
    with virtual_display() as display:
        # Xvfb has no graphics card, and imitating one is slow.
        drawing = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment | drawing)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    """Also the browsers' home folder."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session", params=["firefox", "webkit"])
def driver(request, downloads):
    start = {"firefox": firefox, "webkit": webkit}[request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with start({**os.environ, "HOME": str(downloads)}) as driver:
            driver.set_window_size(900, 800)
            yield driver


@pytest.fixture
def read(project, driver):
    """Builds a story and opens it. Each test has its own port, and so its own storage."""
    with static_host(project.page.parent) as address:

        def read(files):
            project.build(files)
            driver.get(address)
            return Tab(driver)

        yield read
        driver.get("about:blank")
