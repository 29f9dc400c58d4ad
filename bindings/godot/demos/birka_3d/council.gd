extends PanelContainer
## The jarl's panel: how the town fares, and the orders that he can give.

const POLICY_STEP: float = 0.1
const EVENING_HOUR: float = 21.5
const MORNING_HOUR: float = 10.0
const SECONDS_BETWEEN_REPORTS: float = 1.0
## By the highest opinion that each word is for.
const REPUTES: Dictionary[float, String] = {-35.0: "hated", -10.0: "resented", 5.0: "accepted", 15.0: "liked", INF: "loved"}

@export var town: ThorpTown

var _policies: Dictionary[String, float] = {}
var _until_report: float = 0.0

@onready var _report: Label = $Rows/Report


func _ready() -> void:
	_add_order("1  Less tax", KEY_1, _change.bind("tax", -POLICY_STEP))
	_add_order("2  More tax", KEY_2, _change.bind("tax", POLICY_STEP))
	_add_order("3  Less rations", KEY_3, _change.bind("rations", -POLICY_STEP))
	_add_order("4  More rations", KEY_4, _change.bind("rations", POLICY_STEP))
	_add_order("N  Till evening", KEY_N, town.skip_to_hour.bind(EVENING_HOUR))
	_add_order("M  Till morning", KEY_M, town.skip_to_hour.bind(MORNING_HOUR))
	_add_order("F  Call a feast", KEY_F, town.gather.bind("jarls-feast"))


func _process(delta: float) -> void:
	_until_report -= delta
	if not town.is_running():
		return
	var clock: Dictionary = town.get_clock()
	($Rows/Title as Label).text = "Jarl of Birka  ·  day %d, %02d:%02d" % [clock.day + 1, clock.hour, fmod(clock.hour, 1) * 60]
	if _until_report <= 0 and not clock.skipping:
		_until_report = SECONDS_BETWEEN_REPORTS
		_show_ledger(town.get_ledger())


## The mean of everyone's opinion of the player.
func get_repute(ledger: Dictionary) -> float:
	var sum: float = 0.0
	for faction: Dictionary in ledger.factions if town.find_person("player") != 0 else []:
		sum += town.get_standing(faction.key, "player") * faction.residents
	return sum / maxf(1, ledger.residents)


## It is empty if the town was too busy to answer.
func _show_ledger(ledger: Dictionary) -> void:
	if ledger.is_empty():
		return
	_policies.assign(ledger.variables)
	var repute: float = get_repute(ledger)
	var word: String = REPUTES[REPUTES.keys().filter(func(highest: float) -> bool: return repute <= highest)[0]]
	_report.text = "Treasury %d  ·  %d people\nTax %.0f%%  ·  rations %.0f%%\nContentment %.0f%%\nYou are %s (%+d)" % [
		ledger.accounts.treasury, ledger.people, _policies["tax"] * 100, _policies["rations"] * 100, ledger.contentment * 100, word, roundi(repute),
	]


func _change(policy: String, step: float) -> void:
	if policy in _policies:
		_policies[policy] = clampf(_policies[policy] + step, 0, 1)
		town.set_variable(policy, _policies[policy])
		_until_report = SECONDS_BETWEEN_REPORTS / 4


func _add_order(text: String, key: Key, order: Callable) -> void:
	var press: InputEventKey = InputEventKey.new()
	press.keycode = key
	var button: Button = Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.focus_mode = Control.FOCUS_NONE
	button.shortcut = Shortcut.new()
	button.shortcut.events = [press]
	button.pressed.connect(order)
	$Rows/Orders.add_child(button)
