"""Random stories with pools, whose options roll numbers and hold anything else, even other pools."""

from support.generated import _TrickyAuthor


def generate_pooled_story(seed):
    return _PoolAuthor(seed).files()


class _PoolAuthor(_TrickyAuthor):
    def __init__(self, seed):
        super().__init__(seed)
        self.rooms = self.rooms[:2]
        self.pools_left = 2

    def block(self, depth, puzzles=True):
        if not (depth == 2 and self.pools_left and self.random.random() < 0.7):
            return super().block(depth, puzzles)
        self.pools_left -= 1
        size = self.pick((1, 2, 2, 3))
        options = "".join(f"{{option}}\n{self.option()}\n" for _ in range(size))
        return f"{{pool {self.random.randint(1, size)}}}\n{options}{{endpool}}"

    def option(self):
        rolled = self.maybe(
            f"{{set game:bonus = RANDOM(0; 1){self.maybe(f' if {self.condition()}', 0.3)}}}\n"
        )
        return f"{rolled}{self.label('Option')}.\n\n{self.block(self.pick((0, 1, 2)))}"
