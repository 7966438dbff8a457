"""Which way up the tiles read, and whether the camera mirrors them."""

import cv2
import numpy as np

from companion.vision.layout import BLANK_CLASS, Floats, Kind
from companion.vision.letters import crop
from companion.vision.networks import Network, softmax
from companion.vision.survey import Survey

_TURN_VOTERS = 9  # tiles
_TURNS_IN_TRAINING = np.array([0.86, 0.047, 0.047, 0.047])  # a board may lie any way up, so this is undone
_CLEAR_VOTE = 20  # log odds, past which the tiles need not be tried in their other turns
_MIRROR_VOTERS = 24  # tiles
_MIRROR_LEAD = 1.2  # log odds, over all the voters
_LEGIBLE = -0.05  # the mean log probability of the voters' best letters


def _some_faces(board: Survey, most: int) -> Floats:
    chances = board.kinds[..., Kind.TILE]
    faces = board.faces[chances > min(0.9, max(0.3, chances.max() / 2))]
    return np.asarray(faces[np.linspace(0, len(faces) - 1, min(len(faces), most)).astype(int)])


def upright_turn(net: Network, board: Survey) -> int:
    """The turn of the board after which most of its tiles read upright; 0 if it has none."""
    faces = _some_faces(board, _TURN_VOTERS)
    if not len(faces):
        return 0
    grey, votes = cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY), np.zeros(4)
    for turn in range(4):
        logits = net(np.stack([crop(grey, face, turn) for face in faces]))[2]
        even_handed = softmax(logits - np.log(_TURNS_IN_TRAINING))
        votes += np.roll(np.log(even_handed + 0.02).sum(axis=0), turn)
        if np.diff(np.sort(votes))[-1] > _CLEAR_VOTE:
            break
    return int(votes.argmax())


def is_mirrored(net: Network, board: Survey) -> bool:
    """Whether the tiles read well in a mirror, and clearly better than without one, any way up."""
    faces = _some_faces(board, _MIRROR_VOTERS)
    if not len(faces):
        return False

    def legibility(crops: Floats) -> float:
        letters, _, turns = map(softmax, net(crops))
        return float(np.log(letters[:, :BLANK_CLASS].max(axis=1) * turns[:, 0] + 0.02).sum())

    grey = cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY)
    turned = [np.stack([crop(grey, face, turn) for face in faces]) for turn in range(4)]
    mirrored = max(legibility(crops[..., ::-1]) for crops in turned)
    return mirrored > _LEGIBLE * len(faces) and mirrored > max(map(legibility, turned)) + _MIRROR_LEAD
