"""With lesson.py alone, learn target = 3·x - 1 from a stream that never ends."""

from lesson import linear_error, one_by_one


def readings(raw=1):
    while True:
        raw = (raw * 109 + 89) % 4096
        x = raw / 2048 - 1
        yield [x, 1], 3 * x - 1


for count, (_, _, w) in enumerate(one_by_one([0, 0], readings(), linear_error, 0.1)):
    if count == 100_000:
        print(round(w[0], 4), round(w[1], 4))
        break
