"""Batches of windows, in groups of six: two people say two words that sound alike."""

from collections import defaultdict

import numpy as np
import torch

from slapbox.hearing.features import FRAME
from tools.hearing.recordings import Use, speakers
from tools.hearing.scenes import Scenes, voiced
from tools.hearing.teacher import Word, taught

GROUPS = 8
GROUP = ((0, 0), (0, 0), (0, 1), (1, 0), (1, 1), (1, 1))  # the word and the person in each window
SYNTHETIC = "synthetic"
BACKWARDS = "backwards"  # the Arabic words again: other words, whose takes differ as real ones do
# Not the English adults, whose licence would pass to what is learned from them.
REAL_SHARES = {"arabic": 0.36, BACKWARDS: 0.14, "children": 0.1}


def vocabulary(families, folder):
    """By source, its families or words. Each word is {voice: [Word, ...]}."""
    real = {group: defaultdict(dict) for group in REAL_SHARES}
    for group, words in real.items():
        source, way = ("arabic", -1) if group == BACKWARDS else (group, 1)
        for name, speaker in speakers(folder, source, Use.LEARNING).items():
            for word, takes in speaker.items():
                words[word][name] = [each[::way] for each in takes]
    found = {group: list(words.values()) for group, words in real.items()}
    found[SYNTHETIC] = [word for family in families if len(family) == 2 for word in family]
    lists = [takes for words in found.values() for word in words for takes in word.values()]
    words = iter(taught([voiced(each) for takes in lists for each in takes]))
    for takes in lists:
        takes[:] = [next(words) for _ in takes]
    return found


class Lessons:
    def __init__(self, words, talk, seed):
        self._chance, self._words = np.random.default_rng(seed), words
        others = [takes[0] for word in words[SYNTHETIC] for takes in word.values()]
        # Or a real voice would always be the player's.
        others += 2 * [it for word in words[BACKWARDS] for takes in word.values() for it in takes]
        self._scenes = Scenes(self._chance, others, talk)

    def __iter__(self):
        while True:
            rows = [row for _ in range(GROUPS) for row in self._group()]
            yield [torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True)]

    def _group(self):
        """Each row is a `Window`, and tags that are alike for groups with a word in common."""
        chance = self._chance
        source = chance.choice(
            [*REAL_SHARES, ""], p=[*REAL_SHARES.values(), 1 - sum(REAL_SHARES.values())]
        )
        family, tags = self._spliced(str(source)) if source else self._synthetic()
        names = list(family[0])
        # eSpeak NG sounds least like a person.
        odds = np.array([1 if source or "_" in name else 0.4 for name in names])
        people = chance.choice(names, 2, replace=False, p=odds / odds.sum())
        ratios = chance.uniform(0.85, 1.15 if source == "children" else 1.3, 2)
        places = chance.integers(len(self._scenes.places), size=2)
        turn = chance.integers(8)
        for n, (word, person) in enumerate(GROUP):
            takes = family[word][people[person]]
            place = (
                places[person] if chance.random() < 0.8 else chance.choice(len(self._scenes.places))
            )
            alone = n in (0, 5)
            window = self._scenes.window(
                takes[(turn + n) % len(takes)],
                ratios[person],
                self._scenes.places[place],
                alone,
                unfinished=not alone and chance.random() < 0.12,
            )
            yield (*window, tags)

    def _synthetic(self):
        number = self._chance.integers(len(self._words[SYNTHETIC]) // 2)
        return self._words[SYNTHETIC][2 * number : 2 * number + 2], [number] * 3

    def _spliced(self, group):
        """Real words are few, and would be learned by heart. Halves of them make many more."""
        chance, words = self._chance, self._words[group]
        names = []
        while len(names) < 2:
            chosen = chance.choice(len(words), 3, replace=False)
            shared, *rest = (words[n] for n in chosen)
            names = [name for name in shared if all(name in each for each in rest)]
        cuts, order = chance.uniform(0.35, 0.65, 2), chance.choice([1, -1])

        def takes(one, other):
            pairs = zip(
                chance.permutation(len(one)), chance.permutation(2 * len(other)), strict=False
            )
            return [splice(*(one[a], other[b % len(other)])[::order], *cuts) for a, b in pairs]

        family = [{name: takes(shared[name], each[name]) for name in names} for each in rest]
        return family, -1 - chosen - 100 * list(REAL_SHARES).index(group)


def splice(one, other, one_cut, other_cut):
    end, start = round(len(one.taught) * one_cut), round(len(other.taught) * other_cut)
    head, tail = one.sound[: (end + 1) * FRAME], other.sound[(start - 1) * FRAME :]
    fade = np.linspace(0, 1, 2 * FRAME, dtype=np.float32)
    joint = head[-len(fade) :] * (1 - fade) + tail[: len(fade)] * fade
    sound = np.concatenate([head[: -len(fade)], joint, tail[len(fade) :]])
    return Word(sound, np.concatenate([one.taught[:end], other.taught[start:]]))
