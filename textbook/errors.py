class Refusal(Exception):
    """Something that a person asked for cannot be done. The message tells them why.

    Commands print it as their one error line, pages show it, and the API answers 400 with it.
    """
