"""The OCR models, which ship inside rapidocr and run on this machine."""

import os
import threading
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from comparisons.documents.model import Box
from comparisons.documents.scans.ink import Grey

LINE_HEIGHT = 48  # pixels: what the recogniser was trained on
LONGEST_LINE = 4000
NARROWEST_PITCH = 15  # pixels from one letter to the next, at that height
_PUNCTUATION = "‘’“”–—•…€✓✔√"
_LOCK = threading.Lock()


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    x: float
    """About its middle, in pixels from the left of the line."""
    confidence: float
    spaced: float
    """How sure the model is that a space comes before it."""


def find_lines(grey: Grey, survey_pixels: int) -> list[Box]:
    ratio = min(survey_pixels / max(grey.shape), 1.0)
    down, across = (max(round(side * ratio / 32), 1) * 32 for side in grey.shape)
    small = cv2.resize(grey, (across, down), interpolation=cv2.INTER_AREA)
    with _LOCK:
        corners = _engine().text_det(cv2.cvtColor(small, cv2.COLOR_GRAY2BGR)).boxes
    if corners is None:
        return []
    corners = corners * (grey.shape[1] / across, grey.shape[0] / down)
    boxes = np.hstack([corners.min(axis=1), corners.max(axis=1)]).round().tolist()
    return [(left, top, right, bottom) for left, top, right, bottom in boxes]


def read_line(line: Grey) -> list[Letter]:
    across = line.shape[1] * LINE_HEIGHT / line.shape[0]
    letters = _decode(line, across)
    if len(letters) > 3:
        # The model drops letters and spaces from narrow type, so that is read again, wider.
        pitch = float(np.mean(np.sort(np.diff([letter.x for letter in letters]))[:-1]))
        pitch *= across / line.shape[1]
        if 0 < pitch < NARROWEST_PITCH:
            return _decode(line, across * 1.25 * NARROWEST_PITCH / pitch)
    return letters


def _decode(line: Grey, width: float) -> list[Letter]:
    """Done here because rapidocr reports neither places nor doubts letter by letter."""
    across = min(max(round(width), 8), LONGEST_LINE)
    batch = np.zeros((1, 3, LINE_HEIGHT, max(across, 2 * LINE_HEIGHT)), np.float32)
    batch[..., :across] = cv2.resize(line, (across, LINE_HEIGHT)) / 127.5 - 1
    with _LOCK:
        alphabet, columns = _alphabet()
        odds = _engine().text_rec.session(batch)[0][:, columns]
    step = batch.shape[-1] / len(odds) * line.shape[1] / across
    space = alphabet.index(" ")
    best = odds.argmax(axis=1)
    letters = []
    after = 0
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        if best[start] not in (0, space):
            confidence = float(odds[start:end, best[start]].max())
            spaced = float(odds[after:start, space].max(initial=0))
            letters.append(
                Letter(alphabet[best[start]], (start + end) / 2 * step, confidence, spaced)
            )
            after = end
    return letters


@cache
def _alphabet() -> tuple[list[str], NDArray[np.intp]]:
    """Latin only: left to itself, the model reads smudges as Chinese. The first is its blank."""
    known: list[str] = _engine().text_rec.postprocess_op.character
    columns = [0] + [
        index
        for index, letter in enumerate(known)
        if len(letter) == 1
        and (letter < "\u0250" or "Ḁ" <= letter <= "ỿ" or letter in _PUNCTUATION)
    ]
    return [known[index] for index in columns], np.array(columns)


@cache
def _engine() -> Any:
    # onnxruntime reports to Microsoft unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    engine: Any = RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,  # it turns good lines upside down
            "Det.limit_type": "max",
            "Det.limit_side_len": 2048,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            # Workers give the parallelism, and idle threads here spin on a shared machine.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )
    # Each model loads on its first use.
    paper = np.full((64, 64, 3), 255, np.uint8)
    engine(paper, use_det=True, use_rec=False)
    engine(paper, use_det=False, use_rec=True)
    return engine
