"""What the network is asked for: the scores of slapbox.hearing.matching, on the right side of 0."""

import torch
from torch.nn import functional

from slapbox.hearing.encoder import SOUND_SIZE, USUAL_SCALE
from slapbox.hearing.features import FRAMES
from tools.hearing.lessons import GROUP

SHARPNESS = 24  # log odds for a score of 1
OTHER_VOICE = 0.1  # what the right word may lose by being in another person's voice
LOOKALIKES = 8  # templates from other groups, for each window
TAUGHT = 15  # the weight of copying the teacher, which has something to say on every frame
FAR = -1e4


def losses(output, pupil, spoken, taught, first, last, tags):
    """Each window's word is a template for the others: those of its group, and the most alike."""
    frames = functional.normalize(output[..., :SOUND_SIZE], dim=2)
    voices, usual, speech = output[..., SOUND_SIZE:-2], output[..., -2:-1], output[..., -1]
    place = torch.arange(FRAMES)
    inside = (place >= first[:, None]) & (place < last[:, None])
    group = torch.arange(len(output)) // len(GROUP)
    word, person = (2 * group[:, None] + torch.tensor(GROUP).repeat(len(output) // len(GROUP), 1)).T
    whole = last < FRAMES
    # Two groups may be made of the same words. Neither then teaches anything about the other.
    apart = (tags[:, None, :, None] != tags[None, :, None, :]).all(3).all(2)
    together = same(group) & ~torch.eye(len(group), dtype=torch.bool)

    with torch.no_grad():
        gist = pooled(frames - frames[inside].mean(0), inside)
        wanted = (gist @ gist.T + 0.05 * torch.randn(apart.shape)).where(apart & whole, -2)
        chosen = wanted.where(~together, 2).topk(len(GROUP) - 1 + LOOKALIKES).indices
    is_same, in_own_voice = (same(each).gather(1, chosen) for each in (word, person))
    # The right word counts only where it was said. A wrong one is a rival anywhere in the window.
    near = (place >= first[:, None] - 6) & (place < last[:, None] + 6)
    allowed = near[:, None] | ~is_same[..., None]
    odds = SHARPNESS * scores(frames, USUAL_SCALE * (2 + usual), first, last, chosen, allowed)
    odds = odds + SHARPNESS * OTHER_VOICE * (is_same & ~in_own_voice)
    has_path = odds > -100
    right = is_same & whole[chosen] & whole[:, None] & has_path
    rival = odds.where(~is_same & whole[chosen], FAR).logsumexp(1, keepdim=True)

    # A person's other word should sound more like them than any other person's word does.
    speakers = pooled(voices, inside)
    alike = 8 * speakers @ speakers.T
    own, rest = same(person) & ~same(word), ~same(person) & (apart | together)
    stranger = alike.where(rest, FAR).logsumexp(1, keepdim=True)
    return {
        "missed": functional.softplus(-odds)[right].mean(),
        "false": functional.softplus(rival).mean(),
        "lead": functional.softplus(rival - odds)[right].mean() / 2,
        "taught": TAUGHT * (1 - functional.cosine_similarity(pupil, taught, 2))[spoken > 0].mean(),
        "spoken": 2 * functional.binary_cross_entropy_with_logits(speech, spoken),
        "voice": 0.15 * functional.softplus(stranger - alike)[own].mean(),
    }


def same(labels):
    return labels[:, None] == labels


def pooled(frames, inside):
    return functional.normalize((frames * inside[..., None]).sum(1), dim=1)


def scores(frames, usual, first, last, chosen, allowed):
    """Of each window's `chosen` templates, which are the words of other windows."""
    first = (first + torch.randint(-2, 2, first.shape)).clamp(0, FRAMES - 8)
    lengths = ((last + torch.randint(-1, 3, last.shape)).clamp(max=FRAMES) - first).clamp(min=6)
    rows = (first[:, None] + torch.arange(int(lengths.max()))).clamp(max=FRAMES - 1)
    ones = torch.ones_like(usual)
    templates = torch.cat([frames, -usual, ones], 2)[torch.arange(len(rows))[:, None], rows]
    picked = templates.index_select(0, chosen.flatten()).view(len(rows), -1, templates.shape[2])
    gains = (picked @ torch.cat([frames, ones, -usual], 2).mT).view(*chosen.shape, -1, FRAMES)
    with torch.no_grad():
        paths, found = best_paths(gains + FAR * ~allowed[:, :, None], lengths[chosen])
    along = gains.gather(3, paths[..., None])[..., 0]
    used = torch.arange(rows.shape[1]) < lengths[chosen][..., None]
    return ((along * used).sum(2) / lengths[chosen]).where(found, -10)


def best_paths(gains, lengths):
    """The same steps as `find` takes."""
    shape, gains, lengths = lengths.shape, gains.flatten(0, 1).transpose(0, 1), lengths.flatten()
    totals = torch.full((len(gains) + 2, len(lengths), FRAMES + 2), FAR)
    totals[2, :, 2:] = gains[0]
    for i in range(1, len(gains)):
        best = torch.maximum(totals[i + 1, :, 1:-1], totals[i + 1, :, :-2])
        totals[i + 2, :, 2:] = torch.maximum(best, totals[i, :, 1:-1] + gains[i - 1]) + gains[i]
    n, i = torch.arange(len(lengths)), lengths - 1
    score, j = totals[i + 2, n, 2:].max(1)
    paths = torch.zeros(len(lengths), len(gains), dtype=torch.long)
    for _ in range(len(gains)):
        paths[n, i] = paths[n, (i - 1).clamp(min=0)] = j
        ways = [
            totals[i + 1, n, j + 1],
            totals[i + 1, n, j],
            totals[i, n, j + 1] + gains[i - 1, n, j],
        ]
        way = torch.stack(ways, 1).argmax(1)
        j = (j - (1 + (way == 1)) * (i > 0)).clamp(min=0)
        i = (i - 1 - (way == 2).long()).clamp(min=0)
    return paths.view(*shape, -1), (score > FAR / 2).view(shape)
