@tool
@icon("icons/portal.svg")
class_name ThorpPortal
extends ThorpFixture
## One end of a way between two rooms, such as a front door or a staircase. The other end is the portal
## with the same key. People go through by themselves, and the player by walking into it.

## The player has come out of this end.
signal player_arrived

## The player must go this many times [member reach] away before it takes them again.
const REARMING_REACH: float = 1.25

## The scene that its other end is in, which has a [ThorpRoom]. Only the end that is nearer the town's
## own scene needs this.
@export_file_path("*.tscn", "*.scn") var room: String = "":
	set(value):
		room = value
		update_configuration_warnings()
## How near the player must come. With 0, only [method take_player] takes them.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var reach: float = 0.5
## How long others take to go through.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var seconds: float = 1.0
## Nobody goes in at this end.
@export var is_exit_only: bool = false

## The player has been seen outside it since they last jumped, and so can walk in.
var _is_armed: bool = false
var _jumps_seen: int = -1


## Takes the player to the other end, and shows its room. It is false if that cannot be done.
func take_player() -> bool:
	var far: Dictionary = _live._survey.far_end(self) if _is_live() else {}
	var its_town: ThorpTown = _live
	if far.is_empty() or not its_town.show_room(far.zone, far.at):
		return false
	for part: Node in ThorpPart._all_in(its_town.get_tree()):
		var other: ThorpPortal = part as ThorpPortal
		if other != null and other != self and other.get_key() == far.key and other.find_town() == its_town:
			other.player_arrived.emit()
	return true


func _process(_delta: float) -> void:
	if not _is_live() or is_exit_only or reach == 0:
		return
	for avatar: ThorpAvatar in _live._own_avatars().slice(0, 1):
		var distance: float = _metres_to(avatar._where())
		_is_armed = _is_armed and avatar._jumps == _jumps_seen or distance > reach * REARMING_REACH
		_jumps_seen = avatar._jumps
		if _is_armed and distance < reach:
			_is_armed = false
			take_player()


## In 3D, a player's origin may be at their middle, so up to a metre of height does not count.
func _metres_to(where: Dictionary) -> float:
	if not _live._is_same_zone(where.zone, get_zone()):
		return INF
	var way: Variant = (where.at - _where().at) / _live.units_per_metre
	return Vector2(way.x, way.y).length() if way is Vector2 else Vector3(way.x, maxf(0, absf(way.y) - 1), way.z).length()


func _table() -> String:
	return "portal"


func _unused_properties() -> PackedStringArray:
	return ["turn", "tags", "more"]


func _own_fields(space: ThorpSpace) -> Dictionary:
	return {at = _at(space), radius = reach}


func _own_properties(field: String, value: Variant, _space: ThorpSpace) -> Dictionary:
	return {"reach": value} if field == "radius" else {}


## Two share a key.
func _find_own_mistakes() -> PackedStringArray:
	return [] if room == "" or ResourceLoader.exists(room) else ["There is no scene %s." % room]
