"""The Say box, dropped files and sound."""

import os

import pytest

import greta
from .helpers import CONTROL, ENTER, NO_PICTURE, fill, record_commands, write_sound

pytestmark = pytest.mark.toolchain

VOICE = '<voice command="espeak-ng --stdin --stdout"/>'
PLAIN = '<character name="agent"/>'


def linked_to(stand_in):
    ports = f'<greta fap="0" bap="0" audio="0" command="{stand_in.port}"/>'
    return f'<character name="agent">{ports}</character>'


def test_typed_words_go_to_greta_and_are_heard(page, serve):
    with greta.Greta(frames=25) as stand_in:
        daemon = serve(linked_to(stand_in))
        stand_in.connect(daemon)
        page.open(daemon.url + NO_PICTURE)
        page.run("""
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (...times) {
                window.spokenSeconds = this.buffer.duration;
                start.apply(this, times);
            };""")
        page.click("#unmute")
        page.wait_for_text("#say-hint", "GRETA speaks this")
        fill(page, "#words", "Hello there")
        document = stand_in.next().document
        assert b"Hello" in document and b"<speech" in document
        page.wait_for_text("#outcome", "finished")
        assert page.run("return window.spokenSeconds") == 1
        assert page.find("#sources .good")


def test_a_voice_speaks_and_the_outcome_stays_with_its_character(page, serve):
    daemon = serve(f'<character name="agent">{VOICE}</character><character name="mute"/>')
    page.open(daemon.url + NO_PICTURE)
    fill(page, "#words", "Hi")
    page.wait_for_text("#log", "started: Hi")
    page.wait_for_text("#outcome", "finished")
    page.find("#character [value=mute]").click()
    assert page.text("#outcome") == "" and "mute has no voice" in page.text("#say-hint")
    page.click("#say")
    page.wait_for_text("#outcome.bad", "no way to say text")
    page.find("#character [value=agent]").click()
    assert page.text("#outcome") == "finished"


def test_the_demo_says_that_it_is_a_recording(page, serve):
    daemon = serve(command="demo", env={"PATH": os.devnull})
    page.open(daemon.url + NO_PICTURE)
    sent = record_commands(page)
    assert page.text("#sources .state") == "a recording"
    fill(page, "#words", "Hello there")
    assert "only a recording" in page.text("#outcome.bad") and not sent()
    assert "install espeak-ng" in page.text("#say-hint")


def test_the_demo_speaks_typed_words_at_once(page, serve):
    daemon = serve(command="demo")
    events = daemon.subscribe()
    page.open(daemon.url + NO_PICTURE)
    page.wait_for_text("#sources", "requests1")
    fill(page, "#words", "Hi")
    page.wait_for_text("#outcome", "finished")
    assert events.wait_for_event(name="request", id="demo", state="interrupted")


def test_an_fml_error_is_brought_into_view(page, daemon, tmp_path):
    (tmp_path / "bad.xml").write_text(
        "<fml-apml>" + "\n" * 80 + "<bml>é</b>" + "\n" * 80 + "</fml-apml>", encoding="utf-16")
    page.open(daemon.url + NO_PICTURE)
    page.find("#file").send_keys(str(tmp_path / "bad.xml"))
    page.wait_for_text("#outcome", "opened bad.xml")
    page.press(CONTROL, ENTER)
    page.wait_for_text("#outcome.bad", ":81: ")
    selected, top, height, whole = page.run("""
        return [words.value.slice(words.selectionStart, words.selectionEnd), words.scrollTop,
                words.clientHeight, words.scrollHeight]""")
    assert selected == "<bml>é</b>" and top + 10 < whole / 2 < top + height - 10


@pytest.mark.parametrize("seconds, rate", [(0.3, 16000), (1.5, 384000)], ids=["whole", "streamed"])
def test_a_dropped_sound_is_spoken(page, serve, tmp_path, seconds, rate):
    daemon = serve(PLAIN)
    events = daemon.subscribe()
    page.open(daemon.url + NO_PICTURE)
    page.drop(write_sound(tmp_path / "tone.wav", seconds, rate))
    page.wait_for_text("#notice", "agent speaks tone.wav")
    heard = events.wait_for_event(name="speech", state="ended").detail
    assert float(heard) == pytest.approx(seconds, abs=0.01)
    page.wait_for_text("#outcome", "finished")


def test_a_wrong_file_is_explained(page, serve, tmp_path):
    page.open(serve(PLAIN).url + NO_PICTURE)
    for name, content, reason in [
        ("noise.wav", b"not a sound", "failed"),
        ("long.mp3", b"x" * 2_000_000, "not a sound that this browser can read"),
        ("avatar.glb", b"glTF\2\0\0\0", "not a sound, FML or text"),
        ("scene.xml", b"<animblend>", "is a configuration"),
        ("big.xml", b" " * (2**20 + 1), "limit of 1 MiB"),
    ]:
        (tmp_path / name).write_bytes(content)
        page.drop(tmp_path / name)
        page.wait_for_text("#notice.bad", reason)
    assert page.value("#words") == "" and "speech started" not in page.text("#log")


def test_a_drop_shows_while_the_controls_are_hidden(page, daemon, tmp_path):
    (tmp_path / "hello.xml").write_text("<bml/>")
    page.open(daemon.url + "/?controls=off&tab=room")
    page.drop(tmp_path / "hello.xml", ["dragEnter", "dragOver"])
    assert page.box("#drop")
    page.drop(tmp_path / "hello.xml", ["dragOver", "drop"])
    assert page.box("#words") and page.value("#words") == "<bml/>"
    assert not page.find("#drop").is_displayed()


def test_the_parts_of_a_stream_join_exactly(page, serve):
    daemon = serve(PLAIN)
    page.open(daemon.url + NO_PICTURE)
    page.run("""
        const start = AudioBufferSourceNode.prototype.start;
        window.parts = [];
        AudioBufferSourceNode.prototype.start = function (when, offset) {
            window.parts.push([when, this.buffer.duration - offset]);
            start.call(this, when, offset);
        };""")
    page.click("#sound")
    daemon.ok("/character/agent/speak/open", "s", 16000)
    daemon.ok("/character/agent/speak/write", "s", bytes(2 * 16000 * 30))

    def gaps():
        """A busy machine may miss a part's start, so not all need be nothing."""
        parts = page.run("return window.parts")
        return [abs(later[0] - sum(earlier)) for earlier, later in zip(parts, parts[1:])]

    page.wait(lambda: sum(gap < 1e-9 for gap in gaps()) >= 2, "parts that join")
