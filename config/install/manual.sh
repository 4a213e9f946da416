#!/bin/bash
# Writes the compressed manual page. Its commands come from --help, so the two cannot disagree.
# Usage: manual.sh PROGRAM OUT.1.gz
set -euo pipefail
program=$1
export LC_ALL=C.UTF-8

# One command's help as roff. Its paragraphs are the usage, the summary, options and the example.
describe() {
    printf '.SS %s\n' "$1"
    "$program" "$1" --help | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/…/.../g' -e "s/'/\\\\(aq/g" |
        awk '
            /^(Usage|Example|.* Options):$/ { part = $1; next }
            /^$/ { if (part == "Usage:") part = "Summary"; next }
            { sub(/^ +/, "") }
            part == "Usage:" { print "\\fB" $0 "\\fR\n.PP" }
            part == "Summary" { print "\\&" $0 }
            part == "Application" { sub(/  +/, "\\fR\n"); print ".TP\n\\fB" $0 }
            part == "Example:" { print ".PP\nExample:\n.EX\n" $0 "\n.EE" }'
}

commands=$(for name in $("$program" --help | awk '/^  [a-z]/ { print $1 }'); do
    describe "$name" || exit
done)
page=$(<"$(dirname "$0")/animblend.1.in")
page=${page/@VERSION@/"$("$program" --version)"}
printf '%s\n' "${page/@COMMANDS@/"$commands"}" | gzip -9n >"$2"
