@tool
@icon("icons/session.svg")
class_name ThorpSession
extends Node
## Co-op over Godot's own multiplayer, with any MultiplayerPeer. It must have the same path on every
## peer. The server calls [method host], and the others [method join].

## What a guest may command: anyone; places, things and variables; skips and the tick rate.
enum Rights { PEOPLE = 1, TOWN = 2, TIME = 4 }

const SERVER: int = 1
## ENetPacketPeer.STATE_CONNECTED and WebSocketPeer.STATE_OPEN. A game may be built without either class.
const ENET_CONNECTED: int = 5
const SOCKET_OPEN: int = 1
const SECONDS_BETWEEN_CALLS: float = 0.5
## Or this share of the time waited, if that is longer, so that calls fill no frozen host's buffer.
const WAIT_BETWEEN_CALLS: float = 0.05

## The town that it hosts or joins with.
@export var town: ThorpTown:
	set(value):
		town = value
		update_configuration_warnings()
## What every guest may do, beyond observing and acting through their own avatars.
@export_flags("People", "Town", "Time") var guest_rights: int = 0
## A guest with no link to the host tries this long for one. The game may give Godot a new peer
## meanwhile.
@export_range(0, 600, 0.1, "suffix:s") var patience: float = 10.0

var _role: ThorpTown.Role = ThorpTown.Role.ALONE
var _mailbox: int = -1
## By peer.
var _lines: Dictionary[int, ThorpLine] = {}
var _last_link: int = 0
var _unlinked_seconds: float = 0.0
var _until_call_seconds: float = 0.0


func _ready() -> void:
	if process_mode == PROCESS_MODE_INHERIT and not Engine.is_editor_hint():
		process_mode = PROCESS_MODE_ALWAYS  # The other side sends nothing more until it is answered.
	multiplayer.peer_disconnected.connect(_drop)
	multiplayer.server_disconnected.connect(_drop.bind(SERVER))


func _process(delta: float) -> void:
	if _role != ThorpTown.Role.ALONE:
		if _has_town():
			_post_outgoing()
		else:
			_end()
	for peer: int in _lines.keys():
		_send_to(peer)
	if _role == ThorpTown.Role.GUEST and _lines.is_empty():
		_call_host(delta)


## Starts the town, afresh or from a [param save], and takes guests.
func host(save: PackedByteArray = PackedByteArray()) -> bool:
	if not _is_ready_as(true):
		return false
	var mailbox: int = town._mailboxes + 1  # A handler of `started` may make another.
	if not town._start_as(ThorpTown.Role.HOST, save, guest_rights):
		return false
	_begin(ThorpTown.Role.HOST, mailbox)
	return true


## Returns at once. The town then emits [signal ThorpTown.started] or [signal ThorpTown.join_failed].
## After a crash, the same name and secret get the same place; without a secret, the same user and machine do.
func join(guest_name: String = "guest", secret: String = "") -> bool:
	if not _is_ready_as(false) or not town._join_as(guest_name, secret):
		return false
	_begin(ThorpTown.Role.GUEST, town._mailboxes)
	return true


func _begin(role: ThorpTown.Role, mailbox: int) -> void:
	for peer: int in _lines.keys():
		_cut(peer)
	_role = role
	_mailbox = mailbox
	_unlinked_seconds = 0.0
	_until_call_seconds = 0.0


func _end() -> void:
	for line: ThorpLine in _lines.values():
		line.is_closing = true
	_role = ThorpTown.Role.ALONE


## False once the town has stopped, or has been started again without this.
func _has_town() -> bool:
	return is_instance_valid(town) and town._mailboxes == _mailbox


func _is_ready_as(is_server: bool) -> bool:
	var mistake: String = ""
	if not is_instance_valid(town) or not is_inside_tree():
		mistake = "a session needs a town, and must be in the scene tree"
	elif not multiplayer.has_multiplayer_peer() or multiplayer.is_server() != is_server:
		mistake = "first give Godot's multiplayer a %s peer" % ("server" if is_server else "client")
	if mistake != "":
		push_error("thorp: " + mistake)
	return mistake == ""


## An empty message closes its link.
func _post_outgoing() -> void:
	var line_of_link: Dictionary[int, ThorpLine] = {}
	for line: ThorpLine in _lines.values():
		line_of_link[line.link] = line
	for letter: Dictionary in town._take_outgoing():
		var line: ThorpLine = line_of_link.get(letter.link)
		var message: PackedByteArray = letter.message
		if line == null or line.is_closing:
			continue
		line.post(message)
		line.is_closing = message.is_empty()
		if line.is_closing and _role == ThorpTown.Role.GUEST:
			_role = ThorpTown.Role.ALONE  # A guest that closes its link wants no other.


