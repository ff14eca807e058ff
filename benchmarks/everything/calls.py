"""The requests that are timed, beyond a plain GET of each route that takes one."""

from dataclasses import dataclass, field
from typing import Any

from benchmarks.everything.course import PASSWORD

UNTIMED = {"set-up", "enter-demo"}  # each exists only before the first account, or in the demo
DUE = "2099-01-01T12:00"
BANK = b"What is timed?\nA. This\nB. That\nANSWER: A\n"
PICTURE = b"<svg xmlns='http://www.w3.org/2000/svg'/>"


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    route: str  # its name
    data: dict[str, Any] = field(default_factory=dict)  # bytes are sent as a file
    where: dict[str, Any] = field(default_factory=dict)  # other values for the address
    script: bool = False  # as the page's script sends it, or answered with no redirect
    empty: int = 0  # the status of a search that found nothing, and so did its work
    note: str = ""


def list_calls(p: dict[str, Any]) -> list[Call]:
    """`p` holds the parameters."""
    return [*_reading(p), *_accounts(p), *_studying(p), *_teaching(p), *_authoring(p)]


def _both(page: str, api: str, data: dict[str, Any], method: str = "POST") -> list[Call]:
    """A form and the API route that takes the same fields."""
    return [Call("GET" if method == "GET" else "POST", page, data), Call(method, api, data)]


def _reading(p: dict[str, Any]) -> list[Call]:
    whole = {"first": p["chapters"][0], "last": p["chapters"][-1]}
    concept, invited = {"key": p["concept"]}, {"key": p["invitation_key"]}
    return [
        *_both("search", "api-search", {"q": p["words"]}, "GET"),
        *_both("concept-card", "api-concept-card", concept, "GET"),
        *_both("exam", "api-exam", whole, "GET"),
        Call("GET", "follow-up", script=True, empty=422),
        Call("GET", "reread", script=True),
        Call("GET", "invitation", where=invited),
        Call("POST", "api-accept-invitation", where=invited),
        Call("GET", "reset", where={"key": p["reset"]}),
        Call("GET", "class-concept", concept),
        Call("GET", "workbench-concept", concept),
        Call("GET", "api-learning-curve", {"concept": p["concept"]}),
        Call("GET", "draft-part", {"chapter": p["title"]}),
        Call("GET", "class-heat-map"),
        Call("GET", "class-heat-map", {"by": "sections"}, note="by sections"),
        Call("GET", "class-heat-map", {"download": "knowing.xlsx"}, note="as XLSX"),
        Call("GET", "class-answers"),
        Call("GET", "class-answers", {"download": "answers.csv"}, note="as CSV"),
    ]


def _accounts(p: dict[str, Any]) -> list[Call]:
    password = {"password": PASSWORD}
    return [
        *_both("sign-up", "api-sign-up", {"name": "New", "username": "new", **password}),
        *_both("log-in", "api-log-in", {"username": p["username"], **password}),
        *_both("change-password", "api-change-password", {"new": PASSWORD * 2, **password}, "PUT"),
        *_both("erase", "api-erase", password),
        *_both("revoke", "api-revoke", {}, "DELETE"),
        Call("POST", "log-out"),
        Call("POST", "join", where={"code": p["code"]}),
        Call("POST", "api-join", {"code": p["code"]}),
        *_both("approve", "api-approve", {"approve": "1", "is_instructor": True}, "PUT"),
        Call("POST", "reset-link", script=True),
        Call("POST", "api-reset-link"),
    ]


def _studying(p: dict[str, Any]) -> list[Call]:
    fresh, attempt = {"question": p["fresh"]}, {"attempt": 1, "wording": p["wording"]}
    return [
        Call("POST", "answer", {"value": p["wrong"], **attempt}, fresh, script=True),
        Call("POST", "api-answer", {"values": [p["wrong"]], **attempt}, fresh),
        *_both("report-question", "api-report-question", {"problem": "A", "text": "A"}, "PUT"),
        Call("POST", "visit", {"finished": True}, script=True),
        Call("POST", "api-visit", {"finished": True}),
        *_both("add-note", "api-highlights", {"section": p["section"], "note": "A note"}),
        *_both("change-note", "api-highlight", {"note": "Another"}, "PATCH"),
        Call("DELETE", "api-highlight"),
        *_both("rate-reread", "api-rating", {"helpful": "yes"}, "PUT"),
        Call("POST", "api-opened"),
        *_both("reviews", "api-reviews", {"first": p["chapters"][0], "last": p["chapters"][-1]}),
    ]


