@tool
@icon("icons/reach.svg")
class_name ThorpReach
extends ThorpPart
## Offers the player the nearest person or thing, with a prompt, and takes it at the press of a key. Put
## it beside the [ThorpAvatar]. A [ThorpTalkBox] beside it opens for the person; a thing is used.

## The player wants to talk with someone.
signal person_chosen(person: int)
## The player has used a thing, such as by the verb "lie" for a bed. They get up when they next move.
signal thing_used(thing: String, verb: String)

const SECONDS_BETWEEN_LOOKS: float = 0.15
## thorp lets nobody use a thing from further off.
const THING_METRES: float = 1.4
const GETTING_UP_METRES: float = 0.1
const PROMPT_LIFT: float = 28.0

## The input action that takes what is offered.
@export_custom(PROPERTY_HINT_INPUT_NAME, "show_builtin") var action: StringName = &"ui_accept"
## How near someone must be.
@export_range(0.5, 3, 0.01, "suffix:m") var reach: float = 2.0
## The verbs that the player may use, with their prompts. These are translated.
@export var verbs: Dictionary[String, String] = {"sit": "Sit down", "lie": "Lie down", "open": "Open"}
## Its type is ThorpPrompt, which is a Label.
@export var theme: Theme

var _sheet: ThorpSheet
var _prompt: Label
var _offer: Dictionary = {}
var _until_look: float = 0.0
## What is being used, with its order's [code]ticket[/code] and where the player [code]stood[/code].
var _use: Dictionary = {}


## Its [code]text[/code], and either a [code]person[/code], or a [code]thing[/code] and a [code]verb[/code]; or nothing.
func get_offer() -> Dictionary:
	return _offer


## As the key does.
func take_offer() -> void:
	if not _is_live() or _offer.is_empty():
		return
	if "person" in _offer:
		person_chosen.emit(_offer.person)
	else:
		var ticket: int = _live.order(_player(), "use", {thing = _offer.thing, verb = _offer.verb})
		_use = _offer.merged({ticket = ticket, stood = _where().at})
	_offer = {}


func _process(delta: float) -> void:
	if not _is_live():
		return
	if not _use.is_empty() and _metres_to(_use.stood) > GETTING_UP_METRES:
		_get_up()
	_until_look -= delta
	if _until_look <= 0:
		_until_look = SECONDS_BETWEEN_LOOKS
		var is_free: bool = _player() != 0 and _use.is_empty() and not ThorpTalkBox._is_showing(0, self)
		_offer = _nearest() if is_free else {}
	_prompt.visible = not _offer.is_empty()
	_prompt.text = "%s   %s" % [_key_name(), _offer.get("text", "")]
	_prompt.reset_size()
	_prompt.position = Vector2((_sheet.root.size.x - _prompt.size.x) / 2, _sheet.root.size.y - _prompt.size.y - PROMPT_LIFT)


func _unhandled_input(event: InputEvent) -> void:
	if _is_live() and event.is_action_pressed(action) and not (_offer.is_empty() and _use.is_empty()):
		get_viewport().set_input_as_handled()
		if _use.is_empty():
			take_offer()
		else:
			_get_up()


func _nearest() -> Dictionary:
	var best: Dictionary = {}
	var least: float = reach
	for person: int in _live.get_body_ids(get_zone()):
		var metres: float = _metres_to(_live.get_body_transform(person).origin)
		if metres < least and person != _player() and _can_talk(_live.get_body(person)):
			least = metres
			best = {person = person}
	var things: Array = _live._ask_within(0, _live.things_near.bind(_where(), THING_METRES * _live.units_per_metre))
	if _live.get_last_error() != "":
		return _offer  # The town is busy.
	for thing: Dictionary in things:
		var usable: Array = (thing.verbs as Array).filter(func(verb: String) -> bool: return verb in verbs)
		var has_room: bool = thing.slots == [] or "" in thing.slots
		if not usable.is_empty() and has_room and _metres_to(thing.at) < least:
			least = _metres_to(thing.at)
			best = {thing = thing.key, verb = usable[0], text = tr(verbs[usable[0]])}
	if "person" not in best:
		return best
	var names: Dictionary = _live._ask_within(0, _live.identify.bind(best.person))
	return _offer if names.is_empty() else best.merged({text = tr("Talk to %s") % tr(names.name)})


static func _can_talk(body: Dictionary) -> bool:
	return not body.avatar and not body.knocked_out and body.activity != "sleep"


func _metres_to(at: Variant) -> float:
	var way: Vector3 = ThorpScenery.in_metres(at - _where().at, 1 / _live.units_per_metre)
	return Vector3(way.x, maxf(0, absf(way.y) - 1), way.z).length()


func _player() -> int:
	var avatar: ThorpAvatar = ThorpAvatar._beside(self)
	return 0 if avatar == null else avatar.get_person()


func _key_name() -> String:
	var events: Array[InputEvent] = InputMap.action_get_events(action)
	return "" if events.is_empty() else "[%s]" % events[0].as_text().get_slice(" - ", 0).get_slice(" (", 0)


func _get_up() -> void:
	_use = {}
	_live.release(_player())


func _on_order_ended(event: Dictionary) -> void:
	if not _is_live() or event.ticket != _use.get("ticket"):
		return
	var used: Dictionary = _use
	var body: Dictionary = _live.get_body(_player())
	if event.kind != "order_done" or not (body.get("in_slot", false) or body.get("entering", false)):
		_get_up()
	if event.kind == "order_done":
		thing_used.emit(used.thing, used.verb)


func _arrive() -> void:
	_sheet = ThorpSheet.new(theme)
	_prompt = ThorpSheet.label(&"ThorpPrompt", _sheet.root)
	_prompt.visible = false
	add_child(_sheet, false, INTERNAL_MODE_BACK)
	for ending: Signal in [_live.order_done, _live.order_failed]:
		if not ending.is_connected(_on_order_ended):
			ending.connect(_on_order_ended)
	# A save may have been made in bed.
	_resume_use.call_deferred()


func _resume_use() -> void:
	if _is_live() and _live.get_body(_player()).get("in_slot", false):
		_use = {stood = _where().at}


func _clear() -> void:
	_offer = {}
	_use = {}
	if is_instance_valid(_sheet):
		_sheet.queue_free()


func _find_own_mistakes() -> PackedStringArray:
	return [] if ThorpAvatar._beside(self) != null else ["It needs a ThorpAvatar beside it."]
