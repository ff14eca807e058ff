"""Django's own sessions and log-ins, but for the two queries that every request makes."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from learners.models import User
from textbook.prepared import prepared_row

_find_session = prepared_row(lambda key: Session.objects.filter(pk=key))
_find_user = prepared_row(lambda pk: User.objects.filter(pk=pk))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _find_session(self.session_key) if self.session_key.isalnum() else None  # type: ignore[union-attr]
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return _find_user(user_id)
