from device.simulator import Card, SimulatedTable
from vision.dice import DiceReader
from vision.throws import ThrowWatcher


def test_the_numbers_on_a_laid_card_are_no_dice_and_dice_beside_it_are():
    table = SimulatedTable(size=(1230, 924))
    watcher = ThrowWatcher(DiceReader(table.fov_deg))

    def thrown():
        throws = (watcher.feed(frame.small, frame.full) for frame in table.frames())
        return [(die.kind, die.value) for throw in throws if throw for die in throw.dice]

    for title in ("Bog Rat", "Cave Imp"):
        table.lay_cards([Card(title, (3, 1, 5, 6))])
        assert thrown() == []
        table.throw("d6", [2, 4])
        assert thrown() == [("d6", 2), ("d6", 4)]
    table.bump()
    assert thrown() == []
