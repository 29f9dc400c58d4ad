@tool
extends RefCounted
## A person, a place or a thing, whether a node writes it, or a town file, or both. It is read and
## changed in a town file's terms, and each change goes to where that field is written.

const Workshop := preload("workshop.gd")
const NODE_SCRIPTS: Dictionary[String, String] = {
	"person": "../person.gd", "place": "../place.gd", "thing": "../thing.gd", "door": "../door.gd",
	"spot": "../spot.gd", "portal": "../portal.gd",
}

var table: String
var key: String
## Its node, if that is in the scene that is being edited.
var part: ThorpFixture
## Of its node in any scene, as "scene:path"; or empty.
var label: String = ""
var node_fields: Dictionary = {}
## The last file that has it.
var file: ThorpFile
var file_fields: Dictionary = {}
## What a drag would change, if it ended now.
var pending: Dictionary = {}

var _workshop: Workshop


func _init(workshop: Workshop, its_table: String, its_key: String) -> void:
	_workshop = workshop
	table = its_table
	key = its_key


func has_part() -> bool:
	return is_instance_valid(part) and part.is_inside_tree()


func fields() -> Dictionary:
	return file_fields.merged(part._fields(_workshop.space) if has_part() else node_fields, true).merged(pending, true)


## As one step that can be undone. A field that is null is taken away.
func change(action: String, changes: Dictionary) -> void:
	var written: Dictionary = part._fields(_workshop.space) if has_part() else {}
	var for_node: Dictionary = {}
	var for_file: Dictionary = {}
	for field: String in changes:
		var is_the_files: bool = not has_part() or field not in written and field in file_fields
		(for_file if is_the_files else for_node)[field] = changes[field]
	var text: Variant = _text_with(for_file) if not for_file.is_empty() else ""
	if text == null:
		_refuse()
		return
	var undo: EditorUndoRedoManager = _begin(action)
	if not for_file.is_empty():
		_record(undo, file, &"text", text)
	var properties: Dictionary = part._properties_for(for_node, _workshop.space) if has_part() else {}
	for property: String in properties:
		_record(undo, part.get_parent() if property == "at" else part, "global_position" if property == "at" else property, properties[property])
	undo.commit_action()


## Whether [method move_to_scene] can be done: a node must be able to hold all of it.
func can_move_to_scene() -> bool:
	return file != null and label == "" and table in NODE_SCRIPTS and _workshop.holder() != null and (
		_workshop.is_shown(file_fields) or "at" not in file_fields and table == "person"
	)


## Its comments become the node's editor description.
func move_to_scene() -> void:
	var text: Variant = ThorpTomlEdit.without_entry(file.text, table, key)
	if text == null:
		_refuse()
		return
	var own: Dictionary = ThorpToml.fields_in(file.text)[table][ThorpTomlEdit.number_of(ThorpToml.fields_in(file.text), table, key)]
	var marker: Node = new_node(_workshop, "door" if "span" in own else table, key, own)
	marker.get_child(0).editor_description = ThorpTomlEdit.remarks_on(file.text, table, key)
	var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	undo.create_action("Move %s into the scene" % key, UndoRedo.MERGE_DISABLE, _workshop.holder())
	undo.force_fixed_history()
	_record(undo, file, &"text", text)
	record_adding(undo, marker, _workshop.holder())
	undo.commit_action()
	_workshop.show_node(marker.get_child(0))


func can_move_to_file() -> bool:
	var is_plain: bool = has_part() and (part is not ThorpPerson or part.get(&"scene") == null) and "slots" not in fields()
	return is_plain and table in ["person", "place", "thing"] and part.owner == EditorInterface.get_edited_scene_root() and (
		_workshop.main_file() != null and part.get_child_count() == 0
	)


