@tool
@icon("icons/talk_box.svg")
class_name ThorpTalkBox
extends ThorpPart
## A dialogue box in which the player asks anyone things, does deeds such as a gift, and buys from a
## shopkeeper. It also opens when someone confronts them. Put it beside the [ThorpAvatar] and a [ThorpReach].

## A talk has begun, or someone has confronted the player.
signal opened(person: int)
## It has ended.
signal closed

const GROUP: StringName = &"thorp_talk_boxes"
const TRADE_FAILURES: Dictionary[String, String] = {
	"closed": "The shop is shut.", "sold_out": "That is sold out.",
	"refused": "They will not sell to you.", "cannot_pay": "You cannot pay for that.",
}

## The keys of the deeds that are offered, whenever they are open to the player.
@export var deeds: PackedStringArray = PackedStringArray(["give_gift"])
## Whether the parent's script stands still meanwhile, so that the arrow keys choose and do not walk.
@export var pauses_player: bool = true
## Its types are ThorpTalkPanel, which is a PanelContainer; ThorpChoice, a Button; and the Labels
## ThorpSpeaker, ThorpLine and ThorpNote.
@export var theme: Theme

var _sheet: ThorpSheet
var _panel: ThorpTalkPanel
var _person: int = 0
var _life: Dictionary = {}
## Of a confrontation, until it is answered.
var _question: int = 0
var _choices: Dictionary[String, Callable] = {}
var _was_processing: Array[bool] = []


## Begins a talk with someone, by id or by key.
func open(who: Variant) -> void:
	if _show_for(who):
		_live.begin_talk(_person, _player())
		_offer_all()


## Ends the talk. A confrontation is then refused.
func close() -> void:
	if _person == 0:
		return
	if _is_live() and _question != 0:
		_live.allow_deed(_question, false)
	elif _is_live() and not _live.get_body(_person).is_empty():
		_live.end_talk(_person, _player())
	_hide()


## What the other last said, or what came of the player's last choice.
func get_line() -> String:
	return _panel.line.text if _person != 0 else ""


## The texts of what the player can choose now.
func get_choices() -> PackedStringArray:
	return _choices.keys()


## As if the player had picked the choice with this text. It is false if there is none.
func choose(text: String) -> bool:
	var is_offered: bool = text in _choices
	if is_offered:
		_choices[text].call()
	return is_offered


## Whether a box is open for this person; or with 0, for anyone.
static func _is_showing(person: int, asker: Node) -> bool:
	return asker.get_tree().get_nodes_in_group(GROUP).any(
		func(box: ThorpTalkBox) -> bool: return box._person != 0 and person in [0, box._person]
	)


func _process(_delta: float) -> void:
	if _person != 0 and _is_live() and _live.get_body(_person).is_empty():
		close()  # They have gone, as in a skip.


func _unhandled_input(event: InputEvent) -> void:
	if _person != 0 and event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		close()


func _player() -> int:
	return ThorpAvatar._beside(self).get_person()


func _ask(question: Callable) -> Variant:
	return _live._ask_patiently(question)


func _show_for(who: Variant) -> bool:
	close()
	_life = _ask(_live.get_life.bind(who)) if _is_live() and _player() != 0 else {}
	if _life.is_empty():
		return false
	_person = _ask(_live.find_person.bind(_life.key))
	_panel.speaker.text = tr(_life.name)
	_panel.line.text = ""
	_panel.show()
	if pauses_player:
		_pause_player()
	opened.emit(_person)
	return _person != 0


func _pause_player() -> void:
	var player: Node = get_parent()
	_was_processing = [player.is_processing(), player.is_physics_processing()]
	player.set_process(false)
	player.set_physics_process(false)
	if player is CharacterBody2D or player is CharacterBody3D:
		player.set(&"velocity", player.get(&"velocity") * 0)


func _hide() -> void:
	_person = 0
	_question = 0
	_offer({})
	_panel.hide()
	if not _was_processing.is_empty():
		get_parent().set_process(_was_processing[0])
		get_parent().set_physics_process(_was_processing[1])
		_was_processing = []
	closed.emit()


func _offer(choices: Dictionary[String, Callable]) -> void:
	_choices = choices
	_panel.offer(choices)


