from axe_playwright_python.sync_playwright import Axe
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from audits.workflow import demo
from tests.browser.steps import chosen, open_deal

# Preloading copies style sheets inline, which the pages' security policy forbids.
OPTIONS = {"resultTypes": ["violations"], "preload": False}


def faults(page):
    page.wait_for_load_state("networkidle")
    return [
        (page.url, violation["id"], node["html"])
        for violation in Axe().run(page, options=OPTIONS).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def faults_at(page, *paths):
    return [fault for path in paths if page.goto(path) for fault in faults(page)]


def test_pages_with_nothing_on_them_yet(page):
    paths = ("/", "/deals/new/", "/tray/", "/outbox/", "/dashboard/", "/accounts/password/")
    assert faults_at(page, *paths, "/accounts/login/", "/no-such-page/", "/api/v1/docs/") == []


def test_the_review_page_in_each_state(page):
    found = []
    for eoi, contract in [(demo.AGREED, demo.UNSURE), (demo.WANTED, demo.WRONG), (demo.CLEAN,) * 2]:
        open_deal(page, eoi.eoi(), contract.contract())
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        found += faults(page)
    page.keyboard.press("?")
    found += faults(page)
    open_deal(page, demo.CLEAN.eoi(), ContentFile(b"", "blank.pdf"))

    assert found + faults(page) == []


def test_pages_in_use(page):
    open_deal(page, demo.WANTED.eoi(), demo.WRONG.contract())
    letter, deal = (
        page.get_by_role("link", name=name).get_attribute("href") for name in ("Edit", "history")
    )
    found = faults_at(page, letter)
    page.get_by_label("To", exact=True).fill("contracts@currawongrise.example")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".stage")).to_have_text("Waiting on vendor")
    page.goto("/tray/")
    files = chosen(demo.CLEAN.eoi(), ContentFile(b"", "blank.pdf"))
    page.get_by_label("EOIs and contracts").set_input_files(files)
    page.get_by_role("button", name="Read these files").click()
    expect(page.get_by_role("button", name="Confirm and check")).to_be_visible()

    paths = (letter, deal, "/?tab=all", "/tray/", "/outbox/", "/dashboard/")
    assert found + faults_at(page, *paths) == []


def test_the_settings(page):
    lists = ("rules/policy", "rules/fieldrule", "letters/lettertemplate", "accounts/user")
    paths = [f"/admin/{name}/{row}" for name in lists for row in ("", "1/change/")]
    assert faults_at(page, "/admin/", *paths) == []
