from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from frontend.management import arguments
from frontend.management.base import RereadCommand


class Command(RereadCommand):
    help = "Print a TREC run: the sections to reread for each question, or each wrong response."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_source(parser)
        parser.add_argument(
            "--method",
            default="reread",
            help="reread (the default), bm25, text, concept, knowledge, blend, or one of your own",
        )
        parser.add_argument(
            "--personal",
            action="store_true",
            help="rank for each wrong response, without that student's later rows",
        )
        parser.add_argument(
            "--passages", action="store_true", help="rank paragraphs, as section#paragraph"
        )
        parser.add_argument(
            "--concepts",
            type=str.lower,
            metavar="EXTRACTOR",
            help="for the published methods; default: the source's TopicRank list, or else face",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.methods import rank_source
        from recommender.evaluation.runs import as_trec
        from recommender.evaluation.sources import load_source

        rankings = rank_source(
            load_source(options["source"]),
            options["method"],
            options["concepts"],
            personal=options["personal"],
            passages=options["passages"],
            progress=self.progress,
            cache=settings.DATA_DIR / "cache",
        )
        self.stdout.write(as_trec(rankings, options["method"]), ending="")
