"""The viewer in headless Chromium, against the daemon."""
