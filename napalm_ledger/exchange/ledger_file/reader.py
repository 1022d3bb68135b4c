"""From a file's bytes to a portable ledger that is known to replay. It needs no database."""

from uuid import uuid4

from napalm_ledger.books.models import Player, Season
from napalm_ledger.books.portable_ledger import ANY_COLOUR, PortableLedger
from napalm_ledger.books.progress import with_progress
from napalm_ledger.engine.faces import clean_emoji
from napalm_ledger.engine.names import clean_name
from napalm_ledger.engine.refusal import Refusal

from . import FORMAT, json_parts, schema
from .entries import Spellings
from .night_reader import read_night
from .payments_reader import read_debts_and_payments
from .validation import in_field, in_place, is_not, read_optional_id, validate

_KEYS_TO_READ = ("format", "nights", "players", "netted", "seasons")


def read_ledger_file(content: bytes) -> PortableLedger:
    parts = json_parts.split_file(content, _KEYS_TO_READ)
    _require_known_format(parts.top_level)
    spellings = Spellings()

    with in_place("The file"):
        file = validate(parts.top_level, schema.LedgerFile)
        with in_field("players"):
            players = [_read_player(player, spellings) for player in file.players or []]
        json_parts.require_distinct([player.name for player in players], "player")
        json_parts.require_distinct([player.uuid for player in players], "player")
        with in_field("seasons"):
            seasons = [_read_season(season) for season in file.seasons or []]
        with in_field("netted"):
            netted = read_debts_and_payments(file.netted or schema.Netted(), spellings)

    nights = [
        read_night(number, json_parts.parse_night(text), spellings)
        for number, text in enumerate(with_progress(parts.night_texts, "Reading"), 1)
    ]
    return PortableLedger(nights, players, netted, seasons)


def _require_known_format(top_level: dict[str, object]) -> None:
    if "format" not in top_level:
        raise Refusal(f"This is not a ledger file: it has no “format” of “{FORMAT}”.")
    if top_level["format"] != FORMAT:
        raise Refusal(is_not(top_level["format"], f"a format that this version reads ({FORMAT})"))


def _read_player(player: schema.PlayerDetails, spellings: Spellings) -> Player:
    with in_field("name"):
        name = spellings.name_for(player.name)
    with in_field("other_names"):
        other_names = [clean_name(other) for other in player.other_names or []]
    with in_field("emoji"):
        emoji = clean_emoji(player.emoji or "")
    return Player(
        uuid=read_optional_id(player.id, "id") or uuid4(),
        name=name,
        other_names=other_names,
        colour=ANY_COLOUR if player.colour is None else player.colour % Player.COLOURS,
        initials=(player.initials or "").strip(),
        emoji=emoji,
        archived=player.archived or False,
        pay_by=player.pay_by or "",
        handle=player.handle or "",
    )


def _read_season(season: schema.Season) -> Season:
    with in_field("name"):
        name = clean_name(season.name)
    season_id = read_optional_id(season.id, "id") or uuid4()
    return Season(uuid=season_id, name=name, first=season.first, last=season.last)
