@tool
extends RefCounted
## A mouse and a keyboard, whose events go in where the system's would.

var tree = Engine.get_main_loop()


func settle():
	for frame in 2:
		await tree.process_frame


func move(to, is_down = false):
	var motion = InputEventMouseMotion.new()
	motion.position = to
	motion.global_position = to
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	tree.root.push_input(motion)


func button(at, is_down, is_double = false):
	var event = InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = MOUSE_BUTTON_LEFT
	event.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	event.pressed = is_down
	event.double_click = is_double
	tree.root.push_input(event)


## At a point of the control, or else at its middle.
func click(control, at = null, is_double = false):
	await settle()
	var pixel = control.get_global_transform() * (at if at != null else control.size / 2)
	move(pixel)
	button(pixel, true, is_double)
	button(pixel, false)
	await settle()


func drag(control, from, to):
	var frame = control.get_global_transform()
	move(frame * from)
	button(frame * from, true)
	for share in [0.5, 1.0]:
		await tree.process_frame
		move(frame * from.lerp(to, share), true)
	button(frame * to, false)
	await settle()


func key(code, with_control = false, letter = 0):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = code
		event.unicode = letter
		event.ctrl_pressed = with_control
		event.pressed = is_down
		tree.root.push_input(event)


func press(code, with_control = false):
	key(code, with_control)
	await settle()


func type(text):
	for letter in text:
		key(KEY_ENTER if letter == "\n" else KEY_NONE, false, 0 if letter == "\n" else letter.unicode_at(0))
	await settle()


## From the menu of a MenuButton or an OptionButton.
func choose(control, text):
	await settle()
	if control is OptionButton:  # Its menu opens under the mouse, and would take the click's end.
		control.grab_focus()
		await press(KEY_SPACE)
	else:
		await click(control)
	var menu = control.get_popup()
	assert(menu.visible, text)
	menu.set_focused_item(range(menu.item_count).find_custom(func(index): return menu.get_item_text(index) == text))
	await press(KEY_ENTER)


func button_named(root, text):
	return root.find_children("*", "Button", true, false).filter(func(each): return each.text == text and each.is_visible_in_tree())[0]
