#!/usr/bin/env python3
"""Turns tables made by `animblend log` into one, with a row for each sentence."""

import csv
import pathlib
import sys

COLUMNS = ["trial", "character", "text", "time", "wall_time", "seconds_heard", "ending"]


def sentences(log: pathlib.Path) -> list[dict[str, str]]:
    found: list[dict[str, str]] = []
    sounding = {}
    with log.open(encoding="utf-8-sig", newline="") as rows:
        for row in csv.DictReader(rows):
            request = row["character"], row["id"]
            if row["name"] == "speech" and row["state"] == "started":
                sounding[request] = {**row, "trial": log.stem, "text": row["detail"]}
                found.append(sounding[request])
            elif row["name"] == "speech" and request in sounding:
                sounding.pop(request).update(seconds_heard=row["detail"], ending=row["state"])
    return found


if __name__ == "__main__":
    table = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore")
    table.writeheader()
    for name in sys.argv[1:]:
        table.writerows(sentences(pathlib.Path(name)))