func _send_to(peer: int) -> void:
	if not _can_reach(peer):
		_drop(peer)
		return
	var line: ThorpLine = _lines[peer]
	var heard_bytes: int = line.take_answer()
	if heard_bytes > 0:
		_make_room.rpc_id(peer, heard_bytes)
	for piece: Array in line.take_pieces():
		_take.rpc_id(peer, piece[0], piece[1])
	if line.has_ended():
		_cut(peer)


func _can_reach(peer: int) -> bool:
	if not is_inside_tree() or not multiplayer.has_multiplayer_peer() or peer not in multiplayer.get_peers():
		return false
	# Godot still lists a peer whose connection is closing, and sending to it is an error.
	var carrier: MultiplayerPeer = multiplayer.multiplayer_peer
	var is_enet: bool = carrier.is_class("ENetMultiplayerPeer")
	if not is_enet and not carrier.is_class("WebSocketMultiplayerPeer"):
		return true
	var connection: Object = carrier.call(&"get_peer", peer)
	if connection == null:
		return false
	if is_enet:
		return connection.call(&"get_state") == ENET_CONNECTED
	return connection.call(&"get_ready_state") == SOCKET_OPEN


## Ends a line at once, and tells the other side, but not the town.
func _cut(peer: int) -> void:
	if _can_reach(peer):
		_hang_up.rpc_id(peer)
	_lines.erase(peer)


func _room_bytes() -> int:
	return ThorpLine.room_in(multiplayer.multiplayer_peer)


func _call_host(delta: float) -> void:
	_unlinked_seconds += delta
	_until_call_seconds -= delta
	if _unlinked_seconds > patience:
		town._deliver("gave_up", 0, "the host does not answer".to_utf8_buffer())
		_role = ThorpTown.Role.ALONE
	elif _until_call_seconds <= 0 and _can_reach(SERVER):
		_until_call_seconds = maxf(SECONDS_BETWEEN_CALLS, _unlinked_seconds * WAIT_BETWEEN_CALLS)
		_greet.rpc_id(SERVER, _room_bytes())


## The peer that called, if this session should listen to it; otherwise 0.
func _caller() -> int:
	var peer: int = multiplayer.get_remote_sender_id()
	var is_heard: bool = _role == ThorpTown.Role.HOST or (_role == ThorpTown.Role.GUEST and peer == SERVER)
	return peer if is_heard and _has_town() else 0


func _drop(peer: int) -> void:
	if _lines.has(peer) and not _lines[peer].is_closing and _has_town():
		town._deliver("closed", _lines[peer].link)
	_lines.erase(peer)


## A guest calls until the host calls back. Each then opens a link.
@rpc("any_peer", "call_remote", "reliable")
func _greet(room_bytes: int) -> void:
	var peer: int = _caller()
	if peer == 0 or _lines.has(peer):
		return
	_last_link += 1
	_lines[peer] = ThorpLine.new(_last_link, mini(room_bytes, _room_bytes()))
	_unlinked_seconds = 0.0
	town._deliver("opened", _last_link)
	if _role == ThorpTown.Role.HOST and _can_reach(peer):
		_greet.rpc_id(peer, _room_bytes())


@rpc("any_peer", "call_remote", "reliable")
func _take(piece: PackedByteArray, is_last: bool) -> void:
	var peer: int = multiplayer.get_remote_sender_id()
	if not _lines.has(peer):
		return
	var line: ThorpLine = _lines[peer]
	var message: PackedByteArray = line.hear(piece, is_last)
	if line.is_closing or not _has_town() or message.is_empty() and not is_last:
		return
	if not town._deliver("message", line.link, message):
		_drop(peer)  # It has sent what no honest peer would.
		_cut(peer)


@rpc("any_peer", "call_remote", "reliable")
func _make_room(bytes: int) -> void:
	var line: ThorpLine = _lines.get(multiplayer.get_remote_sender_id())
	if line != null:
		line.make_room(bytes)


@rpc("any_peer", "call_remote", "reliable")
func _hang_up() -> void:
	_drop(multiplayer.get_remote_sender_id())


func _get_configuration_warnings() -> PackedStringArray:
	if not is_instance_valid(town):
		return ["It needs a town."]
	if town.starts_by_itself:
		return ["Its town should not start by itself."]
	return []
