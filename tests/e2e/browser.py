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
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--force-prefers-reduced-motion",
    # These spare a software GPU, and a new process for each page.
    "--disable-gpu-compositing", "--disable-site-isolation-trials", "--process-per-site",
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess",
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

JAGGED = """{
    const {getContext} = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return getContext.call(this, kind, {...options, antialias: false});
    };
}"""


class Browser:
    """Selenium and Pillow are imported late, so that tests can be collected without them."""

    def __init__(self, width=1000, height=640, flags=()):
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in [*FLAGS, *flags] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        service = Service(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        self.run_on_each_page(FEW_FRAMES)
        self.resize(width, height)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def run_on_each_page(self, script):
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def resize(self, width, height, scale=1, touch=False):
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": touch})

    def open(self, url):
        """Returns once the controls work, and any picture has every avatar and model."""
        self.driver.get(url)
        self.find("#link.good")
        self.find("#stage[hidden], #canvas[aria-busy=false]")

    def leave(self):
        """From within the page, so that the next one can have the same process."""
        self.run("addEventListener('beforeunload', (event) => event.stopImmediatePropagation(),"
                 "{capture: true}); window.isOld = true; location.replace('about:blank')")
        self.wait(lambda: self.run("return !window.isOld"), "an empty page")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        """Waits for the element."""
        return self.wait(lambda: self.find_all(selector), selector)[0]

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def value(self, selector):
        return self.find(selector).get_property("value")

    def box(self, selector):
        """Where the element is in the window, once it shows: its left, top, right and bottom."""
        script = """const box = document.querySelector(arguments[0])?.getBoundingClientRect();
                    return box?.width && [box.left, box.top, box.right, box.bottom]"""
        return self.wait(lambda: self.run(script, selector), f"{selector} to show")

    def middle(self, selector, right=0, down=0):
        left, top, *far = self.box(selector)
        return (left + far[0]) / 2 + right, (top + far[1]) / 2 + down

    def _mouse(self, kind, place, **fields):
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": kind, "x": place[0], "y": place[1], "button": "left", **fields})

    def click(self, where, count=1):
        """Clicks, as a mouse does, on a place or on the element that a selector finds."""
        if isinstance(where, str):
            self.box(where)
            self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})",
                     where)
            where = self.middle(where)
        for number in range(1, count + 1):
            self._mouse("mousePressed", where, clickCount=number)
            self._mouse("mouseReleased", where, clickCount=number)

    def drag(self, start, *places):
        """A selector among the places is looked for only when the pointer is on its way there."""
        self._mouse("mousePressed", start, clickCount=1)
        for place in places:
            end = self.middle(place) if isinstance(place, str) else place
            self._mouse("mouseMoved", end, buttons=1)
        self._mouse("mouseReleased", end, clickCount=1)

    def touch(self, start, *places):
        """A tap, or with more places a finger's drag."""
        steps = [("touchStart", [start]), *(("touchMove", [each]) for each in places)]
        for kind, points in [*steps, ("touchEnd", [])]:
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})

    def press(self, *keys):
        """Types into whatever has the focus."""
        self.driver.switch_to.active_element.send_keys(*keys)

    def drop(self, path, steps=("dragEnter", "dragOver", "drop")):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in steps:
            self.driver.execute_cdp_cmd(
                "Input.dispatchDragEvent", {"type": step, "x": 150, "y": 150, "data": data})

    def download_to(self, folder):
        self.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})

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
