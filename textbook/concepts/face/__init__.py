"""The default extractor: logistic regression over candidate phrases, after Chau et al.'s FACE."""
