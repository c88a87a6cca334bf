"""Where the page's files are. Python only serves them."""

from pathlib import Path

WEB = Path(__file__).with_name("web")
