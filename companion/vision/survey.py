"""The square net's view of a flattened board: what is on each square, and whether the grid is right."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.flatten import OUTLINE, Grid, flatten, halved
from companion.vision.layout import (
    MARGIN,
    PREMIUM,
    SIZE,
    Floats,
    Image,
    Kind,
    colour_input,
    fit_homography,
    project,
    square_centres,
)
from companion.vision.networks import Network, softmax

_CLOSE_ENOUGH = 0.16  # squares of error at the worst corner; the net is trained to read through this much
_LEAST_SEEN = 0.5  # of the squares; with fewer in sight the corners are guesswork
_MOST_MISFITS = 0.16  # of the bare squares: a board a square off, or another game's, misfits far more
_FEWEST_PREMIUMS = 5
_HALF_A_LETTER = 0.2  # squares; a square whose middle is nearer to the picture's edge is hidden
_INNER = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]


@dataclass(frozen=True)
class Survey:
    grid: Grid  # the best estimate, which `flat` follows to within a small error
    flat: Image
    kinds: Floats  # for each row and column, the probability of each Kind
    faces: Floats  # for each row and column, where its tile's face is in `flat`, in board coordinates
    in_place: bool  # whether the last look found the squares where the grid had them

    def turned(self, quarters: int) -> "Survey":
        """The same board with the corner that was `quarters` steps clockwise now at the top left."""
        flat, faces = self.flat, self.faces
        for _ in range(quarters % 4):
            flat = cv2.rotate(flat, cv2.ROTATE_90_COUNTERCLOCKWISE)
            faces = np.rot90(np.stack([faces[..., 1], SIZE - faces[..., 0]], axis=-1))
        return Survey(self.grid.turned(quarters), flat, np.rot90(self.kinds, quarters), faces, self.in_place)

    def mirrored(self) -> "Survey":
        """The same board in a mirror along its diagonal: rows become columns."""
        kinds, faces = self.kinds.swapaxes(0, 1), self.faces.swapaxes(0, 1)[..., ::-1]
        return Survey(self.grid.mirrored(), cv2.transpose(self.flat), kinds, faces, self.in_place)

    def righted(self, way: int) -> "Survey":
        """A board that lies that way, set upright: mirrored for ways 4 to 7, and then turned."""
        return (self.mirrored() if way >= 4 else self).turned(way % 4)

    @property
    def hidden(self) -> Floats:
        return self.kinds[..., Kind.HIDDEN] + self.kinds[..., Kind.OFF_BOARD]

    @property
    def misfits(self) -> float:
        """In squares: how far the premiums are from where the grid has them."""
        # A faded premium may pass for plain, so that counts for less than a premium where there is none.
        faded, stray = self.kinds[PREMIUM, Kind.PLAIN].sum(), self.kinds[~PREMIUM, Kind.PREMIUM].sum()
        return float(0.7 * faded + 1.3 * stray)

    @property
    def shows_part_of_a_board(self) -> bool:
        """A carpet or a tiled floor makes a grid too, but with no premiums in their places."""
        return bool(self.kinds[PREMIUM, Kind.PREMIUM].sum() > _FEWEST_PREMIUMS + self.misfits / 2)

    @property
    def is_board(self) -> bool:
        bare = self.kinds[..., Kind.PLAIN].sum() + self.kinds[..., Kind.PREMIUM].sum()
        off_board = self.kinds[..., Kind.OFF_BOARD] > 0.5
        missing_edge = max(off_board.sum(axis=0).max(), off_board.sum(axis=1).max()) > 2 * SIZE // 3
        in_sight = 1 - self.hidden.mean()
        return bool(in_sight > _LEAST_SEEN and not missing_edge and self.misfits < _MOST_MISFITS * bare)


def survey(net: Network, image: Image, grid: Grid, passes: int) -> Survey:
    """Looks at the board, moves the grid to where the squares are, and looks again if it moved far.

    With no passes, the grid stays exactly as given.
    """
    flat = flatten(image, grid)
    logits, offsets = (output[0].transpose(1, 2, 0) for output in net(colour_input(halved(flat))[None])[:2])
    kinds = softmax(logits)
    kinds[grid.outside(image, square_centres(MARGIN), -_HALF_A_LETTER)] = np.eye(len(Kind))[Kind.HIDDEN]
    correction = _correction(grid, kinds[_INNER], offsets[_INNER][..., :2])
    in_place = np.abs(Grid(correction).corners - OUTLINE).max() < _CLOSE_ENOUGH
    if passes:
        grid = Grid(grid.homography @ correction)
    if passes > 1 and not in_place:
        return survey(net, image, grid, passes - 1)
    return Survey(grid, flat, kinds[_INNER], square_centres() + offsets[_INNER][..., 2:], bool(in_place))


def _correction(grid: Grid, kinds: Floats, offsets: Floats) -> Floats:
    """The homography from where the squares' centres should be in the flattened board to where they are."""
    # From a low camera, tiles stand well away from their squares, and would drag the grid after them.
    seen = kinds[..., : Kind.TILE if grid.is_low else Kind.HIDDEN].sum(axis=-1) > 0.7
    if seen.sum() < 4 * SIZE:
        return np.eye(3)
    centres = square_centres()[seen]
    depths = centres @ grid.homography[2, :2] + grid.homography[2, 2]
    areas = (depths.mean() / depths) ** 3  # in the picture: a near square is seen better, and matters more
    homography = fit_homography(centres, centres + offsets[seen], areas)
    if homography is None or np.abs(project(homography, square_centres()) - square_centres()).max() > 2:
        return np.eye(3)
    return np.asarray(homography)
