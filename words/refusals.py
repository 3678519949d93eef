"""Why a move or a request was refused, in the game's terms."""

from engine.refusals import Refused, Why
from engine.rules import Card, Reason, Refusal
from words.cards import either, label, suit_name
from words.translator import N_, Translator

_MOVES = {
    Reason.NO_DECISION: N_("Wait for the deal."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn yet."),
    Reason.BID_FIRST: N_("Bid first: how many tricks will you take?"),
    Reason.BIDDING_OVER: N_("The bidding is over: play {allowed}."),
    Reason.BID_OUT_OF_RANGE: N_("At this table you can bid {allowed}."),
    Reason.NOT_IN_HAND: N_("You do not hold that card: play {allowed}."),
    Reason.NO_SPADE_LEAD: N_("The first trick cannot be led with a spade: play {allowed}."),
    Reason.MUST_FOLLOW: N_("You have to follow {suit}: play {allowed}."),
    Reason.MUST_BEAT: N_("You have to beat the {card}: play {allowed}."),
    Reason.MUST_TRUMP: N_("You cannot follow suit, so you have to trump: play {allowed}."),
    Reason.MUST_OVERTRUMP: N_("You have to trump higher than the {card}: play {allowed}."),
}
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "create_public_threads": N_("Create Public Threads"),
    "create_private_threads": N_("Create Private Threads"),
}
SENTENCES = {
    Why.OLD_BUTTON: N_("That button no longer does anything."),
    Why.TOO_MANY_TAPS: N_("That is a lot of taps. Wait a few seconds."),
    Why.TOO_OFTEN: N_("You have done that a lot. Try again {when}."),
    Why.BUSY: N_("The bot is very busy, and matches under way come first. Try again in a minute."),
    Why.EXPERTS_BUSY: N_("The experts are busy. Choose another level, or try again in a minute."),
    Why.WRONG_CHANNEL: N_("This server plays Call Break in {channels}."),
    Why.NEEDS_PERMISSIONS: N_("I need {permissions} here. Ask an admin to allow it."),
    Why.NEEDS_TEXT_CHANNEL: N_("A thread can only be started from a text channel."),
    Why.THREAD_REFUSED: N_("Discord would not start a thread here. Open the table without one."),
    Why.NOT_MANAGER: N_("That needs the Manage Server permission."),
    Why.NOT_A_CHOICE: N_("That is not one of the choices."),
    Why.BIDS_CROSS: N_("The lowest bid cannot be above the highest bid."),
    Why.TOTAL_OUT_OF_REACH: N_("Four bids could never reach that total, so no deal would stand."),
    Why.CLOSED: N_("That table has closed. Open a new one with /callbreak."),
    Why.STARTED: N_("That match has already started."),
    Why.NOT_STARTED: N_("The cards have not been dealt yet."),
    Why.SEAT_TAKEN: N_("Someone took that seat first."),
    Why.NOT_SEATED: N_("You have no seat at this table, so you have no cards here."),
    Why.SEATED_ELSEWHERE: N_("You already have a seat at another table. Leave that one first."),
    Why.PLAYER_ELSEWHERE: N_(
        "Someone at this table is playing at another one just now. Try later."
    ),
    Why.TOO_MANY_TABLES: N_(
        "You have a seat at {n} tables, which is the most. Finish one with /hand, or /leave one."
    ),
    Why.NOT_HOST: N_("The host starts the match. After {minutes} minutes anyone seated can."),
    Why.TOO_LATE: N_("That turn has already been played. This is your hand now."),
    Why.AWAY: N_("A computer is playing for you. Tap I'm back to take over."),
    Why.PAUSED: N_("The table is paused."),
    Why.HOST_ONLY: N_("Only the host can change this table."),
    Why.NOT_INVITED: N_("This table is invite-only. Ask its host to invite you."),
    Why.TOO_MANY_INVITED: N_("A table can have {most} invitations at most."),
    Why.SEAT_HELD: N_("That seat is kept for the player who had it last match."),
    Why.NO_SEAT_TO_TAKE: N_("No computer's seat can be taken over here now."),
    Why.FIXED_TABLE: N_("At an event's table the seats, the rules and the start are fixed."),
    Why.WAITING: N_("Your seat is kept. You join in at the next deal."),
    Why.NO_LOOKING_BACK: N_("At this table only the last trick may be seen."),
    Why.TABLE_FULL: N_("Someone took that seat first, and the table is full."),
    Why.NO_TABLE: N_("You are not at a table. Open one with /callbreak, or try /practice."),
    Why.NOT_IN_REMATCH: N_("A rematch is for that table's players. Open your own with /callbreak."),
    Why.NO_PUBLIC_TABLES: N_("This server does not take part in public tables."),
    Why.NOT_MODERATOR: N_("Ending a table needs Manage Messages. To go, use /leave."),
    Why.NONE_TO_END: N_("No table is open in this server."),
    Why.WHICH_TABLE: N_("Give the number of an open table: {numbers}."),
    Why.SIT_TO_CALL: N_("Take a seat first. Then you can call others to the table."),
    Why.NO_ROLE_TO_CALL: N_(
        "This server has no role to call. An admin can choose one in /settings."
    ),
    Why.ROLE_CANNOT_BE_CALLED: N_(
        "I cannot mention the players' role. An admin can allow that, or choose another in"
        " /settings."
    ),
    Why.NO_SEAT_TO_OFFER: N_("This table has no seat that is free for anyone to take."),
    Why.CALLED_LATELY: N_("Players were called here not long ago. Try again {when}."),
    Why.NOT_QUEUED: N_("You are no longer in the queue. Join again with /quickplay."),
    Why.NOT_MENTIONS: N_(
        "To invite people, type @ and pick each one from the list. A role cannot be invited."
    ),
    Why.TOO_MANY_MENTIONS: N_("You can invite {n} people at a time."),
    Why.IS_A_BOT: N_("That is a bot. To play against computers, use /practice."),
    Why.NO_UNDO: N_("Undo is only for practice."),
    Why.NOTHING_TO_UNDO: N_("You have made no choice yet in this round."),
    Why.NEEDS_BOT: N_("That works only in a server that has added the bot."),
    Why.NO_BOT_USER: N_(
        "This server has my commands but not my bot user, which that needs. An admin can add me"
        " again with the invite link that my owner has."
    ),
    Why.NOT_IN_THREAD: N_("I am not in this private thread. Mention me here, then try again."),
    Why.NEEDS_CONNECT: N_(
        "I need Connect to post in a voice channel's chat. Ask an admin to allow it."
    ),
    Why.NO_PRIVATE_THREADS: N_(
        "A duplicate event needs private threads, and an announcement channel has none. Create it"
        " in a text channel."
    ),
    Why.THREAD_NEEDS_BOT: N_(
        "I can start a thread only in a server that has added the bot. Open the table without one."
    ),
    Why.SLOW_NEEDS_BOT: N_(
        "Here I can post only for 15 minutes after a tap, so I could not call anyone to a slow"
        " table's turn. Choose another pace."
    ),
    Why.KEPT_PRIVATE: N_(
        "Nobody else could see your table: Discord hid it, perhaps for slow mode, for AutoMod, or"
        " because you may not send messages here. Wait a little, or try another channel."
    ),
    Why.NEEDS_EXTERNAL_APPS: N_(
        "Nobody else could see your table: this server does not give you Use External Apps. Ask an"
        " admin for it, or to add the bot. /practice works without it."
    ),
    Why.NOT_AGREED: N_("The rules have changed, and not everyone seated has tapped Agree yet."),
    Why.TERMS_CHANGED: N_("The rules have just changed again. Read them, and then tap Agree."),
    Why.REMOVED: N_("You were removed from this table, so you cannot sit at it again."),
    Why.NOT_A_PLAYER: N_("That is not another player at this table."),
    Why.MODERATORS_ONLY: N_("That is for moderators: people with Manage Messages."),
    Why.OWN_MATCH: N_("You were dealt in at that table, so another moderator has to do that."),
    Why.LADDER_LEFT_ALONE: N_("Only its player can end a ladder match, as a ladder spans servers."),
    Why.LADDER_SETBACK: N_("A lost ladder match cannot be voided, as a ladder spans servers."),
    Why.CANNOT_VOID: N_("Only a match that was played in this server, and is over, can be voided."),
    Why.ALREADY_VOID: N_("That match counts for nobody already."),
    Why.MEMBER_BARRED: N_("A moderator has barred that member from this server's games."),
    Why.WAITS_OUT_BAR: N_("This match waits for a player who is barred. The bar ends {when}."),
    Why.NOT_BARRED: N_("That member is not barred."),
    Why.NOT_STALLED: N_(
        "Players can replace only someone who has let their last turn run out, or has used up"
        " their time bank."
    ),
    Why.BARRED: N_("A moderator has barred you from this server's games. That ends {when}."),
    Why.LEFT_PUBLIC_TABLE: N_(
        "You left a public table before its end. You can queue again {when}."
    ),
    Why.NONE_TO_WATCH: N_("No table is being played right now. Start one with /callbreak."),
    Why.CANNOT_WATCH: N_("There is no live table {n} that you can watch."),
    Why.TOO_MANY_SPECTATORS: N_("That table already has {n} spectators' copies."),
    Why.ALREADY_HERE: N_("That table is already in this channel."),
    Why.RESTRICTED_CHANNEL: N_("Not everyone can see that table's channel. Watch it privately."),
    Why.CHANNEL_FULL: N_("This channel is already watching {n} tables."),
    Why.NOT_YOUR_COPY: N_("Only whoever asked for this copy, or a moderator, can stop it."),
    Why.OUT_OF_SIGHT: N_("That match was played in a channel that you cannot see."),
    Why.SEALED: N_("That match's cards cannot be shown yet. Others may have them to play."),
    Why.STILL_PLAYING: N_("That match is still being played."),
    Why.NEVER_DEALT: N_("No cards were played at that table."),
    Why.ANONYMOUS: N_("That player is anonymous at public tables."),
    Why.NO_MATCHES: N_("No match has counted here yet."),
    Why.DAILY_UNFINISHED: N_("A try that is not finished is not ranked."),
    Why.DAILY_UNPLAYED: N_("That ranking would hint at the cards. Finish your /daily first."),
    Why.DAILY_ELSEWHERE: N_("That daily belongs to another server or chat. Run /daily there."),
    Why.CANNOT_DM: N_(
        "Discord will not let me message you, so no reminder is set. Allow direct messages from"
        " a server that I am in, and try again."
    ),
    Why.ERASING_SEATED: N_("Nothing was deleted: leave your table first, with /leave."),
    Why.NO_CHALLENGE: N_("No challenge has that code. A code has 8 letters and digits."),
    Why.NOT_CHALLENGED: N_("That challenge is for other people. Start your own with /challenge."),
    Why.NOBODY_TO_CHALLENGE: N_("Name someone other than yourself or a bot."),
    Why.CHALLENGE_FULL: N_("A challenge takes {n} players at most."),
    Why.CHALLENGE_OVER: N_("That challenge has closed. Start a new one with /challenge."),
    Why.TOO_MANY_CHALLENGES: N_(
        "You have {n} open challenges, which is the most. The first closes {when}."
    ),
    Why.NOT_A_SOURCE: N_(
        "A challenge needs a match of your own, finished without Undo, whose cards are still a"
        " secret. For new deals, use /challenge."
    ),
    Why.CAN_STILL_PLAY: N_(
        "You can still play these cards in a challenge. To look first, you have to give up your"
        " try."
    ),
    Why.TRY_UNDER_WAY: N_("You are playing these cards in a challenge. Finish that match first."),
    Why.COACH_BUSY: N_("The coach is busy. Try again in a minute."),
    Why.NO_HINTS: N_("Hints are only for matches against computers alone."),
    Why.NOTHING_TO_REVIEW: N_("Finish a match first. Try /practice."),
    Why.NOT_DEALT_IN: N_("There is no match of yours to review at table {n}."),
    Why.NOT_ORGANISER: N_("That is for organisers: people with Manage Events or Manage Messages."),
    Why.TOO_MANY_CONTESTS: N_("A server can run {n} events at a time."),
    Why.DUPLICATE_NEEDS_DEALER: N_("Duplicate needs the bot to deal, so it cannot use real cards."),
    Why.DUPLICATE_HAS_NO_TARGET: N_(
        "A duplicate event cannot have a target, since every table has to play the same deals."
    ),
    Why.GUESTS_NEED_REAL_CARDS: N_("Guests can only play in an event with real cards."),
    Why.GUESTS_IN_PAIRS: N_("This event is for pairs. Give two names for each, as Ram & Sita."),
    Why.GUESTS_ALONE: N_("This event is not for pairs, so a name cannot have & in it."),
    Why.GUESTS_BY_NAME: N_("Type guests' names. People who have Discord join with the button."),
    Why.NO_SUBSTITUTE: N_("Name a member as the substitute, or with real cards a guest."),
    Why.BOT_AS_SUBSTITUTE: N_("That is a bot. Name a person as the substitute."),
    Why.BAD_START: N_(
        "Give a start within the next {days} days, such as 2h, Friday 8pm, or 14 March 18:30 IST."
    ),
    Why.NO_CONTEST: N_("There is no such event in this server."),
    Why.CONTEST_OVER: N_("That event is over."),
    Why.CONTEST_MOVED: N_("It has moved to {channels}, and everyone is still entered."),
    Why.CONTEST_STARTED: N_("That event has already started."),
    Why.NOT_RUNNING: N_("That cannot be done at this point of the event."),
    Why.CONTEST_FULL: N_("An event takes {largest} entrants at most."),
    Why.TOO_FEW: N_("An event needs {fewest} entrants who are ready, and has {n}."),
    Why.ENTERED: N_("That person is already in this event."),
    Why.NOT_ENTERED: N_("That person is not in this event."),
    Why.NAME_TAKEN: N_("That name is already in this event. Add a letter or a number to it."),
    Why.NO_FIXTURE: N_("There is no such table to play or to score."),
    Why.NOT_FINISHED: N_("The season has to finish first."),
    Why.FOUR_NUMBERS: N_("Give {n} numbers in seat order, with spaces between them."),
    Why.BID_RANGE: N_("{name} cannot bid {n}. A bid is from {least} to {most}."),
    Why.TRICKS_RANGE: N_("{name} cannot have {n} tricks. A round has {most}."),
    Why.TRICKS_TOTAL: N_("The tricks add up to {total}, but a round has {n}."),
    Why.UNREADABLE_NUMBER: N_(
        "That is not a whole number. Give only numbers, in this order: {order}."
    ),
    Why.ONE_NUMBER_EACH: N_("I need {n} numbers, and found {found}. The order is: {order}."),
    Why.DOUBTFUL_NUMBERS: N_("Which numbers do you mean? The order is: {order}."),
    Why.NOTHING_TO_CORRECT: N_("Give that round's new bids, its new tricks, or both."),
    Why.EARLIER_ROUND_FIRST: N_(
        "Round {n} has been taken back. Enter it first, and then this one."
    ),
    Why.ROUND_DIFFERS: N_(
        "Someone has just changed this scorecard, so yours is not entered yet.\n"
        "Round {n} now has: {theirs}\nYou typed: {yours}"
    ),
    Why.CARD_FULL: N_("Every round has been entered."),
    Why.CARD_CHANGED: N_("Someone has just changed this scorecard. Look at it again."),
    Why.CONFIRMED: N_("This result is confirmed. Only the organiser can correct it."),
    Why.NEEDS_HOUR: N_("At what time on {day}? Add the hour, such as 8pm or 20:00."),
    Why.DOUBTFUL_TIME: N_("That could mean {first} or {second}. Which do you mean?"),
    Why.NEEDS_TIME_ZONE: N_(
        "In which time zone? Add one, such as IST, NPT or +05:45, or have an admin set the"
        " server's in /settings."
    ),
    Why.UNKNOWN_TIME_ZONE: N_(
        "I do not know that time zone. Give a city or a country, such as Kathmandu, or an offset"
        " such as +05:45."
    ),
    Why.WHICH_TIME_ZONE: N_("That could be more than one time zone. Which do you mean?"),
    Why.UNREAD_WORD: N_("I cannot read the word {word}. Write it another way, such as {example}."),
    Why.NEEDS_NUMBER: N_("Give a whole number from {least} to {most}."),
    Why.DOUBTFUL_POINTS: N_(
        "Those commas could part the numbers or be decimal points. Put spaces between the numbers."
    ),
    Why.NAME_TOO_LONG: N_(
        "A name has {n} characters at most. If those are several names, put commas between them."
    ),
    Why.INVISIBLE_NAME: N_("That name has only invisible characters. Type one that can be seen."),
    Why.NAME_REPEATED: N_(
        "That name is in the list twice. If they are two people, add a letter or a number to one."
    ),
    Why.DOUBTFUL_LIST: N_("That list can be read in more than one way. Whom should I add?"),
    Why.DOUBTFUL_LINE: N_("That line is not like the others. Is it a guest?"),
    Why.DOUBTFUL_NAME: N_(
        "More than one entrant has that name. Mention the one that you mean, or pick from the list."
    ),
    Why.NO_NAMES: N_("Give at least one name."),
    Why.NO_SUCH_ROUND: N_("Give the number of a round that has been entered, from 1 to {n}."),
    Why.BIDS_TOO_LOW: N_("The bids add up to {total}, less than {least}: deal this round again."),
    Why.NO_SCORECARD: N_("You have no scorecard here. Start one by naming its players."),
    Why.NAMED_TWICE: N_(
        "That name is there twice. If they are two people, add a letter or a number to one."
    ),
    Why.CARD_PLAYERS: N_(
        "A scorecard is for 3, 4 or 5 players, and I found {n}. Put commas between names: Asha,"
        " Bikram, Chandra, Dipa."
    ),
    Why.PAIRS_NEED_FOUR: N_("Partners need four players. Write pairs as Mina & Tek, Uma & Om."),
    Why.NOT_A_PERSON_HERE: N_("That mention is not a person here. Type their name instead."),
    Why.BLANK_PLAYER: N_("One of those names is blank. Give it a letter or a number."),
    Why.DOUBTFUL_PLAYERS: N_("Which players do you mean?"),
    Why.CLAIM_FIRST: N_(
        "Only its keeper and its players can change this scorecard. If you are named on it, tap"
        " Claim a seat."
    ),
    Why.ON_THE_CARD: N_("You already have a seat on this scorecard."),
    Why.NOT_YOURS_TO_FREE: N_("Only whoever started this scorecard can free someone else's seat."),
    Why.NOT_KEEPER: N_("Only its keeper, its players or the organiser can change a scorecard."),
    Why.NEEDS_WITNESS: N_("Another player, or the organiser, has to confirm this."),
    Why.ALREADY_SHARED: N_("You have already shared that result here."),
    Why.CANNOT_POST_THERE: N_(
        "I cannot post in that channel. Choose a text channel that I can see."
    ),
    Why.NEEDS_PERMISSIONS_THERE: N_(
        "I need {permissions} in {channels}. Allow that, or choose another channel."
    ),
    Why.NO_HOME_CHANNEL: N_("First choose the channel for my posts."),
    Why.NIGHT_NEEDS_ZONE: N_(
        "A game night keeps to the server's time zone. Have an admin set it in /settings."
    ),
    Why.ZONE_IN_USE: N_(
        "Game night needs a time zone. Choose another, or first stop it in /gamenight."
    ),
    Why.NIGHT_NEEDS_DAY: N_("Which day is game night?"),
    Why.NIGHT_NEEDS_TIME: N_("A new game night needs a time, such as 8pm."),
    Why.WHICH_NIGHT: N_("Which game night do you want to change?"),
    Why.WHICH_MIDNIGHT: N_("Which night do you mean?"),
    Why.MOVE_OR_ADD: N_("That day has no game night. Move one there, or add another?"),
    Why.DAY_TAKEN: N_("That day already has a game night."),
    Why.NIGHT_GONE: N_("That game night has been stopped or moved. Type /gamenight to see."),
    Why.BAD_HOUR: N_(
        "Give just an hour of the day, such as 8pm or 20:30. It is read in the server's time zone."
    ),
    Why.NIGHT_OUT_OF_SIGHT: N_("That day has a game night in a channel that you cannot see."),
    Why.PLAYERS_ROLE_UNSET: N_(
        "This server has no players' role. An admin can choose one in /settings."
    ),
    Why.ROLE_NOT_ORDINARY: N_("Discord lets nobody hand out that role. Make a plain one for this."),
    Why.ROLE_HAS_POWERS: N_("That role has a moderator's powers, so I will not hand it out."),
    Why.ROLE_NOT_YOURS: N_(
        "Choose a role that you could give yourself: you need Manage Roles, and a role above it."
    ),
    Why.ROLE_IN_USE: N_("The players and the champion need different roles."),
    Why.ROLE_ABOVE_BOT: N_(
        "That role is above mine, so I cannot hand it out. An admin can move it down."
    ),
    Why.ROLE_GONE: N_("That role has been deleted. Choose another."),
    Why.ROLE_OPENS_CHANNELS: N_("That role opens a private channel to whoever gets it from me."),
    Why.ROLE_SILENT: N_("I cannot notify that role. In its settings, allow anyone to mention it."),
    Why.NEEDS_MANAGE_ROLES: N_(
        "I need Manage Roles to hand out that role. An admin can add it to my own role."
    ),
    Why.NEEDS_TWO_FACTOR: N_(
        "This server requires two-factor sign-in, so I can hand out roles only if my owner has"
        " switched it on for their Discord account."
    ),
}


def refusal_text(_: Translator, refusal: Refused, **shown: str) -> str:
    """`shown` replaces those of its facts that the reader's client marks up, such as a time."""
    if not isinstance(refusal, Refusal):
        return _(SENTENCES[Why(refusal.code)], **refusal.facts | shown)
    allowed = sorted(refusal.allowed)
    first = allowed[0] if allowed else None
    return _(
        _MOVES[refusal.reason],
        allowed=either(_, [label(move) for move in allowed]),
        suit=suit_name(_, first.suit) if isinstance(first, Card) else "",
        card=refusal.against.label if refusal.against else "",
    )