func _offer_all() -> void:
	var choices: Dictionary[String, Callable] = _wares().merged(_open_deeds())
	for topic: Dictionary in _ask(_live.get_topics.bind(_person, _player())):
		if topic.question == "farewell":
			choices[topic.text] = close
		elif topic.question != "greet":
			choices[topic.text] = _live.ask.bind(_person, _player(), topic.question, {about = topic.get("about", "")})
	_offer(choices)
	var own: Dictionary = _ask(_live.get_life.bind(_player()))
	var belongings: PackedStringArray = [_coins(own.get("money", 0))]
	for good: String in own.get("owns", {}):
		belongings.append("%s %s" % [_amount(own.owns[good]), tr(good.replace("_", " "))])
	_panel.note.text = tr("You have %s.") % ", ".join(belongings)


func _open_deeds() -> Dictionary[String, Callable]:
	var choices: Dictionary[String, Callable] = {}
	for deed: Dictionary in _ask(_live.get_deeds.bind(_player(), _life.key)):
		if deed.is_open and deed.deed in deeds:
			choices["(%s)" % _name_of(deed)] = _live.do_deed.bind(_player(), deed.deed, _person, {if_open = true})
	return choices


func _wares() -> Dictionary[String, Callable]:
	var choices: Dictionary[String, Callable] = {}
	var shop: Dictionary = _ask(_live.get_property.bind(_life.workplace)) if "workplace" in _life else {}
	# One who works at an exact spot is at no place, so it goes by what they are doing.
	var is_there: bool = shop.get("is_serving", false) and _ask(_live.where_is.bind(_person)).activity in _live._facts.work_activities
	for good: String in shop.sells if is_there else {}:
		var text: String = tr("(Buy %s, for %s)") % [tr(good.replace("_", " ")), _coins(shop.sells[good])]
		choices[text] = _live.trade.bind(_player(), shop.key, good)
	return choices


func _name_of(deed: Dictionary) -> String:
	var words: String = tr(deed.name)
	return words.left(1).to_upper() + words.substr(1)


func _coins(number: float) -> String:
	return tr_n("%s coin", "%s coins", 1 if _amount(number) == "1" else maxi(2, ceili(number))) % _amount(number)


static func _amount(number: float) -> String:
	return String.num(number, 1).trim_suffix(".0")


func _on_event(event: Dictionary) -> void:
	if not _is_live() or _player() == 0:
		return
	if event.kind == "confronted" and event.other == _player():
		_on_confronted(event)
	elif _person == 0:
		return
	elif event.kind == "said" and event.person == _person and event.text != "":
		_panel.line.text = event.text
		if _question == 0:
			_offer_all()
	elif event.kind in ["deed", "deed_failed", "traded"] and event.person == _player():
		_panel.line.text = tr(_outcome_of(event))
		_offer_all()
	elif event.kind in ["deed", "deed_failed"] and event.person == _person and _question != 0:
		_hide()  # They have waited long enough.


static func _outcome_of(event: Dictionary) -> String:
	if event.kind == "traded":
		return TRADE_FAILURES.get(event.text, "It is yours.")
	if event.kind == "deed":
		return "Done."
	return "They will have none of it." if event.subject == "refused" else "That did not go well."


func _on_confronted(event: Dictionary) -> void:
	if not _show_for(event.person):
		return
	_question = event.question
	for deed: Dictionary in _ask(_live.get_deeds.bind(_person, event.other_key)):
		if deed.deed == event.text:
			_panel.note.text = tr("They have come to %s.") % tr(deed.name)
	_offer({tr("(Let them)"): _submit, tr("(Refuse)"): close})


func _submit() -> void:
	if _question != 0:
		_live.allow_deed(_question, true)
		_hide()


func _arrive() -> void:
	add_to_group(GROUP)
	_sheet = ThorpSheet.new(theme)
	_sheet.layer += 1
	_panel = ThorpTalkPanel.new()
	_panel.hide()
	_sheet.root.add_child(_panel)
	add_child(_sheet, false, INTERNAL_MODE_BACK)
	if not _live.happened.is_connected(_on_event):
		_live.happened.connect(_on_event)
	for sibling: Node in get_parent().get_children():
		var reach: ThorpReach = sibling as ThorpReach
		if reach != null and not reach.person_chosen.is_connected(open):
			reach.person_chosen.connect(open)


func _leave() -> void:
	close()


func _clear() -> void:
	if _person != 0:
		_hide()
	if is_instance_valid(_sheet):
		_sheet.queue_free()


func _find_own_mistakes() -> PackedStringArray:
	return [] if ThorpAvatar._beside(self) != null else ["It needs a ThorpAvatar beside it."]
