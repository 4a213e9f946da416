"""What the tests of the viewer share."""

import wave

import numpy as np

HOME, END, ENTER, TAB, ESCAPE, DELETE = "\ue011", "\ue010", "\ue007", "\ue004", "\ue00c", "\ue017"
LEFT, UP, RIGHT, PAGE_UP = "\ue012", "\ue013", "\ue014", "\ue00e"
SHIFT, CONTROL, RELEASE = "\ue008", "\ue009", "\ue000"
STILL = '<character name="agent"><layer name="action"/></character>'
# Most tests need no picture, and drawing it in software is most of their cost.
NO_PICTURE = "/?picture=off"


def character(daemon, name="agent"):
    return next((each for each in daemon.status()["characters"] if each["name"] == name), None)


def label(key):
    """The selector of a name in the picture, such as "object table"."""
    return f'#labels [data-key="{key}"]'


def open_tab(page, name):
    page.click(f"#tabs label:has([value={name}])")


def fill(page, selector, text):
    page.click(selector)
    page.press(CONTROL, "a", RELEASE, text, ENTER)


def ignore_lost_connections(page):
    page.leave()
    assert all("ERR_" in error or "WebSocket" in error for error in page.errors())


def picture(page):
    """The middle of the canvas, clear of the buttons over it."""
    left, top, right, bottom = map(int, page.box("#canvas"))
    return np.array(page.screenshot(), dtype=int)[top + 48:bottom, left:right]


def count_of(pixels, colour):
    """How many have that colour, under any light that is bright enough."""
    brightest = pixels.max(axis=2, keepdims=True)
    alike = abs(pixels / np.maximum(brightest, 1) - np.divide(colour, max(colour))) < 0.1
    return (alike & (brightest > 120)).all(axis=2).sum()


def wait_for_change(page, before):
    page.wait(lambda: (abs(picture(page) - before).max(axis=2) > 40).sum() > 50, "a new picture")


def record_commands(page):
    """From now on, sent() gives the address of each command that the page has sent."""
    page.run("""const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (bytes) {
            if (bytes[4] === 1) {
                sent.push(new TextDecoder().decode(bytes.subarray(16, bytes.indexOf(0, 16))));
            }
            send.call(this, bytes);
        };""")
    return lambda: page.run("return sent")


def write_sound(path, seconds, rate=16000):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes((8000 * np.sin(np.arange(int(seconds * rate)) / 9)).astype("<i2"))
    return path
