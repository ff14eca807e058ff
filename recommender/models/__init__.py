from recommender.models import drafts, reviews, studies  # noqa: F401
from recommender.models.jobs import Job
from recommender.models.recommendations import Pin, Recommendation, Shortlist

__all__ = ["Job", "Pin", "Recommendation", "Shortlist"]
