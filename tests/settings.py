from reread.settings import *  # noqa: F403
