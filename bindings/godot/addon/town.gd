@tool
class_name ThorpTown
extends ThorpWorld
## A living town. It runs on threads of its own, and this node takes its events each frame.
##
## Its commands, its questions and the signals for its events are those of [ThorpWorld].

## The town runs: it has been started or loaded, or has joined its host.
signal started
## After [method stop], or if the town has failed.
signal stopped
## While joining a host, from 0 to 1.
signal join_progressed(share: float)
## The host refused this guest, or could not be reached.
signal join_failed(cause: String)
## Every event, before its own signal.
signal happened(event: Dictionary)
## A replay has ended, and the town stands still. [param fault] is empty, unless the recording is
## damaged or the town has come out differently.
signal replay_ended(fault: String)

## How the town was started: by [method start], by a [ThorpSession], or by [method start_replay].
enum Role { ALONE, HOST, GUEST, REPLAY }

const GROUP: StringName = &"thorp_towns"
const PARTS: StringName = &"thorp_parts"
const PATIENT_WAIT_SECONDS: float = 10.0
const PACK_MAGIC: String = "thorppak"
const BUILT_IN_TOWNS: PackedStringArray = ["birka", "station", "starter"]

## A town file, a Tiled or LDtk map, or a pack's manifest; or "birka", "station" or "starter". It
## may be empty if there is [member ground].
@export_file_path("*.toml", "*.tmx", "*.tmj", "*.ldtk", "*.map", "*.pack") var town_file: String = "":
	set(value):
		town_file = value
		update_configuration_warnings()
## Town files that change it, in order.
@export_file_path("*.toml") var mods: PackedStringArray = PackedStringArray():
	set(value):
		mods = value
		update_configuration_warnings()
## The navigation regions and links at or under this node are the ground.
@export var ground: Node:
	set(value):
		ground = value
		update_configuration_warnings()
## People use the regions and links that are on any of these layers. With none, they use the first
## layer that a region is on.
@export_flags_3d_navigation var navigation_layers: int = 0:
	set(value):
		navigation_layers = value
		update_configuration_warnings()
## How many people to generate; or -1 for as many as the files say, or as suit the ground.
@export_range(-1, 4194304) var people: int = -1
## The same seed and the same commands give the same town and the same history.
@export var world_seed: int = 0
## Whether it starts when its scene is ready. Otherwise call [method start], or use a [ThorpSession].
@export var starts_by_itself: bool = true
## Emit [signal ThorpWorld.doing_changed] whenever what someone is doing changes.
@export var keeps_diary: bool = false

@export_group("Space")
## Positions are then [Vector2], and not [Vector3].
@export var is_2d: bool = false:
	set(value):
		is_2d = value
		if is_inside_tree():
			get_tree().call_group(PARTS, &"update_configuration_warnings")
		update_configuration_warnings()
## In 2D, the pixels to a metre.
@export_range(0.001, 1000, 0.001, "or_greater") var units_per_metre: float = 1.0
## In 2D, a town file's y runs up the screen. Otherwise it runs down, as a tile map's rows do.
@export var y_is_up: bool = false

@export_group("Pace")
## Whether it runs on threads of its own. Otherwise it is stepped inside this node's frame.
@export var threaded: bool = true
## More threads for a tick. They change its speed, and never its results.
@export_range(0, 256) var workers: int = 0
## The longest that a question waits for a tick to end.
@export_range(0, 10, 0.001, "suffix:s") var question_wait: float = 0.05
## The most activities, remarks and other background events to take in a frame.
@export_range(0, 10000) var background_events: int = 32

@export_group("Recording")
## Record from each start or load, for [method ThorpWorld.take_recording].
@export var records: bool = false
## If this is set, such as to "user://last.replay", the town records itself into that file. Each start
## or load begins the file anew. A co-op guest does not record.
@export var recording_file: String = ""

## How it was last started. Read it, and do not set it.
var role: Role = Role.ALONE

var _is_joining: bool = false
var _saver: ThorpSaver = ThorpSaver.new(self)
var _recorder: ThorpRecorder = ThorpRecorder.new()
var _planners: Dictionary[String, Callable] = {}
var _has_replay_ended: bool = false
var _speed: float = 1.0
var _last_failure: String = ""
## Counts starts and stops, so that one made by a signal's handler is noticed.
var _runs: int = 0
## Counts the worlds and joins that were made or closed, for a session to tell its own.
var _mailboxes: int = 0


# This is called even if a game's script extends this one, and has its own _ready or _process.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			_apply_speed(can_process())
		NOTIFICATION_READY when not Engine.is_editor_hint():
			process_priority = -1  # Before whatever draws its bodies.
			set_process_internal(true)
			if starts_by_itself:
				_start_unless_begun.call_deferred()  # Once the rest of the scene is ready.
		NOTIFICATION_INTERNAL_PROCESS:
			_run_frame(get_process_delta_time())
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:
			_apply_speed(can_process())
		NOTIFICATION_EXIT_TREE:
			_saver.finish()
			_apply_speed(false)
		NOTIFICATION_PREDELETE:
			_saver.finish()
			_recorder.finish(self)
			_tell_parts(&"_on_town_stopped")


