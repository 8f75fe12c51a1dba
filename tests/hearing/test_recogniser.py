from copy import deepcopy

import numpy as np
import pytest

from slapbox.game.settings import Pace
from slapbox.hearing.enrolment import learn
from slapbox.hearing.playback import RoundEnd, play_back
from slapbox.hearing.recogniser import Recogniser
from slapbox.hearing.words import Cue, Span, Verdict
from tests.hearing.tones import WORD_US, ToneFeatures, a_try, room, say, voice

S = 1_000_000
TACO, CAT = Cue(S, 1, "taco"), Cue(2 * S, 2, "cat", "taco")
VOICE = voice()


@pytest.fixture
def recogniser():
    recogniser = Recogniser(ToneFeatures())
    for seat in (1, 2):
        recogniser.set_voice(seat, VOICE)
    return recogniser


def hear(recogniser, events, *said, noise=0.001):
    sound = room(4 * S, *((t_us, say(word)) for t_us, word in said), noise=noise)
    return [(it.verdict, it.word) for it in play_back(recogniser, events, [sound])]


def test_a_right_word_and_a_wrong_one(recogniser):
    heard = hear(recogniser, [TACO, CAT], (S, "taco"), (2 * S, "pizza"))
    assert heard == [("right", "taco"), ("wrong", "pizza")]


def test_a_wrong_word_is_placed_and_called_soon_after_it_ends(recogniser):
    sound = room(3 * S, (S, say("goat")))
    (heard,) = play_back(recogniser, [TACO], [sound])
    assert heard.span == pytest.approx((S, S + WORD_US), abs=60_000)
    assert S + WORD_US < heard.decided_us <= S + WORD_US + 250_000
    assert np.array_equal(recogniser.sound(Span(S, 2 * S)), sound[16_000:32_000])


@pytest.mark.parametrize("said", [[], [(S, "banana")]], ids=["silence", "not in the deck"])
def test_anything_else_is_unsure(recogniser, said):
    assert hear(recogniser, [TACO], *said) == [("unsure", None)]


@pytest.mark.parametrize(
    ("pace", "late_us", "verdict"),
    [
        (Pace.PLAYERS, -300_000, "wrong"),
        (Pace.PLAYERS, 500_000, "wrong"),
        (Pace.PLAYERS, -700_000, "unsure"),
        (Pace.PLAYERS, 800_000, "unsure"),
        (Pace.BOX, 800_000, "wrong"),
        (Pace.BOX, 1_200_000, "unsure"),
    ],
)
def test_how_early_or_late_a_word_may_be(recogniser, pace, late_us, verdict):
    assert hear(recogniser, [Cue(S, 1, "taco", pace=pace)], (S + late_us, "goat"))[0][0] == verdict


def test_the_last_players_late_word_is_not_this_players_slip(recogniser):
    assert hear(recogniser, [TACO, CAT], (2 * S, "taco"))[1] == ("unsure", None)


@pytest.mark.parametrize(
    ("last_players_voice", "verdict"),
    [("other", "wrong"), ("same", "unsure"), (None, "unsure")],
)
def test_after_an_unheard_turn_a_repeat_is_told_by_its_voice(
    recogniser, last_players_voice, verdict
):
    husky = say("taco") + say("banana", level=0.16)
    tries = {"taco": [room(2 * S, (S, husky))] * 2, "cat": [a_try("cat")] * 2}
    own = learn(ToneFeatures(), tries)
    recogniser.set_voice(1, {"other": VOICE, "same": own, None: None}[last_players_voice])
    recogniser.set_voice(2, own)
    recogniser.set_voice(3, VOICE if last_players_voice is None else None)
    heard = play_back(recogniser, [TACO, CAT], [room(4 * S, (2 * S, husky))])
    assert [it.verdict for it in heard] == ["unsure", verdict]


def test_the_next_players_early_word_is_not_this_players_slip(recogniser):
    soon = Cue(S + 600_000, 2, "cat", "taco")
    heard = hear(recogniser, [TACO, soon], (S + 450_000, "cat"))
    assert heard == [("unsure", None), ("right", "cat")]


def test_one_slip_is_not_laid_on_two_players(recogniser):
    soon = Cue(S + 400_000, 2, "cat", "taco")
    heard = hear(recogniser, [TACO, soon], (S + 250_000, "pizza"))
    assert [verdict for verdict, _ in heard].count("wrong") == 1


def test_a_wrong_word_that_runs_on_into_the_next_turn_is_heard_out(recogniser):
    soon = Cue(S + 400_000, 2, "cat", "taco")
    sound = room(3 * S, (S + 380_000, say("pizza")))
    recogniser.set_voice(2, None)
    heard = play_back(recogniser, [TACO, soon], np.split(sound, 30))
    assert [it.verdict for it in heard] == ["wrong", "unsure"]


