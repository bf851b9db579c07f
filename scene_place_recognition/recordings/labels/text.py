"""Reading a file that a person wrote."""

from pathlib import Path

from ...errors import LabelError

MAX_FILE_BYTES = 16 * 2**20


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LabelError(f"{path}: cannot be read: {error.strerror}") from error
    except UnicodeDecodeError:
        raise LabelError(f"{path}: this is not UTF-8 text; in a spreadsheet, save it as 'CSV UTF-8'") from None
    if len(text) > MAX_FILE_BYTES:
        raise LabelError(f"{path}: the file is past the limit of {MAX_FILE_BYTES // 2**20} MB for labels")
    return text
