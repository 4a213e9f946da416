"""The viewer in headless Chromium. As a program it takes a screenshot of a running daemon:

    /usr/bin/python3 tests/e2e/browser.py 'http://127.0.0.1:9402/?face' face.png [SECONDS]
"""

import contextlib
import io
import os
import shutil
import sys
import time

TIMEOUT = 60
FLAGS = [
    "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server", "--mute-audio", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Drawing in software at the full rate would take every core, and queue frames faster than they are
# drawn. So each frame is waited for, by reading a pixel, and followed by a rest.
FEW_FRAMES = """{
    const request = requestAnimationFrame;
    let restMs = 0;
    const draw = (callback) => request((time) => {
        callback(time);
        const gl = document.querySelector("canvas").getContext("webgl2");
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        restMs = Math.min(100 + performance.now() - time, 1000);
    });
    requestAnimationFrame = (callback) => setTimeout(() => setTimeout(draw, restMs, callback));
}"""


class Browser:
    """Selenium and Pillow are imported late, so that tests can be collected without them."""

    def __init__(self, width=1000, height=640):
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        service = Service(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": FEW_FRAMES})
        self.resize(width, height)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def resize(self, width, height, scale=1):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})

    def open(self, url):
        """Returns once every character is drawn with its avatar."""
        self.driver.get(url)
        self.find("#canvas[aria-busy=false]")

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        """Waits for the element."""
        return self.wait(lambda: self.find_all(selector), selector)[0]

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def wait_for_text(self, selector, text):
        self.wait(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def wait(self, condition, what="a condition"):
        deadline = time.monotonic() + TIMEOUT
        while not (value := condition()):
            assert time.monotonic() < deadline, f"timed out on {what}; console: {self.errors()}"
            time.sleep(0.05)
        return value

    def errors(self):
        """The console's errors since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def screenshot(self):
        """The window, as a Pillow image."""
        from PIL import Image
        from selenium.common.exceptions import TimeoutException

        def capture():
            # The driver gives up after ten seconds, which a loaded machine can exceed.
            with contextlib.suppress(TimeoutException):
                return self.driver.get_screenshot_as_png()

        return Image.open(io.BytesIO(self.wait(capture, "a screenshot"))).convert("RGB")


if __name__ == "__main__":
    with Browser() as browser:
        browser.open(sys.argv[1])
        time.sleep(float(sys.argv[3]) if len(sys.argv) > 3 else 0)
        browser.screenshot().save(sys.argv[2])
