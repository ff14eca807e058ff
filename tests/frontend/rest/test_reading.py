from rest_framework.test import APIClient

from tests.cast import answer

COURSE = "/api/courses/biology"


def test_searching_highlighting_and_rereading_go_through_the_api(student):
    api = APIClient()
    api.force_authenticate(student.user)
    hit = api.get(f"{COURSE}/search/?q=thin+layers").json()["results"][0]
    assert hit["snippet"][1::2] == ["thin", "layer"]

    place = {"section": hit["section"], "passage": hit["passage"]}
    made = api.post(f"{COURSE}/highlights/", place | {"quote": "thin layer"}).json()
    api.patch(f"{COURSE}/highlights/{made['id']}/", {"note": "Two, really"})
    assert api.get(f"{COURSE}/highlights/").json()["results"] == [made | {"note": "Two, really"}]
    api.delete(f"{COURSE}/highlights/{made['id']}/")
    assert not student.highlights.exists()

    section = f"{COURSE}/sections/{hit['section']}/"
    api.post(f"{section}visits/", place | {"finished": True})
    entry = api.get(f"{COURSE}/sections/").json()["results"][1]
    assert (entry["percent_done"], entry["resume_at"]) == (50, hit["passage"])

    missed = answer(student, "is called", "osmosis").question
    assert "diffusion" in api.get(section).json()["concepts"]
    assert api.get(f"{COURSE}/books/cells/concept/?key=diffusion").json()["answers"] == 1
    card = missed.recommendations[0]
    api.put(f"{COURSE}/recommendations/{card.pk}/rating/", {"helpful": True})
    card.refresh_from_db()
    assert card.helpful
    assert api.get(f"{COURSE}/questions/{missed.id}/follow-up/").json()["id"] != missed.id
    api.put(f"{COURSE}/questions/{missed.id}/report/", {"text": "Unclear"})
    assert student.reports.get().text == "Unclear"
