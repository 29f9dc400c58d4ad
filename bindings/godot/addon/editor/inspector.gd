@tool
extends EditorInspectorPlugin
## In the inspector, a condition gets buttons, and a schedule leads to the dock.

signal schedule_wanted

const ConditionEditor := preload("condition_editor.gd")
const Workshop := preload("workshop.gd")

var _workshop: Workshop


class ConditionProperty:
	extends EditorProperty

	var _editor: ConditionEditor = ConditionEditor.new()
	var _facts: Dictionary

	func _init(facts: Dictionary) -> void:
		_facts = facts
		add_child(_editor)
		set_bottom_editor(_editor)
		_editor.edited.connect(func(condition: Dictionary) -> void: emit_changed(get_edited_property(), condition))

	func _update_property() -> void:
		_editor.show_condition(get_edited_object().get(get_edited_property()), _facts)


func _init(workshop: Workshop) -> void:
	_workshop = workshop


func _can_handle(object: Object) -> bool:
	return object is ThorpFixture


func _parse_property(
	_object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _hint_text: String, _usage: int, _wide: bool
) -> bool:
	if name == "schedule":
		var button: Button = Button.new()
		button.text = "Edit on the timeline"
		button.pressed.connect(schedule_wanted.emit)
		add_custom_control(button)
	if name.ends_with("_when"):
		add_property_editor(name, ConditionProperty.new(_workshop.trial.facts if _workshop.trial != null else {}))
	return name.ends_with("_when")
