@tool
class_name ThorpLanguage
extends RefCounted
## Gives a town the lines that the project's own translations have for the current locale.

static var _entry: RegEx = RegEx.create_from_string(
	r'(?m)^(?:msgctxt ((?:".*"\n)+))?msgid ((?:".*"\n)+)(?:msgid_plural ((?:".*"\n)+))?'
)

var _town: ThorpTown
## The PO text that this last gave the town. While it is empty, a language that the game set stays.
var _given: String = ""


func _init(town: ThorpTown) -> void:
	_town = town


## The texts of a gettext template, each as its id, its context and its plural.
static func texts_in(template: String) -> Array[PackedStringArray]:
	var texts: Array[PackedStringArray] = []
	for found: RegExMatch in _entry.search_all(template):
		var text: PackedStringArray = [2, 1, 3].map(func(group: int) -> String: return _unquoted(found.get_string(group)))
		if text[0] != "":
			texts.append(text)
	return texts


## For a new world, or new texts.
func forget() -> void:
	_given = ""


func follow_locale() -> void:
	if not _town.follows_locale:
		return
	var translations: Array[Translation] = TranslationServer.find_translations(TranslationServer.get_locale(), false)
	var po: String = _po_of(translations) if not translations.is_empty() else ""
	if po != _given:
		_given = po
		_town.set_language(po, "the translation for %s" % TranslationServer.get_locale())


func _po_of(translations: Array[Translation]) -> String:
	var entries: Dictionary[Array, String] = {}
	var listed: Dictionary[String, Dictionary] = _messages_in(translations)
	for text: PackedStringArray in texts_in(_town.get_texts()):
		# A translator may add forms of a name, such as its dative, as contexts of their own.
		var by_context: Dictionary = listed.get(text[0], {}) if text[0] in listed else _from_table(text, translations)
		for context: String in by_context:
			if text[2] == "" or context == text[1]:
				entries.get_or_add([context, text[0]], _entry_text(text, context, by_context[context]))
	if entries.is_empty():
		return ""
	var header: String = "Content-Type: text/plain; charset=UTF-8\n"
	for translation: Translation in translations:
		if translation.plural_rules_override != "" and "Plural-Forms" not in header:
			header += "Plural-Forms: %s\n" % translation.plural_rules_override.trim_prefix("Plural-Forms:").strip_edges()
	return 'msgid ""\nmsgstr %s\n\n%s' % [_quoted(header), "\n".join(entries.values())]


## By id and then by context, the plural forms of each.
static func _messages_in(translations: Array[Translation]) -> Dictionary[String, Dictionary]:
	var listed: Dictionary[String, Dictionary] = {}
	for translation: Translation in translations:
		var messages: Dictionary = {} if translation is OptimizedTranslation else translation.get(&"messages")
		for id: Array in messages:
			var forms: PackedStringArray = messages[id]
			if not forms.is_empty() and forms[0] != "":
				(listed.get_or_add(str(id[1]), {}) as Dictionary).get_or_add(str(id[0]), forms)
	return listed


## A translation that was made from a CSV file cannot be listed, and has no contexts.
static func _from_table(text: PackedStringArray, translations: Array[Translation]) -> Dictionary:
	for translation: Translation in translations:
		if translation is OptimizedTranslation and translation.get_message(text[0]) != &"":
			return {text[1]: PackedStringArray([translation.get_message(text[0])])}
	return {}


static func _entry_text(text: PackedStringArray, context: String, forms: PackedStringArray) -> String:
	var lines: String = "" if context == "" else "msgctxt %s\n" % _quoted(context)
	lines += "msgid %s\n" % _quoted(text[0])
	if text[2] == "":
		return lines + "msgstr %s\n" % _quoted(forms[0])
	lines += "msgid_plural %s\n" % _quoted(text[2])
	for index: int in forms.size():
		lines += "msgstr[%d] %s\n" % [index, _quoted(forms[index])]
	return lines if forms.size() > 1 else ""


static func _quoted(text: String) -> String:
	return JSON.stringify(text)


static func _unquoted(lines: String) -> String:
	return "".join(Array(lines.split("\n", false)).map(JSON.parse_string))
