from anymove import MoveGenerator, Ray, hookimpl, walk


def wildebeest(square, color):
    for a, b in (1, 2), (2, 1), (1, 3), (3, 1):
        for leap in (a, b), (a, -b), (-a, b), (-a, -b):
            yield Ray(walk(square, leap, limit=1))


@hookimpl
def anymove_move_generators():
    return [MoveGenerator("wildebeest", rays=wildebeest)]
