"""Each page's example, played by the real rules with the cards that the page shows."""

import re

import pytest

from bot.draw.pages import game_page
from games.cards import CARDS, Suit, pack_of, read_cards
from games.catalogue import game_named
from games.rules.eights import table as eights
from games.rules.eights.options import worth
from games.rules.gin.melds import deadwood
from games.rules.gin.scoring import showdown
from games.rules.hearts.scoring import points_of
from games.rules.piquet.holdings import Category, holdings
from games.rules.spades.scoring import side_results
from games.rules.tarok import pack as tarok
from games.tricks import Trick, beats, best_card
from tests.support.play import played

CODES = {card.label: code for code, card in CARDS.items()}


def codes_in(line):
    return [CODES[word] for word in re.split(r"[ ,.:]+", line) if word in CODES]


def section(name, heading="An example", **options):
    return game_page(name, game_named(name)(options).spelt_options).sections[heading]


def example(name, **options):
    """Its text, and its cards in order of appearance."""
    text = " ".join(section(name, **options))
    return text, codes_in(text)


def cards(*codes):
    return read_cards(" ".join(codes))


def hands(*held):
    return {"hands": [" ".join(each) for each in held]}


def rest_of(ranks, *used):
    return [card.code for card in pack_of(ranks) if card.code not in used]


def scores(position):
    return list(position.game.scores(position.state))


def facts(position):
    return position.game.facts(position.state)


def aces_high(card):
    return "23456789TJQKA".index(card.rank)


@pytest.mark.parametrize("down", [1, 2, 3])
def test_war(down):
    text, shown = example("war", down=down)
    mine, theirs = shown[::2], shown[1::2]
    deal = hands(
        [*mine[:2], *["2C", "3C", "4C"][:down], mine[2]],
        [*theirs[:2], *["2D", "3D", "4D"][:down], theirs[2]],
    )
    position = played("war", deal, *["0 flip", "1 flip"] * 3, down=down)
    assert f"lay {down} face down" in text
    assert (scores(position), facts(position)["wars"]) == ([2, 2 * (down + 2)], 1)


def test_beggar():
    text, (king, plain, jack, paid) = example("beggar")
    deal = hands([king, paid, "2C"], [plain, jack])
    position = played("beggar", deal, "0 flip", "1 flip", "1 flip", "0 flip")
    assert f"they take the pile of {scores(position)[1]} cards" in text


@pytest.mark.parametrize(("rules", "winner", "who"), [("house", 1, "they"), ("classic", 0, "you")])
def test_bidding_war(rules, winner, who):
    text, (mine, theirs, *war) = example("biddingwar", rules=rules)
    first, second, level, bid = re.findall(r"(?:guess|guessed|bid) (\d+)", text)
    half = len(war) // 2
    deal = hands([mine, *war[:half], "5C"], [theirs, *war[half:], "5D"])
    won = played("biddingwar", deal, f"0 guess {first}", f"1 guess {second}", rules=rules)
    assert f"You are closer, and win {scores(won)[0]} cards" in text
    moves = f"0 guess {first}", f"1 guess {level}", f"0 bid {bid}", "1 call"
    spoils = scores(played("biddingwar", deal, *moves, rules=rules))[winner]
    assert re.search(f"so {who} win (all )?{spoils} cards", text)


@pytest.mark.parametrize("chances", ["one", "graded"])
def test_ratscrew(chances):
    text, (queen, *paid) = example("ratscrew", chances=chances)
    moves = "0 flip", *["1 flip"] * len(paid), "0 take"
    position = played("ratscrew", hands([queen], [*paid, "2C"]), *moves, chances=chances)
    assert f"you take the pile of {scores(position)[0]} cards" in text


@pytest.mark.parametrize(
    "pattern", ["double", "sandwich", "top_bottom", "tens", "joker", "run", "marriage"]
)
def test_ratscrews_patterns(pattern):
    options = {"slaps": [pattern], "jokers": True, "chances": "one"}
    piles = list(filter(None, map(codes_in, section("ratscrew", "Slapping", **options))))
    assert piles
    for pile in piles:
        deal = hands([*pile[::2], "8C"], [*pile[1::2], "8D"])
        flips = [f"{n % 2} flip" for n in range(len(pile))]
        assert facts(played("ratscrew", deal, *flips, **options))["slappable"], pile


def test_spit():
    _, (left, right, *slots) = example("spit")
    deal = hands([*slots[:4], left], ["JC", "JD", "JH", "JS", right])
    position = played("spit", deal, "0 spit", "0 play 0 0", "0 play 1 0", "0 play 2 1")
    assert facts(position)["slots"][0] == [None, None, None, slots[3]]
    assert position.outcome.winners == (0,)