## Starts the town afresh, or from a [param save]. It bakes the ground, so call it while loading. If
## it fails, it shows why, and whatever was running goes on.
func start(save: PackedByteArray = PackedByteArray()) -> bool:
	return _start_as(Role.ALONE, save, 0)


## Plays a recording back, in the town that it was made in. A replay takes no commands, so observers,
## avatars, places and doors do nothing meanwhile. It ends with [signal replay_ended].
func start_replay(recording: PackedByteArray) -> bool:
	if not _may_start():
		return false
	_saver.finish()
	_recorder.mark(self)
	if not _open_replay(_basic_settings(), recording):
		return false
	_has_replay_ended = false
	_begin_run(Role.REPLAY)
	return true


## Finishes any saves and the recording, and ends the town.
func stop() -> void:
	if _is_refused_in_planner():
		return
	_saver.finish()
	_recorder.finish(self)
	_is_joining = false
	_runs += 1
	_mailboxes += 1
	if _close():
		_tell_parts(&"_on_town_stopped")
		stopped.emit()


## [code]await[/code] it for the save's bytes, which are empty if it fails.
func make_save() -> Signal:
	return _saver.ask("", false)


## [code]await[/code] it for an [enum Error]. The old file is replaced only by a whole new one. If the
## town stops or goes meanwhile, it first waits for this.
func save_to(path: String) -> Signal:
	return _saver.ask(path, true)


## Starts the town from a file of [method save_to].
func load_from(path: String) -> bool:
	var save: PackedByteArray = FileAccess.get_file_as_bytes(path)
	if save.is_empty():
		push_error("thorp: %s is missing or empty" % path)
		return false
	return start(save)


## Goes on with the same people, in the files and the scene as they are now. It gives a ticket.
func reload_files() -> int:
	return _reload(_settings()) if _may_start() and _reports_no_mistake() else 0


## Makes [param plan] the town's [code][[planner]][/code] with this key, from the next start or load on.
## An empty Callable removes it. It is called on the main thread with the ledger, as a Dictionary. The
## commands that it sends to the town are its answer, and count only if it returns true. It may call
## nothing else of the town's, and must not await.
func set_planner(key: String, plan: Callable) -> void:
	if plan.is_null():
		_planners.erase(key)
	else:
		_planners[key] = plan


## How many times faster than the clock the town runs. It also stands still while this node is paused.
func set_speed(speed: float) -> void:
	if _is_refused_in_planner():
		return
	if speed >= 0 and speed <= 10000:
		_speed = speed
		_apply_speed(is_inside_tree() and can_process())
	else:
		push_error("thorp: the speed must be from 0 to 10000")


## Emits the signals for all events so far. Each frame does this. After [method ThorpWorld.step], call it to hear what happened at once.
func emit_events() -> void:
	var run: int = _runs
	for event: Dictionary in _take_events(background_events):
		var kind: String = event.kind
		happened.emit(event)
		if not is_instance_valid(self) or run != _runs:
			return
		if kind == "command_failed" and not command_failed.has_connections():
			if event.text != _last_failure:
				push_error("thorp: a command failed: %s" % event.text)
			_last_failure = event.text
		emit_signal(kind, event)
		if not is_instance_valid(self) or run != _runs:
			return


## A point of the scene as a town file writes it.
func to_file_point(point: Variant) -> Array[float]:
	if point is Vector2:
		var flat: Vector2 = point / units_per_metre
		return [flat.x, -flat.y if y_is_up else flat.y]
	var solid: Vector3 = point / units_per_metre
	return [solid.x, -solid.z, solid.y]


func _run_frame(delta: float) -> void:
	if _is_joining:
		_go_on_joining()
	elif is_running():
		var has_advanced: bool = _advance(delta)
		if not is_instance_valid(self):  # A planner has run.
			return
		if has_advanced:
			_tell_of_frame()
		else:
			stop()  # It has failed, and has said why.


func _tell_of_frame() -> void:
	var run: int = _runs
	_recorder.append(self)
	emit_events()
	if is_instance_valid(self) and run == _runs and role == Role.REPLAY and not _has_replay_ended:
		var fault: Variant = _get_replay_end()
		_has_replay_ended = fault != null
		if _has_replay_ended:
			if fault != "" and not replay_ended.has_connections():
				push_error("thorp: the replay failed: %s" % fault)
			replay_ended.emit(fault)


## Asks a question whose answer a part cannot do without, however busy the town is.
func _ask_patiently(question: Callable) -> Variant:
	_set_question_wait(PATIENT_WAIT_SECONDS)
	var answer: Variant = question.call()
	_set_question_wait(question_wait)
	return answer


