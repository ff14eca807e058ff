from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from learners.api import accounts
from learners.models import Token, User


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        if token := accounts.find_token(key):
            return token.user, token
        raise AuthenticationFailed("That token is unknown or revoked.")
