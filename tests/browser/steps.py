from playwright.sync_api import expect


def sign_in(page, server):
    page.goto("/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(server.password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Queue")).to_be_visible()


def chosen(*uploads):
    return [{"name": e.name, "mimeType": "application/pdf", "buffer": e.read()} for e in uploads]


def open_deal(page, eoi, contract):
    page.goto("/deals/new/")
    page.get_by_label("Expression of Interest").set_input_files(chosen(eoi))
    page.get_by_label("Contract of sale").set_input_files(chosen(contract))
    page.get_by_role("button", name="Check the contract").click()
    expect(page.locator(".verdict")).to_be_visible()
    page.wait_for_load_state()


def expect_verdict(page, sentence):
    expect(page.locator("#verdict")).to_have_text(sentence)