## A part's signal may lead to anything, so nothing is taken to have outlasted one.
func _tell_parts(method: StringName) -> void:
	var run: int = _runs
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	for part: Variant in tree.get_nodes_in_group(PARTS) if tree != null else []:
		if is_instance_valid(self) and run == _runs and is_instance_valid(part):
			(part as Node).call(method, self)


func _start_unless_begun() -> void:
	if _runs == 0 and is_inside_tree():
		start()


func _start_as(new_role: Role, save: PackedByteArray, guest_rights: int) -> bool:
	if not _may_start() or not _reports_no_mistake():
		return false
	_saver.finish()
	_recorder.mark(self)
	var settings: Dictionary = _settings().merged({
		save = save,
		hosts = new_role == Role.HOST,
		guest_rights = guest_rights,
		records = records or recording_file != "",
		planners = _planners,
	})
	if not _open(settings):
		return false
	_begin_run(new_role)
	return true


func _begin_run(new_role: Role) -> void:
	role = new_role
	_mailboxes += 1
	_is_joining = false
	_recorder.begin("" if role == Role.REPLAY else recording_file)
	_announce_start()


func _join_as(guest_name: String, secret: String) -> bool:
	if _is_refused_in_planner():
		return false
	stop()
	role = Role.GUEST
	_is_joining = _begin_join(_basic_settings().merged({name = guest_name, secret = secret}))
	return _is_joining


func _go_on_joining() -> void:
	var share: Variant = _update_join()
	if share == null:
		var cause: String = get_last_error()
		stop()
		if not join_failed.has_connections():
			push_error("thorp: could not join: %s" % cause)
		join_failed.emit(cause)
	elif is_running():
		_is_joining = false
		_announce_start()
	else:
		join_progressed.emit(share)


func _announce_start() -> void:
	_runs += 1
	var run: int = _runs
	_tell_parts(&"_on_town_stopped")
	_apply_speed(can_process())
	started.emit()
	if is_instance_valid(self) and run == _runs:
		_tell_parts(&"_on_town_started")


func _apply_speed(is_active: bool) -> void:
	if is_running() and role != Role.GUEST:
		_set_speed(_speed if is_active else 0.0)


func _basic_settings() -> Dictionary:
	return {
		is_2d = is_2d,
		y_is_up = y_is_up,
		units_per_metre = units_per_metre,
		threaded = threaded,
		workers = workers,
		keeps_diary = keeps_diary,
		question_wait = question_wait,
	}


func _settings() -> Dictionary:
	var scene: Array[Dictionary] = []
	for part: Node in get_tree().get_nodes_in_group(PARTS):
		var text: String = part.call(&"_describe_for", self)
		if text != "":
			scene.append({node = str(part.get_path()), text = text})
	var navigation: ThorpGround = ThorpGround.new(ground, units_per_metre, navigation_layers)
	scene.append_array(navigation.areas)
	return _basic_settings().merged({
		node = str(get_path()),
		shows_problems = OS.is_debug_build(),  # Looking takes time, and a player can mend none.
		read_file = _read_file,
		town = town_file,
		mods = mods,
		scene = scene,
		polygons = navigation.polygons,
		links = navigation.links,
		people = people,
		seed = world_seed,
	})


## A pack's loader threads call this too.
static func _read_file(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	return FileAccess.get_file_as_bytes(path)


static func _is_pack(path: String) -> bool:
	if path.ends_with(".pack"):
		return true
	var file: FileAccess = FileAccess.open(path, FileAccess.READ) if FileAccess.file_exists(path) else null
	return file != null and file.get_buffer(PACK_MAGIC.length()) == PACK_MAGIC.to_ascii_buffer()


func _is_refused_in_planner() -> bool:
	if _is_planning():
		push_error("thorp: a planner may only send commands")
	return _is_planning()


func _may_start() -> bool:
	if not is_inside_tree():
		push_error("thorp: the town must be in the scene tree before it starts")
		return false
	return not _is_refused_in_planner()


func _reports_no_mistake() -> bool:
	var mistakes: PackedStringArray = _get_configuration_warnings()
	for mistake: String in mistakes:
		push_error("thorp: %s: %s" % [get_path(), mistake])
	return mistakes.is_empty()


func _get_configuration_warnings() -> PackedStringArray:
	var mistakes: PackedStringArray = []
	if town_file.is_empty() and not is_instance_valid(ground):
		mistakes.append("It needs a town file, or `ground` to walk on, for a load as for a start.")
	for path: String in PackedStringArray([town_file]) + mods:
		if path != "" and path not in BUILT_IN_TOWNS and not FileAccess.file_exists(path):
			var hint: String = " To be exported, it must be named in a scene or in the include filter."
			mistakes.append("There is no file %s.%s" % [path, "" if OS.has_feature("editor") else hint])
	if _is_pack(town_file) and (is_instance_valid(ground) or not mods.is_empty()):
		mistakes.append("A pack takes no ground and no mods.")
	if is_instance_valid(ground):
		mistakes.append_array(ThorpGround.find_mistakes(ground, is_2d, navigation_layers))
	return mistakes
