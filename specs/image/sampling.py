"""Bilinear samples of an image, for the specs beside this file."""

from typing import Any


def bilinear(image: Any, y: Any, x: Any) -> Any:
    """(channel, height, width) at points of any shape, as (channel, *points). Outside it all is zero."""
    top, left, total = np.floor(y), np.floor(x), 0.0
    for row, row_weight in ((top, 1 - (y - top)), (top + 1, y - top)):
        for column, column_weight in ((left, 1 - (x - left)), (left + 1, x - left)):
            inside = (row >= 0) & (row < image.shape[1]) & (column >= 0) & (column < image.shape[2])
            at = [np.where(inside, index, 0).astype(int) for index in (row, column)]
            total = total + np.where(inside, image[:, at[0], at[1]] * (row_weight * column_weight), 0.0)
    return total
