"""Two devices at one table, each in its own language."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, SMALL_PHONE
from tests.browser.table_page import Camera, TablePage

VOICES = """() => {
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => [
        { name: "English", lang: "en-US", localService: true, default: true },
        { name: "Online", lang: "de-DE", localService: false, default: false },
        { name: "Anna", lang: "de_DE", localService: true, default: false },
    ];
    speechSynthesis.speak = ({ text, lang, voice }) => said.push([text, lang, voice.name]);
}"""


def test_a_game_with_a_challenge_and_an_ending_in_german_and_french(site, open_page, check_screen):
    german = TablePage(open_page(site.url, SMALL_PHONE, locale="de-AT"))
    french = TablePage(open_page(site.url, LAPTOP, locale="fr-FR"))
    camera = Camera(site.table)
    expect(german.page.get_by_role("combobox", name="Steine").locator(":checked")).to_have_text("Deutsch")
    expect(french.page.get_by_role("combobox", name="Lettres").locator(":checked")).to_have_text("Français")
    german.page.evaluate(VOICES)
    german.page.get_by_label("Punkte auf diesem Gerät ansagen").check()
    german.page.get_by_label("Name von Person 1").fill("Jörg")
    german.page.get_by_label("Name von Person 2").fill("Zoé")
    german.tap("Partie starten")
    expect(french.page.get_by_role("heading", level=1)).to_have_text("À Jörg de jouer")
    expect(german.square("A1")).to_have_accessible_name("A1, dreifacher Wortwert")
    expect(french.square("A1")).to_have_attribute("data-label", "MT")

    camera.sees("8H", "KÖDER")
    expect(german.page.locator(".latest")).to_contain_text("Jörg legt KÖDER für 32.")
    expect(french.page.locator(".latest")).to_contain_text("Jörg a joué KÖDER pour 32.")
    assert german.page.evaluate("said.at(-1)") == ["jörg legt köder für 32.", "de-AT", "Anna"]

    camera.sees("H8", "KXQ")
    german.choose("Anzweifeln", "Jörg zweifelt an")
    expect(german.page.locator(".question")).to_contain_text("KXQ ist laut „Deutsch (eingebaut)“ ungültig.")
    expect(french.page.locator(".question")).to_contain_text("KXQ n’est pas valable")
    check_screen(german.page, "german-challenge")
    french.answer("Le retirer")
    german.expect_totals(32, 0)
    expect(german.page.locator(".latest")).to_contain_text("Der Zug von Zoé kommt vom Brett")

    french.choose("Plus", "Terminer la partie", "Terminer la partie")
    expect(german.page.get_by_role("heading", level=1)).to_have_text("Jörg gewinnt mit 32 zu 0.")
    expect(french.page.get_by_role("heading", level=1)).to_have_text("Jörg gagne, 32 à 0.")
    check_screen(french.page, "french-result")


def test_a_device_chooses_a_language_keeps_it_and_can_follow_its_browser_again(site, open_page):
    site.table.new_game(["Ann", "Bo"])
    table = TablePage(open_page(site.url, SMALL_PHONE))
    html = table.page.locator("html")
    table.choose("More", "This device", "Language of this device", "Deutsch")
    expect(html).to_have_attribute("lang", "de")
    table.page.request.post(f"{site.url}/api/game/totals", data={"totals": [1200, 0]})
    expect(table.page.locator(".latest")).to_contain_text("Der bisherige Spielstand: Ann 1.200, Bo 0.")
    table.expect_totals("1.200", 0)
    assert "lang" not in table.page.url

    table.page.goto(f"{site.url}/phone")
    expect(table.page.get_by_role("heading", level=1)).to_have_text("Dieses Handy ist die Kamera")
    table.choose("Sprache dieses Geräts", "Wie der Browser")
    expect(html).to_have_attribute("lang", "en")
