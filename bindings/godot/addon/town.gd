@tool
@icon("icons/town.svg")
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
## The calendar has passed a midnight. It comes for each, in a skip too. [param day] counts them from the town's start.
signal day_began(day: int)
## A [method ThorpWorld.skip] has run to its end, or has been stopped.
signal skip_ended
## The player is now in another zone. [param room] is its scene, or null if it has none.
signal room_shown(zone: String, room: Node)
## A replay has ended, and the town stands still. [param fault] is empty, unless the recording is
## damaged or the town has come out differently.
signal replay_ended(fault: String)

## How the town was started: by [method start], by a [ThorpSession], or by [method start_replay].
enum Role { ALONE, HOST, GUEST, REPLAY }

const GROUP: StringName = &"thorp_towns"
const PARTS: StringName = &"thorp_parts"
const AVATARS: StringName = &"thorp_avatars"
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
## The navigation regions and links at or under this node are the ground. If there is no region, the
## [TileMapLayer]s or [GridMap]s are, less their collision shapes and the static bodies among them.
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
## Tiles, grid cells and static bodies block if they are on any of these physics layers.
@export_flags_3d_physics var collision_mask: int = 0xFFFFFFFF
## How many people to generate; or -1 for as many as the files say, or as suit the ground.
@export_range(-1, 4194304) var people: int = -1
## The same seed and the same commands give the same town and the same history.
@export var world_seed: int = 0
## Whether it starts when its scene is ready. Otherwise call [method start], or use a [ThorpSession].
@export var starts_by_itself: bool = true
## Emit [signal ThorpWorld.doing_changed] whenever what someone is doing changes.
@export var keeps_diary: bool = false
## Whether people speak the language of [method TranslationServer.get_locale], where the project's translations have their lines.
@export var follows_locale: bool = true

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
## The zone that the player is in, as [method show_room] last set it; empty at first. Read it, and do not set it.
var shown_zone: String = ""

## What its scenes held when it was last started or reloaded.
var _survey: ThorpSurvey = ThorpSurvey.new()
var _rooms: ThorpRooms = ThorpRooms.new(self)
var _language: ThorpLanguage = ThorpLanguage.new(self)
var _facts: Dictionary = {}
## The clock as of the last signals.
var _told_clock: Dictionary = {}
## While its parts are told of a load.
var _is_resuming: bool = false
## By path, what to read in place of the file: the editor's unsaved changes.
var _drafts: Dictionary[String, String] = {}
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
			if EngineDebugger.is_active():
				add_child(ThorpProbe.new(), false, INTERNAL_MODE_BACK)
			if starts_by_itself:
				_start_unless_begun.call_deferred()  # Once the rest of the scene is ready.
		NOTIFICATION_INTERNAL_PROCESS:
			_run_frame(get_process_delta_time())
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:
			_apply_speed(can_process())
		NOTIFICATION_TRANSLATION_CHANGED when is_running():
			_language.follow_locale()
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
	var survey: ThorpSurvey = _take_survey() if _may_start() and _reports_no_mistake() else null
	var ticket: int = _reload(_settings(survey)) if survey != null else 0
	if ticket != 0:
		_survey = survey
	return ticket


## Shows the scene of a zone, and puts the others away, as a [ThorpPortal] does. If [param at] is
## given, the player goes there. It is false if the room's scene cannot be loaded.
func show_room(zone: String, at: Variant = null) -> bool:
	if not is_running() or zone != "" and zone not in _facts.zones:
		push_error("thorp: show_room: the town is not running, or has no zone '%s'" % zone)
		return false
	var key: String = zone if zone != "" else _facts.zones[0]
	if not _rooms.show(key):
		return false
	var has_changed: bool = not _is_same_zone(key, shown_zone)
	shown_zone = key
	for avatar: ThorpAvatar in _own_avatars() if at != null else []:
		avatar._jump_to(at)
	if has_changed:
		room_shown.emit(key, _rooms.root_of(key))
	return true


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
		if kind == "reloaded":
			_learn_facts()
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
	if is_running():
		_emit_times()


## A point of the scene as a town file writes it.
func to_file_point(point: Variant) -> Array[float]:
	return _space().to_file(point)


func _space() -> ThorpSpace:
	return ThorpSpace.new(is_2d, units_per_metre, y_is_up)


func _emit_times() -> void:
	var run: int = _runs
	var before: Dictionary = _told_clock
	var clock: Dictionary = get_clock()
	_told_clock = clock
	for day: int in range(before.day + 1, clock.day + 1):
		day_began.emit(day)
		if not is_instance_valid(self) or run != _runs:
			return
	# A short skip begins and ends between two frames.
	if not clock.skipping and (before.skipping or clock.skip_end != before.skip_end):
		skip_ended.emit()


func _learn_facts() -> void:
	_facts = get_facts()
	_language.forget()
	_language.follow_locale()


## An empty key is the first zone's.
func _is_same_zone(one: String, other: String) -> bool:
	return one == other or "" in [one, other] and one + other == _facts.zones[0]


