"""What a reader does and sees, through Selenium. `within` is a CSS selector."""

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Only a failing test waits this long; a busy machine must not fail a sound one.
PATIENCE = 15

_FIND = """
const [selector, name] = arguments;
return [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility()
  && (name === null || (element.ariaLabel ?? element.textContent).trim() === name));
"""


class Tab:
    def __init__(self, driver, patience=PATIENCE):
        self.driver = driver
        self.wait = WebDriverWait(driver, patience, 0.05, [StaleElementReferenceException])

    def all(self, selector, name=None):
        """Those on show, with this label or text if one is given."""
        return self.driver.execute_script(_FIND, selector, name)

    def one(self, selector, name=None):
        return self.wait.until(lambda _: self.all(selector, name), f"Nothing shows as {selector} {name}")[0]

    def reach(self, selector, name=None):
        element = self.one(selector, name)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def press(self, name, within="body"):
        self.reach(f"{within} :is(a, button)", name).click()

    def type(self, text, within):
        """Clicks the first field, and types wherever the focus then goes."""
        self.reach(f"{within} input[type=text]").click()
        ActionChains(self.driver).send_keys(text).perform()

    def drag(self, element, right, down):
        """Presses the mouse on the element's centre, and lets go this many pixels away."""
        mouse = ActionChains(self.driver, duration=20).click_and_hold(element)
        for step in range(5):
            mouse.move_by_offset(*(round(by * (step + 1) / 5) - round(by * step / 5) for by in (right, down)))
        mouse.release().perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return self.driver.execute_script(script, selector)

    def attribute(self, selector, name):
        """Of the first match, on show or not."""
        return self.driver.find_element(By.CSS_SELECTOR, selector).get_dom_attribute(name)

    def expect(self, look, expected):
        try:
            self.wait.until(lambda _: look() == expected)
        except TimeoutException:
            assert (seen := look()) == expected, f"Saw {seen!r}, not {expected!r}"

    def give_file(self, path):
        """WebDriver cannot work the system's file chooser, so this fills the input behind it."""
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))
