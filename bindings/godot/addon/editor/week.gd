@tool
extends RefCounted
## The week that the schedule editor shows, and which entries of a schedule apply on each of its days.

const Trial := preload("trial.gd")
const DAYS: int = Trial.DAYS
const MINUTES_AN_HOUR: int = 60
## A week this long has a day of rest, and a market day before it, unless its calendar says otherwise.
const SHORTEST_WEEK_WITH_REST: int = 5

static var _time: RegEx = RegEx.create_from_string(r"(?i)^\s*(\d{1,3}?)(?:[:h]?(\d\d))?(?::(\d\d))?\s*(?:([ap])\.?m\.?)?\s*$")

var hours_a_day: float = 24.0

var _facts: Dictionary = {weekdays = ["day"], seasons = [""]}
var _clock: Dictionary = {weekday = 0, season = 0, day_of_season = 1}
var _calendar: Dictionary
var _variables: Dictionary = {}


## [param trial] may be null.
func _init(trial: Trial, rules: ThorpRules, variables: Dictionary) -> void:
	_calendar = rules.single("calendar")
	var written: Dictionary = rules.single("variables")
	for key: String in written:
		_variables[key] = (written[key] as Dictionary).get("value", 0) if written[key] is Dictionary else written[key]
	_variables.merge(variables, true)
	if trial != null:
		_facts = trial.facts
		_clock = trial.clock
		hours_a_day = _facts.hours


## NAN if it is no time of day.
static func hours_of(time: Variant) -> float:
	var found: RegExMatch = _time.search({"noon": "12:00", "midnight": "00:00"}.get(str(time).to_lower(), str(time)))
	if found == null or found.get_string(2) + found.get_string(4) == "":
		return NAN
	var hour: int = found.get_string(1).to_int()
	if found.get_string(4) != "":
		hour = hour % 12 + (12 if found.get_string(4).to_lower() == "p" else 0)
	return hour + (found.get_string(2).to_float() + found.get_string(3).to_float() / MINUTES_AN_HOUR) / MINUTES_AN_HOUR


static func text_of(hours: float) -> String:
	var minutes: int = roundi(hours * MINUTES_AN_HOUR)
	return "%02d:%02d" % [floori(float(minutes) / MINUTES_AN_HOUR), minutes % MINUTES_AN_HOUR]


func weekday(day: int) -> String:
	return _facts.weekdays[posmod(_clock.weekday + day, len(_facts.weekdays))]


## In order, each with the [code]index[/code] of its entry, and the hours that it runs [code]from[/code] and
## [code]to[/code]. The first may have run on from the night before, and then [code]is_carried[/code].
func stays(schedule: Array, day: int) -> Array[Dictionary]:
	var starts: Dictionary[float, int] = _starts(schedule, day)
	var all: Array[Dictionary] = []
	var before: Dictionary[float, int] = _starts(schedule, posmod(day - 1, DAYS))
	if not before.is_empty() and 0.0 not in starts:
		all.append({index = before.values()[-1], from = 0.0, is_carried = true})
	for hours: float in starts:
		all.append({index = starts[hours], from = hours, is_carried = false})
	for index: int in all.size():
		all[index].to = all[index + 1].from if index + 1 < all.size() else hours_a_day
	return all


func holds(condition: Variant, day: int) -> bool:
	var season: String = _facts.seasons[_clock.season]
	var today: Dictionary = {
		"weekday": [weekday(day)], "season": [season], "kind_of_day": _kinds_of(weekday(day)),
		"date": ["%s %d" % [season, _clock.day_of_season + day]],
	}
	for key: String in condition if condition is Dictionary else {}:
		var wanted: Variant = condition[key]
		if key not in today:
			if not ThorpToml.list_of(wanted).any(_fits.bind(_variables.get(key, 0))):
				return false
			continue
		var named: Array = ThorpToml.list_of((wanted as Dictionary).get("not") if wanted is Dictionary else wanted)
		if named.any(func(word: Variant) -> bool: return word in today[key]) == (wanted is Dictionary):
			return false
	return true


## By hour, in order: of entries for one time, the last that holds.
func _starts(schedule: Array, day: int) -> Dictionary[float, int]:
	var starts: Dictionary[float, int] = {}
	for index: int in schedule.size():
		var item: Dictionary = schedule[index]
		if not is_nan(hours_of(item.get("from"))) and holds(item.get("when"), day):
			starts[hours_of(item.from)] = index
	starts.sort()
	return starts


func _kinds_of(name: String) -> Array:
	var weekdays: Array = _facts.weekdays
	var is_long: bool = weekdays.size() >= SHORTEST_WEEK_WITH_REST
	var is_rest: bool = name in ThorpToml.list_of(_calendar.get("rest_days", weekdays[-1] if is_long else null))
	var is_market: bool = name in ThorpToml.list_of(_calendar.get("market_days", weekdays[-2] if is_long else null))
	return ["rest" if is_rest else "working", "market" if is_market else ""]


static func _fits(wanted: Variant, value: Variant) -> bool:
	var number: float = type_convert(value, TYPE_FLOAT)
	if wanted is Dictionary:
		var bounds: Dictionary = wanted
		return number >= type_convert(bounds.get("min", -INF), TYPE_FLOAT) and number <= type_convert(bounds.get("max", INF), TYPE_FLOAT)
	return number == type_convert(wanted, TYPE_FLOAT)