## Those of this game, which may be only some of a session's.
func _own_avatars() -> Array:
	return get_tree().get_nodes_in_group(AVATARS).filter(func(avatar: ThorpAvatar) -> bool: return avatar.find_town() == self)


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
	return _ask_within(PATIENT_WAIT_SECONDS, question)


func _ask_within(seconds: float, question: Callable) -> Variant:
	_set_question_wait(seconds)
	var answer: Variant = question.call()
	_set_question_wait(question_wait)
	return answer


## A part's signal may lead to anything, so nothing is taken to have outlasted one.
func _tell_parts(method: StringName) -> void:
	var run: int = _runs
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	for part: Variant in ThorpPart._all_in(tree) if tree != null else []:
		if is_instance_valid(self) and run == _runs and is_instance_valid(part):
			(part as Node).call(method, self)


func _start_unless_begun() -> void:
	if _runs == 0 and is_inside_tree():
		start()


func _start_as(new_role: Role, save: PackedByteArray, guest_rights: int) -> bool:
	if not _may_start() or not _reports_no_mistake():
		return false
	var survey: ThorpSurvey = _take_survey()
	if survey == null:
		return false
	_saver.finish()
	_recorder.mark(self)
	var settings: Dictionary = _settings(survey).merged({
		save = save,
		hosts = new_role == Role.HOST,
		guest_rights = guest_rights,
		records = records or recording_file != "",
		planners = _planners,
	})
	if not _open(settings):
		return false
	_survey = survey
	_is_resuming = not save.is_empty()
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
	_survey = ThorpSurvey.new()
	_survey.take_parts_of(self)  # For its portals and its people's scenes. The host sends the rest.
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
	_told_clock = get_clock()
	_learn_facts()
	if not _survey.portals.is_empty():
		show_room(shown_zone if shown_zone in _facts.zones else "")
	started.emit()
	if is_instance_valid(self) and run == _runs:
		_tell_parts(&"_on_town_started")
	if is_instance_valid(self):
		_is_resuming = false


func _apply_speed(is_active: bool) -> void:
	if is_running() and role != Role.GUEST:
		_set_speed(_speed if is_active else 0.0)


func _basic_settings() -> Dictionary:
	return {
		is_2d = is_2d,
		y_is_up = y_is_up,
		units_per_metre = units_per_metre,
		threaded = threaded and not OS.has_feature("web"),
		workers = 0 if OS.has_feature("web") else workers,
		keeps_diary = keeps_diary,
		question_wait = question_wait,
	}


## Null if a room is so wrong that the town cannot be made.
func _take_survey() -> ThorpSurvey:
	var survey: ThorpSurvey = ThorpSurvey.new()
	_rooms.with_all_awake(survey.take.bind(self, true))
	for mistake: String in survey.mistakes:
		push_error("thorp: " + mistake)
	return survey if survey.is_whole else null


func _settings(survey: ThorpSurvey) -> Dictionary:
	return _basic_settings().merged(survey.settings).merged({
		node = survey.town_label,
		is_quiet = false,
		shows_problems = OS.is_debug_build(),  # Looking takes time, and a player can mend none.
		read_file = _file_reader(),
		town = town_file,
		mods = mods,
		people = people,
		seed = world_seed,
	})


## For a bare [ThorpWorld] that only looks at the town.
func _settings_to_try(survey: ThorpSurvey) -> Dictionary:
	return _settings(survey).merged({
		is_quiet = true, threaded = false, workers = 0, keeps_diary = false, records = false, hosts = false,
		save = PackedByteArray(), planners = {},
	}, true)


func _files() -> PackedStringArray:
	return PackedStringArray([] if town_file == "" else [town_file]) + mods


## It may be called on any thread, and after this node has gone.
func _file_reader() -> Callable:
	return ThorpTown._read_draft.bind(_drafts.duplicate())


static func _read_draft(path: String, drafts: Dictionary) -> Variant:
	return _read_file(drafts.get(path, path))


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
	var mistakes: Array[String] = []
	_rooms.with_all_awake(func() -> void: mistakes.assign(_get_configuration_warnings()))
	for mistake: String in mistakes:
		push_error("thorp: %s: %s" % [get_path(), mistake])
	return mistakes.is_empty()


func _get_configuration_warnings() -> PackedStringArray:
	var mistakes: PackedStringArray = []
	if town_file.is_empty() and not is_instance_valid(ground):
		mistakes.append("It needs a town file, or `ground` to walk on, for a load as for a start.")
	for path: String in _files():
		if path != "" and path not in BUILT_IN_TOWNS and not FileAccess.file_exists(path):
			var hint: String = " To be exported, it must be named in a scene or in the include filter."
			mistakes.append("There is no file %s.%s" % [path, "" if OS.has_feature("editor") else hint])
	if _is_pack(town_file) and (is_instance_valid(ground) or not mods.is_empty()):
		mistakes.append("A pack takes no ground and no mods.")
	if is_instance_valid(ground):
		mistakes.append_array(ThorpGround.find_mistakes(ground, self))
	return mistakes
