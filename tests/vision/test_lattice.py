import numpy as np

from vision.tiles.lattice import largest_lattice


def test_tiles_beside_a_board_add_no_row_to_it():
    board = np.indices((12, 12)).reshape(2, -1).T
    points = 20.0 * np.vstack([board, [(3, -1), (4, -1), (12, 7)]]) + 50
    grown = largest_lattice(points, reach=2)
    assert grown.shape == (13, 13)
    core = grown.without_strays()
    assert core.shape == (12, 12)
    assert sorted(core.points.tolist()) == sorted(points[:144].tolist())
