from recommender.models.drafts import Draft, Outline
from recommender.models.jobs import Job
from recommender.models.recommendations import Pin, Recommendation, Shortlist
from recommender.models.reviews import Review
from recommender.models.studies import Study

__all__ = ["Draft", "Job", "Outline", "Pin", "Recommendation", "Review", "Shortlist", "Study"]