def test_the_start_of_a_word_is_not_called_before_the_rest_is_heard(recogniser):
    """Here the word that is due begins as another does, like "caterpillar" and "cat"."""
    taco = np.concatenate([say("goat"), say("taco")])
    tries = {"taco": [room(2 * S, (S, taco))] * 2, "goat": [a_try("goat")] * 2}
    recogniser.set_voice(1, learn(ToneFeatures(), tries))
    for late_us in range(0, 100_000, 20_000):
        (heard,) = play_back(deepcopy(recogniser), [TACO], [room(3 * S, (S + late_us, taco))])
        assert heard.verdict != "wrong"


def test_right_words_in_play_teach_how_the_player_says_them_now(recogniser):
    shouted = say("taco") + say("banana", level=0.12)
    slip = Cue(7 * S, 1, "cat")
    sound = room(9 * S, *((n * S, shouted) for n in range(1, 8)))
    recogniser.set_care(1, 2)  # so that only a very good match will do
    rights = [Cue(n * S, 1, "taco") for n in range(1, 7)]
    assert play_back(deepcopy(recogniser), [slip], [sound])[-1].verdict == "unsure"
    assert play_back(recogniser, [*rights, slip], np.split(sound, 90))[-1].verdict == "wrong"


def test_talk_after_the_round_is_not_judged(recogniser):
    events = [Cue(S, 1, "taco", pace=Pace.BOX), RoundEnd(S + 400_000)]
    assert hear(recogniser, events, (S + 800_000, "goat")) == [("unsure", None)]


def test_the_boxs_own_voice_accuses_nobody(recogniser):
    recogniser.box_sounds(Span(S + 200_000, 2 * S))
    assert hear(recogniser, [TACO], (S, "goat")) == [("unsure", None)]


@pytest.mark.parametrize("words", [(), ("cat", "goat")], ids=["none", "not the due word"])
def test_a_player_without_the_takes_is_never_accused(recogniser, words):
    recogniser.set_voice(1, {word: VOICE[word] for word in words})
    assert hear(recogniser, [TACO], (S, "goat")) == [("unsure", None)]


def test_overrulings_make_it_more_careful_with_that_player_alone(recogniser):
    recogniser.set_care(1, 40)
    heard = hear(recogniser, [TACO, CAT], (S, "goat"), (2 * S, "pizza"))
    assert heard == [("unsure", None), ("wrong", "pizza")]


def test_the_answers_do_not_depend_on_the_blocks_or_on_a_late_cue():
    sound = room(4 * S, (S, say("taco")), (2 * S, say("pizza")))
    early, late = Recogniser(ToneFeatures()), Recogniser(ToneFeatures())
    for each in (early, late):
        each.set_voice(1, VOICE)
        each.set_voice(2, VOICE)
    assert late.feed(sound) == []
    late.cue(TACO)
    late.cue(CAT)
    assert late.feed(sound[:0]) == play_back(early, [TACO, CAT], np.array_split(sound, 97))


@pytest.mark.parametrize(("said", "most"), [([(S, "taco")], 1), ([], 3)], ids=["right", "silent"])
def test_the_costly_features_are_spared(mocker, said, most):
    features = mocker.Mock(wraps=ToneFeatures())
    (recogniser := Recogniser(features)).set_voice(1, VOICE)
    assert hear(recogniser, [TACO], *said)[0][0] == ("right" if said else "unsure")
    assert 1 <= features.call_count <= most


def test_turns_past_the_end_of_the_sound_are_unsure(recogniser):
    heard = play_back(recogniser, [TACO, CAT], [room(S + 100_000)])
    assert [(it.cue, it.verdict) for it in heard] == [(TACO, Verdict.UNSURE), (CAT, Verdict.UNSURE)]


@pytest.mark.parametrize(("noise", "noisy"), [(0.001, False), (0.3, True)])
def test_a_loud_room_is_too_noisy_but_a_silent_table_is_not(recogniser, noise, noisy):
    hear(recogniser, [Cue(n * 400_000, 1, "taco") for n in range(8)], noise=noise)
    assert recogniser.too_noisy is noisy


def test_an_early_word_in_the_next_players_voice_is_theirs(recogniser):
    """It begins nearer to the silent player's turn than to the next one."""
    husky = say("cat") + say("banana", level=0.08)
    tries = {"taco": [a_try("taco")] * 2, "cat": [room(2 * S, (S, husky))] * 2}
    recogniser.set_voice(2, learn(ToneFeatures(), tries))
    events = [TACO, Cue(S + 560_000, 2, "cat", "taco")]
    heard = play_back(recogniser, events, [room(4 * S, (S + 240_000, husky))])
    assert [it.verdict for it in heard] == ["unsure", "right"]
