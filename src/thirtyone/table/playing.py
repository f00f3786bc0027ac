"""The offers of a match in play: moves, the curtain, and getting on with it."""

from collections.abc import Iterator
from functools import partial

from thirtyone.engine import TAKE, THIRTY_ONE, WAGERS, IllegalMove, Move, View
from thirtyone.words.moves import about_move, all_in, bet_presets
from thirtyone.words.narration import move_label

from .flow import Flow
from .offers import Act, Offer, Refused, Wager
from .pace import PACES
from .viewer import Viewer


def offers(flow: Flow, viewer: Viewer) -> Iterator[Offer]:
    me, mover, guide = flow.table.company.member(viewer), flow.mover, flow.table.guide
    # With only computers in the match, anyone who belongs to the table may keep it going.
    looks_on = me is None or (me not in flow.members and any(each.key for each in flow.members))
    if looks_on and not viewer.keyboard:
        return
    if flow.moves_for(viewer):
        yield from _moves(flow, viewer)
    elif flow.computer_to_move:
        if not flow.hurried and not flow.skipping:
            yield Offer("skip", "Skip ahead", lambda _: setattr(flow, "skipping", True))
    elif mover and viewer.keyboard:
        seat = flow.course.to_move
        look = lambda _: setattr(viewer, "looking", seat)
        yield Offer("look", f"I am {mover.name}", look, target=mover.name)
    elif flow.course.between_games and me not in flow.ready and (not guide or guide.deals_on):
        yield Offer(
            "ready", "Next game", lambda _: flow.ready.add(me) if me else flow.deal(), main=True
        )


def move(flow: Flow, viewer: Viewer, act: Act) -> None:
    """Make a move, offered or not, so that it is the engine that says what is wrong with one."""
    if not flow.moves_for(viewer):
        raise Refused("it is not your turn")
    chosen = Move.parse(" ".join(filter(None, act[:3])))
    game = flow.course.game.then(TAKE) if flow.picked_up else flow.course.game
    if not flow.view(viewer).legal.allows(chosen):
        try:
            game.then(chosen)
        except IllegalMove as error:
            raise Refused(str(error)) from None
    if flow.table.guide and not flow.table.guide.allows(flow.view(viewer), chosen):
        return
    if chosen == TAKE and not viewer.script:
        flow.hold(True)
    else:
        flow.play(chosen)


def pace(viewer: Viewer) -> Offer:
    def choose(act: Act) -> None:
        if act.value not in PACES:
            raise Refused(f"the paces are {', '.join(PACES)}")
        viewer.pace = act.value

    return Offer("pace", "The computer's pace", choose, about=viewer.pace)


def _moves(flow: Flow, viewer: Viewer) -> Iterator[Offer]:
    view, do = flow.view(viewer), partial(move, flow, viewer)
    for action in view.legal.actions:
        if action in WAGERS:
            least = view.legal.wager(0)
            label, about = "Bet" if action == "bet" else "Raise to", about_move(least, view)
            yield Offer(action, label, do, about=about, cost=view.cost(least), wager=_wager(view))
        elif action != "discard":
            each, cost = Move(action), view.cost(Move(action))
            everything = view.seat is not None and 0 < cost == view.chips[view.seat]
            yield Offer(
                action,
                _label(each, view),
                do,
                about=about_move(each, view),
                cost=cost,
                card=view.top_discard if each == TAKE else None,
                confirm=all_in(cost) if everything else "",
            )
    for card in view.legal.cards:
        each, left = Move("discard", card=card), view.score_without(card)
        yield Offer(
            "discard",
            _label(each, view),
            do,
            target=str(card),
            about=about_move(each, view),
            card=card,
            score=left,
            wins=left >= THIRTY_ONE,
        )
    if flow.picked_up:
        about = "change your mind; nobody has seen you pick it up"
        yield Offer("put_back", "Put it back", lambda _: flow.hold(False), about=about)


def _label(each: Move, view: View) -> str:
    label = move_label(each, view)
    return label[0].upper() + label[1:]


def _wager(view: View) -> Wager:
    assert view.seat is not None
    amounts, paid = view.legal.amounts, view.bets[view.seat]
    everything = paid + view.chips[view.seat]
    total = everything if everything in amounts and len(view.legal.moves()) > 1 else None
    return Wager(amounts[0], amounts[-1], paid, total, bet_presets(view))
