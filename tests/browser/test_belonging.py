"""What the page asks and tells, so that seats, results and keys stay with the right person."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.callers import Caller, play_out, until
from tests.support.people import Person, ok

PHONE = {"size": (360, 640), "by": "touch"}
ALONE = ["human", "easy", "easy"]
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# A service worker's surroundings in Safari, where a message never replaces one with the same tag.
SAFARI = """async () => {
  const [shown, on] = [new Set(), {}];
  const registration = {
    getNotifications: async () => [...shown],
    showNotification: async (title, options) => {
      const message = { title, ...options, close: () => shown.delete(message) };
      shown.add(message);
    },
  };
  const self = { registration, addEventListener: (name, listener) => (on[name] = listener) };
  new Function("self", await (await fetch("sw.js")).text())(self);
  for (const [title, table] of [["first", "a"], ["other", "b"], ["second", "a"]])
    await new Promise((waitUntil) => {
      on.push({ data: { json: () => ({ title, table }) }, waitUntil });
    });
  return [...shown].map(({ title }) => title);
}"""


def lose_answers(player, server, path, times):
    """The server gets these requests, and the page hears nothing."""
    tries = count()

    def lose(route):
        request = route.request
        if next(tries) >= times:
            return route.continue_()
        Person(server, enter=False).http.request(
            request.method, request.url, content=request.post_data, headers=request.all_headers()
        )
        return route.abort()

    player.page.route(f"**/api/{path}", lose)


def test_a_chat_line_and_a_device_link_survive_lost_answers(visit, server):
    kim, player = Person(server), visit(**PHONE)
    seat, page = kim.open(), player.page
    lose_answers(player, server, "me", 1)
    page.goto(f"/join#{kim.post('/me/devices')['key']}")
    player.button("Yes, that is me")
    player.press(".table-row a")
    lose_answers(player, server, "tables/*/chat", 3)  # so many that the player must try again
    page.locator(".chronicle input").fill("once")
    player.button("Send")
    expect(page.locator(".chronicle input")).to_have_value("once")
    with page.expect_response("**/chat"):
        player.button("Send")
    assert [said["text"] for said in seat.story()] == ["once"]
    assert len(kim.get("/me")["devices"]) == 2
    player.forgive_outages()


def test_a_key_in_another_persons_browser_merges_only_when_asked_and_confirmed(visit, server):
    kim, lou = Person(server), Person(server, "Lou")
    for person in (kim, kim, lou):
        person.open()
    player, key = visit(**PHONE).become(lou), kim.post("/me/recovery")["key"]
    player.page.goto(f"/join#{key}")
    player.button("Both are me")
    expect(player.page.locator("dialog")).to_contain_text("Kim (2 games) and Lou (1 game)")
    player.button("Close")
    player.button("Yes, that is me")
    left = Person(server, key=player.page.get_by_label("Recovery key").input_value())
    assert (left.id, [len(each.overview()["going"]) for each in (kim, left)]) == (lou.id, [2, 1])


def test_a_lost_device_brings_a_new_key_which_an_upgrade_leaves_on_screen(visit, server):
    old = Person(server)
    old.post("/me/recovery")
    player = visit(**PHONE).become(old.another_device())
    page = player.page
    page.goto("/me")
    player.press(".devices li:not(:has(.tag)) > button:not(.plain)")
    player.button("Yes, it is lost")
    key = page.get_by_role("textbox", name="Your new recovery key").input_value()
    page.route("**/api/overview", lambda r: r.fulfill(json=r.fetch().json() | {"build": "newer"}))
    page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    page.wait_for_selector(".upgrade", state="attached")
    page.evaluate(HIDE)
    assert Person(server, key=key).id == old.id
    player.button("Close")
    expect(page.get_by_label("Recovery key", exact=True)).to_have_value(key)


def test_a_lost_game_that_comes_by_a_link_becomes_ones_own_only_by_a_tap(visit, server):
    seat, lou = Person(server).open(seats=ALONE), Person(server, "Lou")
    lent = Caller(server, seat.table, token=ok(seat.call("POST", "/link"))["token"])
    ok(seat.call("POST", "/abandon"))
    ok(seat.call("DELETE", "/owner"))
    player = visit(**PHONE).become(lou).sit(lent)
    expect(player.page.locator(".rating-change")).to_contain_text("your rating stays as it is")
    assert not lou.overview()["past"]
    player.button("Take it")
    expect(player.page.locator(".rating-change")).to_contain_text("Your rating against bots")


def test_a_new_name_stays_on_a_page_that_was_open_already(visit, server):
    kim = Person(server)
    player = visit().become(kim)
    player.page.goto("/deals/klunker")
    player.page.wait_for_selector(".box")
    ok(kim.call("PATCH", "/me", name="Kimberly"))
    player.press(".box .primary")
    player.page.wait_for_url("**/t/*")
    (row,) = kim.overview()["going"]
    assert (kim.get("/me")["name"], row["seats"][row["held"][0]]["name"]) == ("Kimberly",) * 2


def test_the_first_hint_asks_and_the_end_tells_the_rating_or_why_there_is_none(visit, server):
    kim = Person(server)
    helped, rated = (kim.open("fundstuecke", ALONE) for _ in range(2))
    player = visit(**PHONE).become(kim).sit(helped)
    player.button("Hint")
    expect(player.page.locator("dialog")).to_contain_text("no longer counts for your rating")
    assert helped.state()["unrated"] is None
    player.press(".yes")
    until(lambda: player.page.wait_for_timeout(20) or helped.state()["unrated"])
    play_out([helped]), play_out([rated])
    expect(player.page.locator(".rating-change")).to_contain_text("With hints, this game counts")
    player.sit(rated)
    (point,) = until(lambda: kim.get("/me/history")["fundstuecke"]["ratings"])
    told = f"Your rating against bots: {point['value']} ({point['value'] - 1000:+})."
    expect(player.page.locator(".rating-change")).to_have_text(told)


@pytest.mark.parametrize(
    ("seconds", "text"), [(61 * 3600, "2 days left"), (92 * 60, "91 min left")]
)
def test_time_left_is_rounded_down_and_follows_the_servers_clock(visit, server, seconds, text):
    kim = Person(server)
    kim.open("fundstuecke", ["human", "human", "easy"], clock=seconds).at(server).join("Lou")
    player = visit().become(kim)
    player.page.clock.set_system_time(server.clock.now() - 5 * 86_400)
    player.page.goto("/")
    expect(player.page.locator(".table-row .facts")).to_contain_text(text)


def test_a_slow_rematch_says_for_whom_it_waits(visit, server):
    seats = server.full_table("fundstuecke", ["human", "human", "easy"], clock=86_400)
    names = play_out(seats)["players"]
    asker = Caller(server, ok(seats[0].call("POST", "/rematch"))["table"], token=seats[0].token)
    ok(asker.move("pick 1"))
    waiting = visit(**PHONE).sit(asker).page.locator(".absences")
    expect(waiting).to_contain_text(f"{names[1]} has not come to the rematch yet")


def test_in_safari_too_a_tables_second_message_replaces_its_first(visit):
    page = visit(bypass_csp=True).page
    page.goto("/docs")
    assert page.evaluate(SAFARI) == ["other", "second"]
