@tool
extends EditorDebuggerPlugin
## Gives each run of the game a tab in the debugger, and sends it the edits that are made meanwhile.

const DebuggerTab := preload("debugger_tab.gd")
const Workshop := preload("workshop.gd")

## By session.
var tabs: Dictionary[int, DebuggerTab] = {}

var _workshop: Workshop


func _init(workshop: Workshop) -> void:
	_workshop = workshop
	workshop.amended.connect(func() -> void:
		for tab: DebuggerTab in tabs.values():
			tab.on_edited()
	)


func _setup_session(session_id: int) -> void:
	tabs[session_id] = DebuggerTab.new(get_session(session_id), _workshop.shelf.write_drafts)
	get_session(session_id).add_session_tab(tabs[session_id])


func _has_capture(capture: String) -> bool:
	return capture == ThorpProbe.CAPTURE


func _capture(message: String, values: Array, session_id: int) -> bool:
	tabs[session_id].hear(message.get_slice(":", 1), values[0])
	return true
