"""Pictures: in files, in a terminal, and in a notebook."""

import os
import secrets
import shutil
from pathlib import Path

ENCODINGS = {".svg": "svg", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}

# A notebook keeps all that it shows, and a browser draws a large SVG slowly.
MOST_CELLS_SHOWN_AS_SVG = 150 * 150
LONGEST_SIDE_SHOWN = 4096


def replace_file(file: Path, content: bytes) -> None:
    """By way of a draft beside the file, which keeps its mode and the links to it."""
    target = file.resolve()
    if target.exists() and not target.is_file():
        target.write_bytes(content)
        return
    draft = target.with_name(f".mazewise{secrets.token_hex(8)}")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        draft.unlink(missing_ok=True)


class Drawable:
    def _draw(self, encoding: str) -> bytes:
        raise NotImplementedError

    def _drawn_shape(self) -> tuple[int, int]:
        raise NotImplementedError

    def to_svg(self) -> str:
        """The picture as SVG."""
        return self._draw("svg").decode()

    def to_png(self) -> bytes:
        """The picture as the bytes of a PNG file."""
        return self._draw("png")

    def sketch(self) -> str:
        """The picture in characters, for a terminal.

        >>> import mazewise
        >>> print(mazewise.parse("S.#\\n#.E").route().sketch(), end="")
        S ↓ ██
        ██→ E
        """
        return self._draw("text").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to `path`, which ends in .svg, .png or .jpg.

        If that fails, a file that was there is left as it was.
        """
        file = Path(path)
        encoding = ENCODINGS.get(file.suffix.lower())
        if encoding is None:
            raise ValueError(f"{file.name!r} must end in .svg, .png or .jpg")
        replace_file(file, self._draw(encoding))

    def _repr_svg_(self) -> str | None:
        rows, columns = self._drawn_shape()
        picture = self._shown("svg") if rows * columns <= MOST_CELLS_SHOWN_AS_SVG else None
        return None if picture is None else picture.decode()

    def _repr_png_(self) -> bytes | None:
        return self._shown("png")

    def _shown(self, encoding: str) -> bytes | None:
        """A notebook that gets no picture shows the `repr`."""
        try:
            return self._draw(encoding) if max(self._drawn_shape()) <= LONGEST_SIDE_SHOWN else None
        except ValueError:
            return None
