"""What holds at every prompt."""

from engine.games.axianquest.decks import MOST_HEROES
from engine.games.axianquest.state import Quest


def check(state: Quest) -> None:
    assert len(state.party) <= MOST_HEROES
    for hero in state.party:
        assert 0 <= hero.body <= hero.most_body and 0 <= hero.mind <= hero.most_mind, hero
        assert not (hero.dead and hero.standing), hero
    for monster in state.monsters:
        assert 0 <= monster.body <= monster.most_body, monster
    assert state.tracked or not state.monsters
    if plot := state.chronicle.plot:
        assert 0 <= plot.completed <= plot.quests, plot
    if board := state.board:
        squares = list(board.places.values())
        assert len(set(squares)) == len(squares), "two figures share a square"
        assert all(square in board.layout.floor for square in squares)
        assert not {int(room) for room in board.cards} & set(board.explored)
