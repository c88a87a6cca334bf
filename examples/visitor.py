"""A bot takes a seat at a live table: python examples/visitor.py LINK [LEVEL or file.py:Class]"""

import sys

import bricabrac


def main(link: str, bot: str = "random") -> None:
    print("Final scores:", bricabrac.visit(link, bot).scores)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except bricabrac.BricabracError as error:
        sys.exit(str(error))