def _teaching(p: dict[str, Any]) -> list[Call]:
    work = {"title": "New", "due_at": DUE, "sections": p["sections"], "questions": p["questions"]}
    work |= {"reading_points": 1, "second_credit": 50, "late_credit": 0}
    ticked = {"member": p["member"], "name": "Tuesday", "role": "assistant"}
    members = ("remove-members", "restore-members", "set-role", "add-to-group", "take-from-group")
    roster = "\n".join(f"new{number}@example.org" for number in range(500))
    teaches = {"books": [p["book"]], "chapter": p["every_chapter"]}
    return [
        Call("POST", "new-course", {"title": "New", "books": [p["book_id"]]}),
        Call("POST", "api-courses", {"title": "New", "books": [p["book"]]}),
        *_both("new-assignment", "api-assignments", work),
        *_both("edit-assignment", "api-assignment", work, "PUT"),
        *_both("delete-assignment", "api-assignment", {}, "DELETE"),
        *_both("student-work", "api-extension", {"due_at": DUE}, "PUT"),
        *_both("end-extension", "api-extension", {}, "DELETE"),
        *_both("pin-reading", "api-pin", {"action": "pin", "section": p["section"]}, "PUT"),
        *_both("settle-report", "api-settle-report", {}),
        *_both("start-study", "api-studies", {"first": "reread", "second": "bm25"}),
        *_both("end-study", "api-end-study", {}),
        *(Call("POST", route, ticked) for route in members),
        Call("POST", "erase-members", {"member": p["logged"]}),
        Call("PATCH", "api-member", {"removed": True}),
        *_both("rename-group", "api-group", {"name": "Friday"}, "PUT"),
        *_both("delete-group", "api-group", {}, "DELETE"),
        *_both("renew-code", "api-renew-code", {}),
        *_both(
            "course-settings", "api-course-settings", {"title": "A", "time_zone": "UTC"}, "PATCH"
        ),
        *_both("choose-reading", "api-course-chapters", teaches, "PUT"),
        Call("POST", "archive-course", {"archive": "1"}),
        *_both("copy-course", "api-copy-course", {"title": "Next", "first_due": DUE[:10]}),
        *_both("clear-trial", "api-trial", {}, "DELETE"),
        *_both("roster", "api-roster", {"pasted": roster, "text": roster}),
        Call("POST", "roster-mail"),
        Call("POST", "uninvite"),
        *_both("answer-logs", "api-import-log", {"log": b"student,question,correct\na,b,1\n"}),
    ]


def _authoring(p: dict[str, Any]) -> list[Call]:
    entry = {"kind": "open", "html": "Why?"}
    question = {**entry, "entry": entry, "section": p["section"]}
    rename = {"action": "rename", "to": "Again"}
    return [
        *_both("upload", "api-uploads", {"file": b"# A\n\nText."}),
        *_both("change-draft", "api-upload-outline", rename),
        Call("DELETE", "api-upload-undo"),
        Call("POST", "api-publish"),
        *_both("delete-book", "api-delete-book", {}, "DELETE"),
        *_both("import-questions", "api-bank", {"file": BANK}),
        *_both("new-question", "api-book-questions", question),
        Call("POST", "retire-question"),
        Call("PATCH", "api-book-question", {"retired": True}),
        Call("POST", "add-picture", {"file": PICTURE}, script=True),
        Call("POST", "api-question-pictures", {"file": PICTURE}),
        *_both("place-questions", "api-placements", {"all": "1"}),
        *_both(
            "generated-questions", "api-generated", {"ids": p["generated"][:50], "approve": True}
        ),
        *_both("correct", "api-corrections", {"action": "remove", "concept": p["concept"]}),
        *_both("undo", "api-undo", {}, "DELETE"),
        *_both("choose-method", "api-choose-method", {"method": "face"}, "PUT"),
    ]
