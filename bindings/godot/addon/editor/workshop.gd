@tool
extends Node
## The town that is being edited: its scenes and files as one list of entries, with what is wrong with
## it. The docks and the gizmos are views of this.

## Its entries, or the selection, have changed.
signal changed
## A check of the whole town has ended, or the week has been lived.
signal checked
## The town is sound, and differs from when this last came.
signal amended
signal preview_changed
signal line_wanted(file: ThorpFile, line: int)

const Entry := preload("entry.gd")
const Trial := preload("trial.gd")
const Shelf := preload("shelf.gd")
const QUIET_SECONDS: float = 0.4
const TABLES: PackedStringArray = ["person", "place", "thing", "gathering", "spot", "portal"]

var space: ThorpSpace = ThorpSpace.new()
var rules: ThorpRules = ThorpRules.new([], ThorpTown._read_file)
var shelf: Shelf = Shelf.new()
var entries: Array[Entry] = []
## Each is "node: cause" or "file:line: cause".
var problems: PackedStringArray = []
## The latest that was sound, so that a mistake does not empty the schedule editor; or null.
var trial: Trial
## While a click in the viewport is awaited: what is to be given it, and a [code]hint[/code].
var picking: Dictionary = {}
## Hours from the week's first midnight at which to show everyone; or NAN.
var preview_hours: float = NAN
var preview_season: String = ""
var preview_variables: Dictionary[String, float] = {}
var shows_floor: bool = false

var _selected: Array = []
var _surveyed: Array[Dictionary] = []
var _trials: Array[Trial] = []
var _quiet: Timer = Timer.new()
var _root_id: int = 0
var _town_hash: int = 0
var _trial_hash: int = 0
var _wants_week: bool = false


func _enter_tree() -> void:
	_quiet.one_shot = true
	_quiet.timeout.connect(check_now)
	add_child(_quiet)
	shelf.changed.connect(touch)
	EditorInterface.get_editor_undo_redo().history_changed.connect(touch)
	EditorInterface.get_editor_undo_redo().version_changed.connect(touch)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(touch)
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)


## Godot tells of no change of scene when the first one takes the place of an empty tab.
func _process(_delta: float) -> void:
	var root: Node = EditorInterface.get_edited_scene_root()
	var root_id: int = root.get_instance_id() if root != null else 0
	if root_id != _root_id:
		_root_id = root_id
		touch()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		touch()
	elif what == NOTIFICATION_EXIT_TREE:
		for each: Trial in _trials:
			each.cancel()
			each.finish()


## Something may have changed. The check waits until the edits pause.
func touch() -> void:
	if _quiet.is_inside_tree():
		_quiet.start(QUIET_SECONDS)
		_list_entries.call_deferred()


func is_busy() -> bool:
	return not _quiet.is_stopped() or _trials.any(func(each: Trial) -> bool: return each.is_busy())


func check_now() -> void:
	_quiet.stop()
	var copy: Node = shelf.copy_town_scene()
	if copy == null:
		_surveyed = []
		problems = []
		trial = null
		_list_entries()
		checked.emit()
		return
	var stage: Node = ThorpSurvey.stage(copy, self)
	var town: ThorpTown = ThorpSurvey.town_in(copy)
	shelf.take_files(town._files())
	town._drafts = shelf.write_drafts()
	var survey: ThorpSurvey = ThorpSurvey.of_copy(town, false)
	space = town._space()
	rules = ThorpRules.new(town._files(), town._file_reader())
	_surveyed = survey.entries
	shelf.room_paths = survey.scene_paths.values()
	var settings: Dictionary = town._settings_to_try(survey) if survey.is_whole else {}
	stage.free()
	_list_entries()
	_try(settings, survey.mistakes)


## The week is lived only once something wants to show it.
func want_week() -> void:
	if not _wants_week:
		_wants_week = true
		touch()


func find(table: String, key: String) -> Entry:
	var index: int = entries.find_custom(func(entry: Entry) -> bool: return entry.table == table and entry.key == key)
	return entries[index] if index >= 0 else null


func keys_of(table: String) -> Array:
	var keys: Array = rules.keys_of(table)
	for entry: Entry in entries:
		if entry.table == table and entry.key not in keys:
			keys.append(entry.key)
	return keys


func selected() -> Entry:
	for entry: Entry in entries if not _selected.is_empty() else []:
		if entry.table == _selected[0] and entry.key == _selected[1] and (entry.has_part() or entry.table != "portal"):
			return entry
	return null


## Its node is selected too, in whatever scene.
func select(entry: Entry) -> void:
	if entry.label != "":
		show_source(entry.label)
	else:
		EditorInterface.get_selection().clear()
	_selected = [entry.table, entry.key]
	changed.emit()


## Goes to the node or the line that a message begins with.
func show_source(message: String) -> void:
	var found: RegExMatch = RegEx.create_from_string(r"^(res://.+?\.\w+):(?:(\d+)(?::|$)|([^:]+?)(?:, entry \d+ of its schedule|, polygon \d+)?(?::|$))").search(message)
	if found == null:
		return
	if found.get_string(2) != "":
		if shelf.file_at(found.get_string(1)) != null:
			line_wanted.emit(shelf.file_at(found.get_string(1)), found.get_string(2).to_int())
		return
	EditorInterface.open_scene_from_path(found.get_string(1))
	var root: Node = EditorInterface.get_edited_scene_root()
	if root != null and root.has_node(found.get_string(3)):
		show_node(root.get_node(found.get_string(3)))


func show_node(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)


## For undo and redo. What has been typed in the file since is not thrown away.
func change_text(file: ThorpFile, from: String, to: String) -> void:
	if file.text == from:
		file.text = to
	else:
		EditorInterface.get_editor_toaster().push_toast(
			"%s has been edited since, and is left as it is." % file.resource_path.get_file(), EditorToaster.SEVERITY_WARNING
		)


