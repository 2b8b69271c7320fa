#!/usr/bin/env bash
# Marking needs Python 3.11 or later and nothing else. Gradescope's Ubuntu 22.04 image has 3.10.
set -euo pipefail
[ -d source ] || cd /autograder
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
  python3 -m pip install --target tools uv
  tools/bin/uv venv --python '>=3.11' python
fi