## The node goes, and its parent too if that was only a marker for it.
func move_to_file() -> void:
	var own: Dictionary = _workshop.without_spots(part._fields(_workshop.space))
	var target: ThorpFile = file if file != null else _workshop.main_file()
	var text: Variant = (
		ThorpTomlEdit.with_fields(target.text, table, key, own) if file != null
		else ThorpTomlEdit.with_entry(target.text, table, own, part.editor_description)
	)
	if text == null:
		_refuse()
		return
	var is_marker: bool = (part.get_parent() is Marker2D or part.get_parent() is Marker3D) and part.get_parent().get_child_count() == 1
	var gone: Node = part.get_parent() if is_marker and part.get_parent().owner == part.owner else part
	var undo: EditorUndoRedoManager = _begin("Move %s into the town file" % key)
	_record(undo, target, &"text", text)
	undo.add_do_method(gone.get_parent(), &"remove_child", gone)
	undo.add_undo_method(gone.get_parent(), &"add_child", gone, true)
	undo.add_undo_method(gone.get_parent(), &"move_child", gone, gone.get_index())
	for node: Node in [gone, part]:
		undo.add_undo_property(node, &"owner", part.owner)
	undo.add_undo_reference(gone)
	undo.commit_action()


## A marker with a fixture under it that has these fields. It is in no tree yet.
static func new_node(workshop: Workshop, sort: String, its_key: String, its_fields: Dictionary) -> Node:
	var marker: Node = Marker2D.new() as Node if workshop.space.is_2d else Marker3D.new()
	var fixture: ThorpFixture = (load((Workshop as Script).resource_path.get_base_dir().path_join(NODE_SCRIPTS[sort])) as GDScript).new()
	marker.name = its_key.to_pascal_case()
	fixture.name = "Thorp" + sort.capitalize()
	fixture.key = its_key
	marker.add_child(fixture)
	workshop.holder().add_child(marker, true)
	var given: Dictionary = ({"kind": null} if sort == "place" else {}).merged(its_fields, true)
	fixture.set(&"begins_here", "at" in given)
	given.erase("key")
	given.erase("zone")
	# Its position comes first, since an outline is measured from that.
	for changes: Dictionary in [{at = given.get("at")}, given]:
		var properties: Dictionary = fixture._properties_for(changes, workshop.space)
		for property: String in properties:
			(marker if property == "at" else fixture).set("global_position" if property == "at" else property, properties[property])
	marker.get_parent().remove_child(marker)
	return marker


static func record_adding(undo: EditorUndoRedoManager, node: Node, holder: Node) -> void:
	undo.add_do_method(holder, &"add_child", node, true)
	for each: Node in [node] + node.get_children():
		undo.add_do_property(each, &"owner", EditorInterface.get_edited_scene_root())
	undo.add_do_reference(node)
	undo.add_undo_method(holder, &"remove_child", node)


## A file's changes go in the history of the scene, so that they are undone in their turn.
func _begin(action: String) -> EditorUndoRedoManager:
	var undo: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	undo.create_action(action, UndoRedo.MERGE_DISABLE, EditorInterface.get_edited_scene_root())
	undo.force_fixed_history()
	return undo


func _record(undo: EditorUndoRedoManager, object: Object, property: StringName, value: Variant) -> void:
	if object is ThorpFile:
		undo.add_do_method(_workshop, &"change_text", object, object.get(property), value)
		undo.add_undo_method(_workshop, &"change_text", object, value, object.get(property))
	else:
		undo.add_do_property(object, property, value)
		undo.add_undo_property(object, property, object.get(property))


func _text_with(changes: Dictionary) -> Variant:
	var plain: Dictionary = _workshop.without_spots(changes)
	if file != null:
		return ThorpTomlEdit.with_fields(file.text, table, key, plain)
	file = _workshop.main_file() if label == "" else null
	return ThorpTomlEdit.with_entry(file.text, table, {"key": key}.merged(plain), "") if file != null else null


func _refuse() -> void:
	EditorInterface.get_editor_toaster().push_toast(
		"thorp cannot change '%s' as its town file is now written. Edit it there, under Files." % key, EditorToaster.SEVERITY_WARNING
	)
