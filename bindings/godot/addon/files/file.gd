@tool
@icon("../icons/file.svg")
class_name ThorpFile
extends Resource
## A town file. Double-click one to edit it in the thorp dock.

## Its lines end in "\n", however they do on the disk.
@export_storage var text: String = "":
	set(value):
		if text != value:
			text = value
			emit_changed()

## What the disk held when it was last read or written.
var _stored: PackedByteArray = []


## Whether [member text] differs from what was last read or written.
func is_unsaved() -> bool:
	return text != _text_in(_stored)


## As it would be written: with the line endings and the byte-order mark that it came with.
func get_bytes() -> PackedByteArray:
	var mark: PackedByteArray = String.chr(0xFEFF).to_utf8_buffer()
	var ending: String = "\r\n" if "\r\n" in _stored.get_string_from_utf8() else "\n"
	return (mark if _stored.slice(0, mark.size()) == mark else PackedByteArray()) + text.replace("\n", ending).to_utf8_buffer()


func _take(bytes: PackedByteArray) -> void:
	_stored = bytes
	text = _text_in(bytes)


static func _text_in(bytes: PackedByteArray) -> String:
	return bytes.get_string_from_utf8().replace("\r\n", "\n")


## Other bytes would be lost on the way through a String.
static func _is_utf8(bytes: PackedByteArray) -> bool:
	var again: PackedByteArray = bytes.get_string_from_utf8().to_utf8_buffer()
	return bytes == again or bytes == String.chr(0xFEFF).to_utf8_buffer() + again
