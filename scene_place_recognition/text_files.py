"""Reading a file that a person wrote. A fault is raised as the caller's `kind` of error."""

from pathlib import Path

import yaml

from .errors import PlacesError


def read_text(path: Path, kind: type[PlacesError], most_bytes: int = 16 * 2**20) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most_bytes + 1)
    except OSError as error:
        raise kind(f"{path}: cannot be read: {error.strerror}") from error
    except UnicodeDecodeError:
        raise kind(f"{path}: this is not UTF-8 text; save it as that ('CSV UTF-8' in a spreadsheet)") from None
    if len(text) > most_bytes:
        raise kind(f"{path}: the file is past the limit of {most_bytes // 2**20} MB")
    return text


def compose_yaml(path: Path, text: str, kind: type[PlacesError]) -> yaml.Node | None:
    """YAML's nodes and not its values: they keep line numbers, repeated keys, and names such as `no` or `007`."""
    try:
        root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise kind(f"{path}: {line}this is not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise kind(f"{path}: this is not valid YAML: it holds a control character") from None
    except RecursionError:
        raise kind(f"{path}: this is nested too deeply") from None
    return root