@pytest.mark.parametrize("rules", ["soft", "sharp", "sixty-six"])
def test_schnapsen(rules):
    text, (lead, *mine) = example("schnapsen", rules=rules)
    lower, trump, ace, king, _ = mine
    extra = rules == "sixty-six"
    rest = rest_of("ATKQJ" + "9" * extra, lead, *mine, "AH")
    deal = hands([*mine, *rest[:extra]], [lead, *rest[extra : 4 + 2 * extra]])
    deal |= {"trump": "AH", "stock": " ".join(rest[4 + 2 * extra :]), "leader": 1}

    def points(*moves):
        return facts(played("schnapsen", deal, f"1 play {lead}", *moves, rules=rules))["points"]

    assert f"give them {points(f'0 play {lower}')[1]} points" in text
    assert f"win you {points(f'0 play {trump}')[0]} points" in text
    assert f"and win {points(f'0 play {ace}')[0]} points" in text
    total = points(f"0 play {ace}", f"0 marry {king}")[0]
    assert f"makes {total} points. {66 - total} more" in text


@pytest.mark.parametrize("rules", ["house", "classic", "cent"])
def test_piquet(rules):
    suits, runs, sets = section("piquet", rules=rules)
    lead, reply = codes_in(" ".join(section("piquet", "The tricks", rules=rules)))
    deal = hands(
        [*codes_in(suits)[:5], lead, "AS QS KC 7C 8D TS"],
        [*codes_in(suits)[5:], *codes_in(sets), reply, "AC AD JH"],
    )
    deal |= {"talon": "7D QD 8H JC 9C KD JD 9D", "elder": 0}
    position = played("piquet", deal, "0 exchange TS", "1 exchange JH", rules=rules)
    moves = "0 exchange TS", "1 exchange JH", f"0 play {lead}", f"1 play {reply}"
    later = played("piquet", deal, *moves, rules=rules)
    suit, run, three = later.view(None).declarations
    theirs = holdings(cards(*codes_in(suits)[5:]), Category.POINT)[0].call
    assert f"{suit.call.height} to {theirs.height}. You score {suit.points} points" in suits
    assert set(run.cards) == set(cards(*codes_in(runs)[:3]))
    assert f"You score {run.points} points" in runs
    assert f"They score {three.points} points" in sets
    assert facts(position)["deal"] == [suit.points + run.points, three.points]
    assert scores(later) == [points + 1 for points in scores(position)]


def test_tarok():
    text, shown = example("tarok")
    lead, king, trump = cards(*shown)
    for reply, words in (king, "or {} points"), (trump, "for {} points"):
        assert beats(reply, lead, Suit.TRUMPS, tarok.strength)
        assert words.format(tarok.points([Trick(0, (lead, reply), 1)])) in text


def test_taroks_suits_are_shown_from_the_top():
    for suit in filter(None, map(codes_in, section("tarok", "The cards"))):
        assert list(cards(*suit)) == sorted(cards(*suit), key=tarok.strength, reverse=True)


@pytest.mark.parametrize("rules", ["standard", "oklahoma"])
def test_gin(rules):
    *_, knock, defence, score = section("gin", rules=rules)
    mine, theirs = cards(*codes_in(knock)), cards(*codes_in(defence))
    assert (len(mine), len({*mine, *theirs})) == (10, 20)
    points, _ = showdown((mine, theirs), 0).points
    assert f"deadwood of {deadwood(mine)}." in knock
    assert f"deadwood of {deadwood(mine) + points}." in defence
    assert f"{points} points" in score


def test_eights():
    start, _, end = section("eights")
    top, *held = cards(*codes_in(start))
    assert eights.duty(tuple(held), top, top.suit, 0).cards == tuple(held[:2])
    assert f"= {worth(cards(*codes_in(end)))} points" in end


def test_hearts():
    text, (*trick, taker) = example("hearts")
    assert best_card(cards(*trick), None, aces_high).code == taker
    assert f"costs its player {points_of(cards(*trick))} points" in text


def test_spades():
    text, trick = example("spades")
    assert best_card(cards(*trick), Suit.SPADES, aces_high).code == trick[-1]
    mine, partners = map(int, re.search(r"You bid (\d+) and your partner (\d+)", text).groups())
    more, fewer = map(int, re.findall(r"(\d+) tricks", text))

    def points(taken):
        bids, tricks = (mine, 3, partners, 3), (taken, 13 - taken, 0, 0)
        return side_results(bids, tricks, (0, 0), nil_helps=False)[0].points

    assert f"make {points(more)} points" in text
    assert f"lose {-points(fewer)} points" in text
