from textbook.generation.languages.english import ENGLISH
from textbook.generation.languages.spanish import SPANISH
from textbook.generation.rules import Rules
from textbook.language import Language

_RULES = {"en": ENGLISH, "es": SPANISH}
_GLOSSARY_ONLY = Rules()


def rules_for(tongue: Language) -> Rules:
    """A language with no rules of its own gets questions from its author's glossary alone."""
    return _RULES.get(tongue.code, _GLOSSARY_ONLY)
