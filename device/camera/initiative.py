"""An order read from coloured cubes, north first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING, cast

from device.camera.observations import CubesScattered, Observation, Unreadable, Watch
from device.camera.reading import Asking, Reading, Reply, which
from engine.prompts import Option, Order

if TYPE_CHECKING:
    from vision.board import Initiative, InitiativeCube
    from vision.readings import Colour

_STAYED_EDGES = 0.3
_BUMPED_EDGES = 1.5


def watch_for_order(prompt: Order) -> Watch:
    return Watch("initiative", colours=tuple(option.colour or "" for option in prompt.options))


class Scatters:
    """Tells the cubes that have just been scattered from those that were lying there."""

    def __init__(self) -> None:
        self.has_looked = False
        self._lying: Sequence[InitiativeCube] = ()

    def leave(self, scatter: CubesScattered) -> None:
        self._lying = scatter.initiative.cubes

    def thrown(self, scatter: CubesScattered, prompt: Order) -> "Initiative":
        if not (self.has_looked or scatter.changed):
            self.leave(scatter)
        self.has_looked, cubes = True, scatter.initiative.cubes
        if len(cubes) <= len(self._lying) and all(self._lay_near(cube, _BUMPED_EDGES) for cube in cubes):
            self.leave(scatter)
        places = [at for at, cube in enumerate(cubes) if not self._lay_near(cube, _STAYED_EDGES)]
        wanted = Counter(option.colour for option in prompt.options)
        named = [at for at in places if cubes[at].colour]
        if Counter(cubes[at].colour for at in named) == wanted:
            places = named
        missing = wanted - Counter(cubes[at].guess for at in places)
        return replace(
            scatter.initiative.only(places), missing=cast("tuple[Colour, ...]", (*missing.elements(),))
        )

    def _lay_near(self, cube: "InitiativeCube", edges: float) -> bool:
        return any(
            old.guess == cube.guess and dist(old.centre, cube.centre) <= edges * cube.edge_px
            for old in self._lying
        )


class InitiativeReading(Reading):
    def __init__(self, prompt: Order) -> None:
        super().__init__(watch_for_order(prompt))
        self._scatters = Scatters()
        self.prompt = prompt
        self.count = 0
        self._asked = False

    @property
    def begun(self) -> bool:
        return self.count > 0

    def see(self, observation: Observation) -> bool:
        if self.doubt:
            return False
        if isinstance(observation, Unreadable):
            self.status = observation.why
        elif isinstance(observation, CubesScattered):
            self._count(self._scatters.thrown(observation, self.prompt))
        return True

    def _count(self, initiative: "Initiative") -> None:
        self.count, self.status = len(initiative.cubes), ""
        if self.count == len(self.prompt.options):
            self._ask(self._put_in_order(initiative))
        elif self.count > len(self.prompt.options):
            self.status = "Take the others away"
        elif self.count:
            self.status = f"No {', '.join(initiative.missing)}"

    def _put_in_order(self, initiative: "Initiative") -> Asking[None]:
        self._asked = bool(initiative.near_ties)
        left, owners = list(self.prompt.options), dict[int, Option]()
        for place, cube in sorted(enumerate(initiative.cubes), key=lambda placed: placed[1].colour is None):
            if (owner := (yield from self._owner(cube, place, left))) is None:
                return
            owners[place] = owner
            left.remove(owner)
        ids = [owners[place].id for place in sorted(owners)]
        for level in initiative.near_ties:
            if (untied := (yield from _untie([owners[place] for place in level]))) is None:
                return
            ids[level[0] : level[-1] + 1] = untied
        self.reply = Reply(ids, as_read=not self._asked)

    def _owner(self, cube: "InitiativeCube", place: int, left: list[Option]) -> Asking[Option | None]:
        if fitting := [option for option in left if option.colour == cube.colour]:
            return fitting[0]
        if len(left) == 1 and cube.colour is None and left[0].colour == cube.guess:
            return left[0]
        self._asked = True
        likely = sorted(left, key=lambda option: option.colour != cube.guess)
        return (yield from _one_of("Whose cube?", likely, f"Number {place + 1} from the north", cube))


def _untie(tied: list[Option]) -> Asking[list[str] | None]:
    placed: list[Option] = []
    while len(left := [option for option in tied if option not in placed]) > 1:
        asking = f"Who is number {len(placed) + 1}?" if placed else "Furthest north: Who is first?"
        if chosen := (yield from _one_of("Too close to call", left, asking)):
            placed.append(chosen)
        elif placed:
            placed.pop()
        else:
            return None
    return [option.id for option in (*placed, *left)]


def _one_of(title: str, options: list[Option], text: str, *cubes: "InitiativeCube") -> Asking[Option | None]:
    return which(title, [(option, option.label) for option in options], text, [cube.centre for cube in cubes])
