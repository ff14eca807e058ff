import io
import re
import zipfile

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import check_access, join_as_new_student, sign_up
from tests.site import running_site

CHAPTERS = [
    """<h1>Leaves</h1>
    <h2>Picking</h2>
    <p>A <b>flush</b> is a new growth of leaves on the tea bush. Pickers take the top two leaves
    and a bud from each flush, because these are the most tender.</p>
    <h3>Withering</h3>
    <p><b>Withering</b> is the slow loss of water from picked leaves, spread thinly on racks. After
    withering, a leaf is limp enough to roll without breaking.</p>
    <h2>Rolling</h2>
    <p>Rolling bruises the leaf and lets air reach its juices. <b>Oxidation</b> is the reaction with
    air that turns the leaf brown. Black tea is fully oxidised, while heat stops oxidation in green
    tea.</p>""",
    """<h1>The cup</h1>
    <h2>Brewing</h2>
    <p><b>Steeping</b> is soaking the leaves in hot water. Long steeping draws out <b>tannin</b>,
    the substance that makes tea bitter.</p>
    <h2>Our shop</h2>
    <p>Visit us on the high street.</p>""",
]
GIFT = r"""
What turns a rolled leaf brown? {=Oxidation#It needs \(O_2\). ~Steeping ~Tannin ~Frost}

Which substance makes tea bitter after long steeping? {=tannin}
"""


def write_epub(path):
    items = "".join(f'<item id="c{n}" href="{n}.xhtml"/>' for n in (0, 1))
    with zipfile.ZipFile(path, "w") as epub:
        epub.writestr("mimetype", "application/epub+zip")
        epub.writestr(
            "META-INF/container.xml",
            '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        )
        epub.writestr(
            "book.opf",
            '<package xmlns:dc="urn:dc"><metadata><dc:title>Tea</dc:title></metadata>'
            f"<manifest>{items}</manifest>"
            '<spine><itemref idref="c0"/><itemref idref="c1"/></spine></package>',
        )
        for number, chapter in enumerate(CHAPTERS):
            epub.writestr(f"{number}.xhtml", f"<html><body>{chapter}</body></html>")
    return path


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def publish_book(page, epub):
    page.get_by_label("Drop your book here").set_input_files(epub)
    click(page, "Our shop", "link")
    click(page, "Leave out")
    click(page, "Picking", "link")
    click(page, "Start a new section here")
    expect(page.locator(".outline .cover")).to_have_text(
        ["Picking", "Withering", "Rolling", "Brewing"]
    )
    page.wait_for_load_state()
    check_access(page)
    click(page, "Publish the book")


def import_questions(page, gift):
    click(page, "Add your questions", "link")
    page.get_by_label("Drop a question bank here").set_input_files(gift)
    click(page, "Check where they belong", "link")
    expect(page.locator(".placing blockquote")).to_contain_text(re.compile("Oxidation|tannin"))
    page.wait_for_load_state()
    check_access(page)
    click(page, "Confirm")
    click(page, "Confirm all 1")
    expect(page.get_by_text("Every question has its place")).to_be_visible()


def edit_question(page):
    click(page, "Yours", "link")
    click(page, "What turns a rolled leaf brown?", "link")
    expect(page.locator(".stem-field .rich")).to_be_visible()
    page.get_by_role("textbox", name="Question").press("End")
    page.keyboard.type(" Think of air.")
    picture = io.BytesIO()
    Image.new("RGB", (40, 20), "brown").save(picture, "PNG")
    page.once("dialog", lambda dialog: dialog.accept("A brown leaf"))
    file = {"name": "leaf.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.locator(".tools [type=file]").set_input_files(file)
    expect(page.get_by_alt_text("A brown leaf")).to_be_visible()
    page.get_by_role("textbox", name="Feedback").first.press("Home")
    page.keyboard.type("Yes. ")
    click(page, "Add an option")
    page.keyboard.type("Sunlight")
    check_access(page)
    click(page, "Save")
    expect(page.get_by_text("The question is saved")).to_be_visible()


def test_from_an_epub_and_a_gift_file_to_a_recommendation(open_page, tmp_path):
    (tmp_path / "tea.txt").write_text(GIFT)
    with running_site(tmp_path) as address:
        teacher = open_page(address)
        teacher.goto(re.search(r"administrator at (\S+)", (tmp_path / "server.log").read_text())[1])
        sign_up(teacher, "Tess Teacher")
        teacher.wait_for_url(lambda url: "set-up" not in url)
        publish_book(teacher, write_epub(tmp_path / "tea.epub"))
        import_questions(teacher, tmp_path / "tea.txt")
        edit_question(teacher)
        click(teacher, "Overview", "link")
        click(teacher, "Create a course", "link")
        teacher.get_by_label("Course title").fill("Tea making")
        click(teacher, "Create the course")
        teacher.wait_for_url("**/courses/tea-making/**")
        expect(teacher.locator("[data-job]")).to_have_count(0)
        teacher.wait_for_load_state()  # the page reloads itself when the job ends

        page = join_as_new_student(open_page, teacher, "Stu Dent")
        page.get_by_role("link", name="Contents", exact=True).click()
        click(page, "Rolling", "link")
        question = page.locator(".question", has_text="Think of air.")
        expect(question.get_by_alt_text("A brown leaf")).to_have_js_property("naturalWidth", 40)
        question.get_by_label("Sunlight").check()
        click(question, "Check")
        card = question.locator(".recommendations .card").first
        expect(card).to_contain_text("reaction with air that turns the leaf brown")
        expect(card.locator(".why")).to_be_in_viewport()
        question.get_by_label("Oxidation").check()
        click(question, "Try again")
        expect(question.locator(".outcome")).to_contain_text("Yes. It needs")
        expect(question.locator(".outcome math")).to_have_count(1)
