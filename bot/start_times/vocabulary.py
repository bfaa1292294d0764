"""Every hand-written word. Babel and zoneinfo supply the names of months, weekdays and places.

Spellings are separated by commas. Case, accents, hyphens and full stops do not matter.
"""

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

# The first Babel locale of each language is its main one.
LOCALES = {"en": ("en",), "de": ("de", "de_AT"), "fr": ("fr", "fr_CA")}

# The kind of token, its value, and its spellings in English, German and French.
WORDS: tuple[tuple[str, object, str, str, str], ...] = (
    ("AT", True, "at, @, from, around", "um, @, ab, von, gegen", "à, @, dès, à partir de, vers"),
    ("FROM", True, "", "", "de"),
    ("UNTIL", True, "-, to, until, till", "-, bis", "-, jusqu'à"),
    ("ON", True, "on, the, on the", "den, dem, der", "le"),
    # Not an ON, which would give "8 am 1/15" a German meaning too.
    ("GERMAN_ON", True, "", "am", ""),
    ("OF", True, "of", "", "de, d'"),
    ("IN", True, "in, +", "in, +", "dans, d'ici, +"),
    ("FROM_NOW", True, "from now", "", ""),
    ("AND", True, "and", "und", ""),
    ("THIS", True, "this, this coming", "diesen, dieser", "ce, cet, cette"),
    ("NEXT", True, "next", "nächsten, nächster, kommenden, kommender", "prochain"),
    ("NEXT_WEEK", True, "next week", "nächste Woche", "la semaine prochaine, semaine prochaine"),
    ("ORDINAL", True, "st, nd, rd, th", "", "er"),
    ("RELATIVE_DAY", -1, "yesterday", "gestern", "hier"),
    ("RELATIVE_DAY", 0, "today", "heute", "aujourd'hui"),
    ("RELATIVE_DAY", 1, "tomorrow, tmrw, tmr", "morgen", "demain"),
    ("RELATIVE_DAY", 2, "day after tomorrow, the day after tomorrow", "übermorgen", "après-demain"),
    ("TONIGHT", True, "tonight, tonite", "", ""),
    ("WEEKDAY", 1, "tues", "", ""),
    ("WEEKDAY", 2, "weds", "", ""),
    ("WEEKDAY", 3, "thur, thurs", "", ""),
    ("WEEKDAY", 5, "", "Sonnabend", ""),
    ("MONTH", 2, "", "", "fév"),
    ("MONTH", 9, "sept", "", ""),
    ("PERIOD", "morning", "", "früh, am Morgen, am Vormittag", "au matin"),
    ("PERIOD", "afternoon", "", "am Nachmittag", ""),
    ("PERIOD", "evening", "", "am Abend", "au soir"),
    ("PERIOD", "night", "", "", "nuit"),
    ("IS_PM", False, "am, a.m.", "", ""),
    ("IS_PM", True, "pm, p.m., p", "", ""),
    ("OCLOCK", True, "o'clock, oclock, hrs", "Uhr, h", "h, heure, heures"),
    ("NAMED_HOUR", (12 * HOUR,), "noon, midday", "", "midi"),
    # "Friday midnight" can be either end of Friday.
    ("NAMED_HOUR", (DAY, 0), "midnight", "Mitternacht", "minuit"),
    # The values of these are minutes to add to the hour.
    ("BEFORE_HOUR", 15, "quarter past", "Viertel nach", ""),
    ("BEFORE_HOUR", 30, "half, half past", "", ""),
    ("BEFORE_HOUR", -15, "quarter to", "Viertel vor, dreiviertel", ""),
    ("BEFORE_HOUR", -30, "", "halb", ""),
    ("AFTER_HOUR", 15, "fifteen", "", "et quart"),
    ("AFTER_HOUR", 30, "thirty", "dreißig", "et demi, et demie, trente"),
    ("AFTER_HOUR", -15, "", "", "moins le quart"),
    ("PAST_OR_TO", 1, "past", "nach", ""),
    ("PAST_OR_TO", -1, "to", "vor", ""),
    ("AMOUNT", 1, "a, an", "einer, einem", "un"),
    ("AMOUNT", 0.25, "a quarter of an", "einer viertel", "un quart d'"),
    ("AMOUNT", 0.5, "half an, a half", "einer halben", "une demi"),
    ("AMOUNT", 1.5, "", "anderthalb, eineinhalb", ""),
    ("AND_A_HALF", 0.5, "and a half", "", "et demi, et demie"),
    ("UNIT", MINUTE, "m, min, mins, minute, minutes", "min, Minute, Minuten", "mn, min, minutes"),
    ("UNIT", HOUR, "h, hr, hrs, hour, hours", "h, Std, Stunde, Stunden", "h, heure, heures"),
    ("UNIT", DAY, "d, day, days", "Tag, Tage, Tagen", "j, jour, jours"),
    ("UNIT", 7 * DAY, "w, week, weeks", "Woche, Wochen", "semaine, semaines"),
    ("UTC", True, "UTC, GMT", "UTC, GMT", "UTC, GMT"),
    ("BEFORE_ZONE", True, "in", "in", "à, en, heure, heure de, heure du, heure d'"),
    ("AFTER_ZONE", True, "time", "Zeit", ""),
)

# From one to twelve.
NUMBERS = {
    "en": "one two three four five six seven eight nine ten eleven twelve",
    "de": "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "fr": "une deux trois quatre cinq six sept huit neuf dix onze douze",
}

# Hours from the start of the named day. "Friday night" reaches into Saturday.
PERIOD_HOURS = {
    "morning": [*range(12)],
    "afternoon": [*range(11, 19)],
    "evening": [*range(15, 25)],
    "night": [*range(16, 30), *range(6)],
}

# The most used zones. Each stands for the smaller ones that share its abbreviation.
MAIN_ZONES = (
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    *("Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Vienna", "Europe/Athens"),
    *("Europe/Moscow", "America/Toronto", "America/Phoenix", "America/Halifax"),
    *("America/Sao_Paulo", "Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem", "Asia/Singapore"),
    *("Asia/Tokyo", "Australia/Sydney", "Australia/Brisbane", "UTC"),
)

# These replace what Babel and zoneinfo say.
ZONE_NAMES = {
    "UTC, GMT, Z, Zulu, Greenwich Mean Time, Greenwich Mean": ("UTC",),
    "UK, British, England, Scotland, Wales": ("Europe/London",),
    "German, deutsche, deutscher": ("Europe/Berlin",),
    "French, française": ("Europe/Paris",),
    "Wiener, österreichische, österreichischer": ("Europe/Vienna",),
    "Georgia": ("America/New_York", "Asia/Tbilisi"),
    "Jersey": ("Europe/Jersey", "America/New_York"),
    "SST": ("Asia/Singapore", "Pacific/Pago_Pago"),
}

# Names of zones that more often mean something else.
NOT_ZONES = (
    "at, cat, eat, ha, hat, hr, tu, wat, west, wet, wit, "
    "Canton, Christmas, Cordoba, Davis, Easter, Midway, Norfolk, Virgin, Wake, Wallis"
)
