"""Drives the inspector's page in Chromium as a user would, by the labels and the words that it shows.

The page changes whenever the game answers, so every look at it waits for a condition.
"""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Callable
from typing import TypeVar

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.webelement import WebElement

T = TypeVar("T")

LIMIT_SECONDS = 120

_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--disable-dev-shm-usage"),
    *("--disable-background-networking", "--disable-component-update", "--window-size=1280,900"),
    # The driver kills only Debian's wrapper script. On a pipe, the browser itself ends when the driver does.
    "--remote-debugging-pipe",
)
_REDRAWN = (StaleElementReferenceException, ElementClickInterceptedException, ElementNotInteractableException)
_FIND = """
    const [selector, words] = arguments;
    const names = (element) => [element.getAttribute("aria-label"), element.textContent.trim(), element.value];
    const scope = [document, ...document.querySelectorAll("dialog")].at(-1);
    return [...scope.querySelectorAll(selector)].find(
        (element) => !element.matches(":disabled, [inert] *") && (words === null || names(element).includes(words)));
"""


def _program(name: str) -> str:
    found = shutil.which(name)
    assert found, f"{name} is not on PATH; `tools/setup browser` installs it"
    return found


def start_chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    # This build of Chromium has no windows or menus, and so takes a third of the time.
    options.binary_location = _program("chromium-headless-shell")
    for flag in (*_FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(_program("chromedriver")), options=options)


class Page:
    def __init__(self, driver: webdriver.Chrome) -> None:
        self.driver = driver

    def wait(self, condition: Callable[[], T | None], wanted: object = "a condition") -> T:
        """Returns the condition's first true result."""
        deadline = time.monotonic() + LIMIT_SECONDS
        while True:
            try:
                if result := condition():
                    return result
            except _REDRAWN:
                pass
            assert time.monotonic() < deadline, f"waited in vain for {wanted}. The page shows:\n{self.texts('body')[0]}"
            time.sleep(0.04)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.innerText)"
        return self.driver.execute_script(script, selector)

    def sees(self, words: str, selector: str = "body") -> None:
        self.wait(lambda: any(words in text for text in self.texts(selector)), f"{words!r} in {selector}")

    def lists(self, selector: str, *texts: str) -> None:
        """Waits until just these texts match. With none, until nothing does."""
        self.wait(lambda: self.texts(selector) == list(texts), f"{texts} as {selector}")

    def use(self, selector: str, words: str | None, action: Callable[[WebElement], object]) -> None:
        """Acts on the first enabled element that has these words as its label, its whole text or its value."""

        def attempt() -> bool:
            element = self.driver.execute_script(_FIND, selector, words)
            if element:
                action(element)
            return bool(element)

        self.wait(attempt, f"{selector} {words!r}")

    def click(self, words: str | None, selector: str = "button, a") -> None:
        self.use(selector, words, WebElement.click)

    def enter(self, label: str | None, text: str, selector: str = "input, textarea", then: str = Keys.ENTER) -> None:
        """Types over what a field holds."""
        self.use(selector, label, lambda field: field.send_keys(Keys.CONTROL, "a", Keys.NULL, text + then))

    def choose(self, label: str, value: str) -> None:
        self.click(value, f'select[aria-label="{label}"] option')

    def holds(self, label: str, text: str) -> None:
        script = _FIND.rstrip().rstrip(";") + "?.value"
        self.wait(lambda: self.driver.execute_script(script, "input, textarea, select", label) == text, (label, text))

    def press(self, *keys: str, holding: str | None = None) -> None:
        actions = ActionChains(self.driver, duration=0)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def go(self, fragment: str) -> None:
        self.driver.execute_script("location.hash = arguments[0]", fragment)

    def reload(self, address_holds: str) -> None:
        self.wait(lambda: address_holds in self.driver.current_url, f"{address_holds} in the address")
        self.driver.refresh()

    def complaints(self) -> list[str]:
        """Uncaught errors and breaches of the Content-Security-Policy since the last call. Tests cut the network."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if "/rpc - Failed to load resource" not in entry["message"]]
