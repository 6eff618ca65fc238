"""Rounds that one seat cannot tell apart."""

from mendikot_shared.rules import Deal, IllegalMoveError, replay
from mendikot_shared.rules.trump import FIRST_DEAL


def redeal(round_, seat, rng):
    """Swap unseen cards, the hidden and the drawn among them, wherever the same play stays possible."""
    unseen = unseen_places(round_, seat)
    for _ in range(8):
        hands = [list(hand) for hand in round_.deal.hands]
        for _ in range(rng.choice([1, 1, 20])):
            (one, here), (other, there) = rng.sample(unseen, 2)
            hands[one][here], hands[other][there] = hands[other][there], hands[one][here]
        moves, drawn = list(round_.moves), round_.deal.drawn
        if round_.rules.is_blind:
            moves[0] = f"hide {hands[round_.eldest][0]}"
        elif round_.hidden and seat != round_.eldest:
            place = rng.choice([place for holder, place in unseen if holder == round_.eldest])
            moves[0] = f"hide {hands[round_.eldest][place]}"
        if drawn and not (round_.trump and round_.trump.how == "drawn"):
            drawn = rng.choice(rng.choice(hands)[:FIRST_DEAL])
        try:
            twin = replay(round_.rules, Deal(round_.dealer, tuple(map(tuple, hands)), drawn), moves)
        except IllegalMoveError:
            continue
        # In band a card is turned up when someone is void, which all may know.
        if (twin.trump and twin.trump.since) == (round_.trump and round_.trump.since):
            round_ = twin
    return round_


def unseen_places(round_, seat):
    """Each (seat, place in the deal) whose card the viewer has never seen."""
    hands = [list(hand) for hand in round_.deal.hands]
    for trick in (*round_.tricks, round_.trick):
        for player, card in trick.plays(round_.rules.players):
            first = bool(round_.rules.is_blind and round_.hidden and player == round_.eldest)
            hands[player][hands[player].index(card, first)] = None
    undealt = round_.rules.method.two_deals and round_.second_deal is None
    blind = (round_.eldest, 0) if round_.rules.is_blind and round_.hidden else None
    return [
        (holder, place)
        for holder, hand in enumerate(hands)
        for place, card in enumerate(hand)
        if card not in (None, round_.trump and round_.trump.card)
        and (holder != seat or (undealt and place >= FIRST_DEAL) or (holder, place) == blind)
    ]
