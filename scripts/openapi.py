"""Print the server's OpenAPI description, from which `make types` makes the page's types."""

import json

from bricabrac.server.app import Api

if __name__ == "__main__":
    print(json.dumps(Api().openapi()))
