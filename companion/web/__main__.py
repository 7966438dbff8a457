"""`python -m companion.web` prints the OpenAPI document, with no server running."""

import json

from companion.web.openapi import document

print(json.dumps(document(), indent=1))