## The key of the edited scene's zone. It is empty for the town's first.
func shown_zone() -> String:
	var root: Node = EditorInterface.get_edited_scene_root()
	var room: ThorpRoom = ThorpRoom.rooted_at(root) if root != null else null
	return room.get_key() if room != null else ""


## Whether something with these fields lies in the edited scene.
func is_shown(fields: Dictionary) -> bool:
	var first: String = trial.facts.zones[0] if trial != null else ""
	var zones: Array = [fields.get("zone", ""), shown_zone()].map(func(zone: Variant) -> String: return first if str(zone) == "" else str(zone))
	return zones[0] == zones[1] and ("at" in fields or "span" in fields) and holder() != null


## Where new nodes go in the edited scene; or null if that is neither the town nor a room.
func holder() -> Node:
	var root: Node = EditorInterface.get_edited_scene_root()
	if root == null or ThorpRoom.rooted_at(root) != null:
		return root
	var town: ThorpTown = shelf.edited_town()
	if town == null:
		return null
	return town.ground if is_instance_valid(town.ground) and (town.ground == root or town.ground.owner == root) else root


func main_file() -> ThorpFile:
	return shelf.files[0] if not shelf.files.is_empty() else null


func spots() -> Dictionary[String, Dictionary]:
	var listed: Array[Dictionary] = []
	for entry: Entry in entries:
		if entry.table == "spot":
			listed.append({table = "spot", fields = entry.fields()})
	return ThorpSceneText.spots_among(listed)


## A town file knows no spots, and has their positions instead.
func without_spots(fields: Dictionary) -> Dictionary:
	if fields.get("schedule") is not Array:
		return fields
	return fields.merged({schedule = (fields.schedule as Array).map(ThorpSceneText.without_spot.bind(spots()))}, true)


## [param take] is given the [code]at[/code] and [code]zone[/code] of the next click, and the [code]entry[/code] there if there is one.
func pick(hint: String, take: Callable) -> void:
	picking = {hint = hint, take = take} if take.is_valid() else {}
	preview_changed.emit()


func _follow_selection() -> void:
	var nodes: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	if nodes.size() != 1 or not picking.is_empty():
		return
	_selected = []
	for node: Node in nodes + (nodes[0].get_children() if nodes[0] != holder() else []):
		var fixture: ThorpFixture = node as ThorpFixture
		if fixture != null and _selected.is_empty():
			_selected = [fixture._table(), fixture.get_key()]
	changed.emit()


func _list_entries() -> void:
	var by_name: Dictionary[Array, Entry] = {}
	var entry_for: Callable = func(table: String, key: String, label: String) -> Entry:
		return by_name.get_or_add([table, key, label if table == "portal" else ""], Entry.new(self, table, key))
	for file: ThorpFile in shelf.files:
		var tables: Dictionary = shelf.tables_in(file)
		for table: String in Array(TABLES) + ["thing_kind"]:
			for fields: Dictionary in tables[table] if ThorpToml.is_list_of_tables(tables.get(table)) else []:
				var entry: Entry = entry_for.call(table, str(fields.get("key")), "")
				entry.file = file
				entry.file_fields = entry.file_fields.merged(fields, true)
	var root: Node = EditorInterface.get_edited_scene_root()
	var prefix: String = root.scene_file_path + ":" if root != null else ":"
	for surveyed: Dictionary in _surveyed:
		if not str(surveyed.label).begins_with(prefix):
			var entry: Entry = entry_for.call(surveyed.table, surveyed.fields.key, surveyed.label)
			entry.label = surveyed.label
			entry.node_fields = surveyed.fields
	for part: ThorpFixture in root.find_children("*", "ThorpFixture", true, false) if root != null else []:
		if part.get_parent() is Node2D if space.is_2d else part.get_parent() is Node3D:
			var label: String = prefix + str(root.get_path_to(part))
			var entry: Entry = entry_for.call(part._table(), part.get_key(), label)
			entry.part = part
			entry.label = label
	entries = by_name.values()
	for table: String in ThorpFixture.KEY_TABLES.values():
		ThorpFixture._known_keys[table] = keys_of(table)
	_follow_selection()
	changed.emit()


func _try(settings: Dictionary, mistakes: PackedStringArray) -> void:
	var plain: Dictionary = settings.merged({read_file = null}, true)
	var town_hash: int = hash([plain, mistakes, shelf.stamp()])
	var trial_hash: int = hash([town_hash, preview_season, preview_variables, _wants_week])
	if trial_hash == _trial_hash:
		return
	_trial_hash = trial_hash
	for earlier: Trial in _trials.duplicate():
		earlier.cancel()
		if not earlier.is_busy():
			earlier.finish()
			_trials.erase(earlier)
	if settings.is_empty():
		problems = mistakes
		checked.emit()
		return
	if preview_season != "":
		settings.mods = settings.mods + PackedStringArray([shelf.write_mod({calendar = {first_date = preview_season + " 1"}})])
	var next: Trial = Trial.new()
	next.checked.connect(_on_checked.bind(mistakes, town_hash))
	next.lived.connect(checked.emit)
	_trials.append(next)
	next.begin(settings, keys_of("person"), preview_variables.duplicate() as Variant if _wants_week else null)


func _on_checked(mistakes: PackedStringArray, town_hash: int) -> void:
	problems = mistakes + _trials[-1].problems
	trial = _trials[-1] if _trials[-1].is_sound else trial
	checked.emit()
	if _trials[-1].is_sound and town_hash != _town_hash:
		_town_hash = town_hash
		amended.emit()
