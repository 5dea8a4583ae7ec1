def solve(grid):
    return [row[::-1] for row in grid]


def generate(rng, size):
    return ["".join(rng.choices("ab ", k=size))]
