#!/bin/sh
# The Windows program, for tests that expect a Linux one.
exec wine "$AB_WINDOWS_PROGRAM" "$@"
