from frontend.pages.practice import knowledge, reviews, today

urls = [*today.urls, *knowledge.urls, *reviews.urls]
