"""Writing results, so that files appear whole or not at all."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from formulas.errors import InputError


def check_free(folder: Path, names: list[str], force: bool) -> None:
    """Refuse to overwrite. Call it before long work, so that the refusal comes at once."""
    for path in (folder / name for name in names):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose another name.")
        if path.exists() and not force:
            raise InputError(f"{path} already exists. Choose another place, or add --force.")


def save(folder: Path, files: Mapping[str, bytes], force: bool = False) -> list[Path]:
    try:
        check_free(folder, list(files), force)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".byhand-", dir=folder) as drafts:
            for name, content in files.items():
                Path(drafts, name).write_bytes(content)
            return [Path(drafts, name).replace(folder / name) for name in files]
    except OSError as error:
        cause = error.strerror or error
        raise InputError(
            f"Nothing can be saved in {folder}: {cause}. Choose another place."
        ) from None
