"""What holds at every prompt."""

from engine.games.dungeons_of_infinity.combat.formation import open_gaps
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.state import ROW, ROWS, Dungeon


def check(state: Dungeon) -> None:
    at_rest = state.step_can_wait and not any(pending.step == "settle" for pending in state.agenda)
    for hero in state.heroes:
        assert 1 <= hero.level <= health.TOP_LEVEL and hero.health >= 0 and hero.coins >= 0
        assert hero.health or hero.exhausted
        assert stats.power(state, hero).value >= 0 and stats.defense(state, hero).value >= 0
        assert hero.place in state.tiles
        assert sum(one.focus == hero.seat and bool(one.enemies) for one in state.formations) <= 1
        slots = [item.slot for item in stats.equipped(hero)]
        assert len(set(slots)) == len(slots) and not ("both" in slots and {"left", "right"} & set(slots))
        if at_rest:
            assert hero.xp < health.XP_TO_LEAVE.get(hero.level, 1)
            assert hero.health <= (stats.max_health(state, hero) or hero.health)
    ids = [enemy.id for enemy in state.enemies]
    assert len(set(ids)) == len(ids)
    for formation in state.formations:
        assert len(formation.slots) == ROW * ROWS and formation.place in state.tiles
        if at_rest and formation.enemies:
            assert not open_gaps(formation), "an enemy could move up"
            assert formation.focus is None or state.heroes[formation.focus].place == formation.place
    assert not (state.casual and state.lords)
