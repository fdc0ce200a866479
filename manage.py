#!/usr/bin/env python
"""The `particulars` command, under the name that Django developers expect."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main())
