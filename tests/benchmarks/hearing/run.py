"""How often the box accuses falsely, how many wrong words it catches, and what that costs."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median
from typing import NamedTuple
from unittest.mock import Mock

import numpy as np

from slapbox.game.settings import Pace
from slapbox.hearing import model
from slapbox.hearing.enrolment import learn
from slapbox.hearing.playback import play_back
from slapbox.hearing.recogniser import STEP, Recogniser
from slapbox.hearing.words import RATE, Cue, Heard, Verdict
from tests.benchmarks.figures import ROOT, Figure, scaled
from tests.benchmarks.hearing import games, peer
from tests.benchmarks.hearing.memory import memory
from tests.benchmarks.hearing.one_pass import one_pass_ms
from tools.hearing import recordings, rooms

TURNS = 80  # at each table
SETUP_S = 600
NO_MODEL = "not measured: the speech model could not be downloaded"


class Setting(NamedTuple):
    group: str
    players: int
    babble_db: int  # below the voices
    tables: int


SETTINGS = (
    Setting("arabic", 4, 20, 75),
    Setting("arabic", 4, 10, 48),
    Setting("arabic", 2, 20, 66),
    Setting("english", 2, 20, 18),
    Setting("arabic", 2, 40, 12),
    Setting("children", 2, 20, 36),
)
STAND_IN = Setting("clips", 2, 20, 10)


class Turn(NamedTuple):
    setting: Setting
    said: games.Said
    heard: Heard
    by_peer: str | None
    cpu_s: float  # this turn's share of its table's
    round_s: float  # and of the time that its table's rounds took
    passes: float  # and of its looks at the sound

    @property
    def is_slip(self):
        return self.said.kind == "wrong"

    @property
    def accused_of(self):
        return self.heard.word if self.heard.verdict is Verdict.WRONG else None

    @property
    def peer_accuses_of(self):
        return self.by_peer if self.by_peer != self.heard.cue.word else None


def set_up_the_model(share=1):
    """Whether it is there. A short run does not wait long for a hub that is out of reach."""
    os.environ["SLAPBOX_HOME"] = str(ROOT / "build/model")
    with suppress(subprocess.TimeoutExpired):
        command = [sys.executable, "-m", "slapbox", "mic", "setup"]
        subprocess.run(command, stdout=sys.stderr, timeout=max(10, SETUP_S * share))
    return model.is_set_up()


def measure(options):
    if not set_up_the_model(options.share):
        return [Figure("hearing", NO_MODEL)]
    turns = [turn for table in tables(options.speech, options.share) for turn in table]
    if options.speech:
        return [*accuracy(turns), *speed(turns), memory()]
    what = "hearing the box's own clips, only to see that it runs: real voices need `--speech`"
    found = f"{false(turns).slapbox} accused falsely; {caught('', turns).slapbox} caught"
    return [Figure(what, found), *speed(turns), memory()]


def tables(folder, share, use=recordings.Use.REPORT):
    """Each table's turns. A third play at the box's pace. Few speakers make smaller tables."""
    features = model.load_features()
    settings = SETTINGS if folder else [STAND_IN]
    if folder:
        babble = recordings.babble(folder, use)
        groups = {each.group for each in settings}
        voices = {group: recordings.speakers(folder, group, use) for group in groups}
    else:
        babble, voices = rooms.hiss(np.random.default_rng(0), 4 * RATE), {"clips": clips()}
    plan = [
        (place, setting, n)
        for place, setting in enumerate(settings)
        for n in range(scaled(setting.tables, share))
    ]
    for place, setting, n in sorted(plan, key=lambda each: each[2] / each[1].tables):
        game = games.play(
            np.random.default_rng([use.value, place, n]),
            voices[setting.group],
            min(setting.players, len(voices[setting.group])),
            TURNS if share >= 0.1 else TURNS // 4,
            babble * 10 ** (-setting.babble_db / 20),
            Pace.BOX if n % 3 == 2 else Pace.PLAYERS,
        )
        yield played(features, setting, game)


def clips():
    """One synthetic voice at two pitches, with one take of each word."""
    folder = ROOT / "host/slapbox/content/languages/en/voice"
    words = ("taco", "cat", "goat", "cheese", "pizza")
    sounds = {word: recordings.decode((folder / f"{word}.ogg").read_bytes()) for word in words}
    return {
        str(ratio): {word: [rooms.faster(sound, ratio)] * 2 for word, sound in sounds.items()}
        for ratio in (0.9, 1.15)
    }


def played(features, setting, game):
    counted = Mock(wraps=features)
    recogniser = Recogniser(counted)
    for seat, tries in game.tries.items():
        recogniser.set_voice(seat, learn(features, tries))
    blocks = (game.sound[n : n + STEP] for n in range(0, len(game.sound), STEP))
    began_s = time.process_time()
    answers = play_back(recogniser, game.events, blocks)
    cpu_s = (time.process_time() - began_s) / len(answers)
    spans = zip(game.events, game.events[1:], strict=False)
    round_s = sum(b.t_us - a.t_us for a, b in spans if isinstance(a, Cue)) / 1e6 / len(answers)
    by_peer = [None] * len(answers) if setting.group == "arabic" else peer.words_heard(game)
    rows = zip(game.truth, answers, by_peer, strict=True)
    return [Turn(setting, *row, cpu_s, round_s, counted.call_count / len(answers)) for row in rows]


def accuracy(turns):
    def of(*groups, players=None, babble_db=None):
        return [
            turn
            for turn in turns
            if turn.setting.group in groups
            and players in (None, turn.setting.players)
            and babble_db in (None, turn.setting.babble_db)
        ]

    adults, children = ("arabic", "english"), of("children")
    return [
        false(of(*adults), "adults", "at most 1 in 1,000", 0.001),
        false(of(*adults, players=2), "of those, at two-player tables"),
        false(of("english"), "of those, in English"),
        false(children, "children", "no more than adults", false_share(of(*adults))),
        caught("four players, babble 20 dB down", of(*adults, players=4, babble_db=20), 0.9),
        caught("four players, 10 dB", of(*adults, players=4, babble_db=10), 0.7),
        caught("two players, 20 dB", of(*adults, players=2, babble_db=20), 0.8),
        caught("of those, in English", of("english")),
        caught("two players, 40 dB", of(*adults, babble_db=40)),
        caught("two children, 20 dB", children),
    ]


def false_share(turns):
    return np.mean([bool(turn.accused_of) for turn in turns if not turn.is_slip] or [0])


def false(turns, who="", target="", most=None):
    """Naming a word of the chant that was not said counts, even if another word was."""
    fair = [turn for turn in turns if not turn.is_slip]
    kinds = [turn.said.kind for turn in fair if turn.accused_of]
    found = f"{len(kinds)} in {len(fair):,} turns"
    if kinds:
        found += f" ({', '.join(f'{kinds.count(k)} {k}' for k in sorted(set(kinds)))})"
    by_peer = f"{sum(bool(turn.peer_accuses_of) for turn in fair)}" if in_english(turns) else ""
    met = None if most is None else bool(false_share(turns) <= most)
    return Figure(f"false accusations: {who}", found, by_peer, target, met)


def caught(where, turns, least=None):
    """A slip is caught only if the right name is put to it."""
    slips = [turn for turn in turns if turn.is_slip]
    fresh = [turn for turn in slips if turn.said.word != turn.heard.cue.previous]
    bare = [turn for turn in slips if not turn.said.covered]
    share, of_fresh, of_bare = (
        np.mean([turn.accused_of == turn.said.word for turn in some] or [0])
        for some in (slips, fresh, bare)
    )
    by_peer = np.mean([turn.peer_accuses_of == turn.said.word for turn in slips] or [0])
    return Figure(
        f"wrong words caught: {where}",
        f"{share:.1%} of {len(slips)} ({of_fresh:.0%} without repeats, {of_bare:.0%} uncovered)",
        f"{by_peer:.0%}" if in_english(turns) else "",
        f"{least:.0%}" if least else "",
        bool(share >= least) if least else None,
    )


def in_english(turns):
    return all(turn.setting.group != "arabic" for turn in turns)


def passes_a_second(folder):
    """During rounds, over a tenth of the tables."""
    set_up_the_model()
    turns = [turn for table in tables(folder, 0.1) for turn in table]
    return sum(turn.passes for turn in turns) / sum(turn.round_s for turn in turns)


def speed(turns):
    share = sum(turn.cpu_s for turn in turns) / sum(turn.round_s for turn in turns)
    cost = Figure("recogniser in a round", f"{share:.1%} of a core", "", "under 10%", share < 0.1)
    pass_ms = one_pass_ms()
    waits_ms = [
        (turn.heard.decided_us - turn.said.end_us) / 1000 + pass_ms
        for turn in turns
        if turn.is_slip and turn.accused_of
    ]
    if not waits_ms:
        return [cost]
    found = f"median {median(waits_ms):.0f} ms, 90% within {np.percentile(waits_ms, 90):.0f} ms"
    return [
        Figure("end of word to verdict", found, "", "under 250 ms", median(waits_ms) < 250),
        cost,
    ]
