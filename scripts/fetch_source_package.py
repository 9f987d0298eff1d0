"""Unpacks a pinned source package from the index that pip is configured to use.

`pip download` would compile the whole package just to read its metadata, so only pip's
configuration and its HTTP session are used here.
"""

import argparse
import hashlib
import io
import sys
import tarfile
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from pip._internal.commands.download import DownloadCommand


class Links(HTMLParser):
    """The files on a project's page of a simple index, by name."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.by_name: dict[str, str] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a" and (link := dict(attrs).get("href")):
            self.by_name[Path(urlsplit(link).path).name] = link


def download(project: str, file_name: str) -> bytes:
    command = DownloadCommand("download", "")
    options, _ = command.parse_args([])
    with command._build_session(options) as session:
        page = session.get(f"{options.index_url.rstrip('/')}/{project}/")
        page.raise_for_status()
        link = Links(page.text).by_name.get(file_name)
        if link is None:
            sys.exit(f"pip's index does not offer {file_name}.")
        archive = session.get(urljoin(page.url, link), headers={"Accept-Encoding": "identity"})
        archive.raise_for_status()
        return bytes(archive.content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("version")
    parser.add_argument("sha256")
    parser.add_argument("folder", type=Path, help="where PROJECT-VERSION/ is made")
    arguments = parser.parse_args()

    name = f"{arguments.project}-{arguments.version}"
    content = download(arguments.project, f"{name}.tar.gz")
    digest = hashlib.sha256(content).hexdigest()
    if digest != arguments.sha256:
        sys.exit(f"{name}.tar.gz has the SHA-256 {digest}, not the pinned {arguments.sha256}.")

    # The folder appears whole or not at all.
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=arguments.folder) as unpacking:
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            archive.extractall(unpacking)
        Path(unpacking, name).rename(arguments.folder / name)


if __name__ == "__main__":
    main()
