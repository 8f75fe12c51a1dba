"""From an edge to its ruling, its card and its word, and the memory that the match took."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from slapbox.content.language import LANGUAGES
from slapbox.diagnostics.selftest.check import Name
from slapbox.diagnostics.selftest.speed import LIMITS_US, percentile
from slapbox.hearing import model
from slapbox.outputs.speaker import RATE_HZ
from tests.benchmarks.figures import Figure, ms, scaled
from tests.benchmarks.hearing.run import NO_MODEL, set_up_the_model
from tests.benchmarks.launcher import desktop, watch
from tests.listening import decoded, silent_samples
from tests.rigs.listening.room import Room
from tests.rigs.window.desktop import Desktop

RACES = 120
LAPS = {
    "ruling_us": ("last slap to its ruling", LIMITS_US[Name.SLAP_TO_RULING]),
    "card_us": ("flip to the card's frame", LIMITS_US[Name.FLIP_TO_CARD]),
    "word_us": ("flip to the word", LIMITS_US[Name.FLIP_TO_WORD]),
}
LISTENING = "hub, upright, listening"
SILENCE_US = 10_000
MOST_MB = 120


def measure(options):
    races = scaled(RACES, options.share)
    with desktop() as env:
        runs = {
            f"{pods}, {layout}": watch(env, pods, races=races, layout=layout)
            for pods, layout in (("hub", "upright"), ("header", "flat"))
        }
    if set_up_the_model(options.share):
        runs[LISTENING] = _while_listening(races)
    figures = [
        _latency(f"{what}: {name}", found[key], limit_us)
        for key, (what, limit_us) in LAPS.items()
        for name, found in runs.items()
        if (key, name) != ("word_us", LISTENING)  # the box then says no word
    ]
    if LISTENING not in runs:
        figures.append(Figure(LISTENING, NO_MODEL))
    stops = sum(found["stops"] for found in runs.values())
    figures.append(Figure("stops in those matches", str(stops), "", "none", not stops))
    figures.append(_silence())
    for name, found in runs.items():
        mb = found["peak_mb"]
        what = f"peak resident memory in a match: {name}"
        figures.append(Figure(what, f"{mb:.0f} MB", "", f"under {MOST_MB} MB", mb < MOST_MB))
    return figures


def _while_listening(races):
    """The real recogniser, on a virtual microphone. Nobody speaks, so it searches each turn out."""
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(TemporaryDirectory()))
        shutil.copytree(model.model_path().parent, home / "models")
        Room(screen := Desktop(home, cleanup), words=())
        found = watch(screen.env, "hub", races=races, home=home, listening=True)
    assert found["answers"] or races < 10, "The box did not listen"
    return found


def _latency(what, laps_us, limit_us):
    median_us, p99_us = percentile(laps_us, 50), percentile(laps_us, 99)
    found = f"p99 {ms(p99_us)}, median {ms(median_us)}, worst {ms(max(laps_us))} of {len(laps_us)}"
    return Figure(what, found, "", f"p99 under {ms(limit_us)}", p99_us < limit_us)


def _silence():
    clips = decoded(sorted(LANGUAGES.glob("*/voice/*.ogg")))
    longest_us = max(map(silent_samples, clips)) * 1_000_000 // RATE_HZ
    what = f"longest silence at the head of the {len(clips)} clips"
    return Figure(what, ms(longest_us), "", f"under {ms(SILENCE_US)}", longest_us < SILENCE_US)
