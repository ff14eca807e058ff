#!/usr/bin/env python
from reread.cli import main

if __name__ == "__main__":
    main()
