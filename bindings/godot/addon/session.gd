@tool
class_name ThorpSession
extends Node
## Co-op over Godot's own multiplayer, with any MultiplayerPeer. It must have the same path on every
## peer. The server calls [method host], and the others [method join].

enum Rights { PEOPLE = 1, TOWN = 2, TIME = 4 }

const SERVER: int = 1
const CALLS_PER_SECOND: float = 2.0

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
var _link_of_peer: Dictionary[int, int] = {}
var _last_link: int = 0
var _unlinked_seconds: float = 0.0
var _until_call_seconds: float = 0.0


func _ready() -> void:
	multiplayer.peer_disconnected.connect(_drop)
	multiplayer.server_disconnected.connect(_drop.bind(SERVER))


func _process(delta: float) -> void:
	if _role == ThorpTown.Role.ALONE:
		return
	if not _has_town():
		_end()
		return
	for letter: Dictionary in town._take_outgoing():
		var message: PackedByteArray = letter.message
		_send(_link_of_peer.find_key(letter.link), message)
	if _role == ThorpTown.Role.GUEST and _link_of_peer.is_empty():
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
func join(guest_name: String = "guest") -> bool:
	if not _is_ready_as(false) or not town._join_as(guest_name):
		return false
	_begin(ThorpTown.Role.GUEST, town._mailboxes)
	return true


func _begin(role: ThorpTown.Role, mailbox: int) -> void:
	_end()
	_role = role
	_mailbox = mailbox
	_unlinked_seconds = 0.0
	_until_call_seconds = 0.0


func _end() -> void:
	for peer: int in _link_of_peer.keys():
		_send(peer, PackedByteArray())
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


## An empty message closes the link.
func _send(peer: Variant, message: PackedByteArray) -> void:
	if peer == null:
		return
	var id: int = peer
	if multiplayer.has_multiplayer_peer() and id in multiplayer.get_peers():
		if message.is_empty():
			_hang_up.rpc_id(id)
		else:
			_take.rpc_id(id, message)
	if message.is_empty():
		_link_of_peer.erase(id)
		if _role == ThorpTown.Role.GUEST:
			_role = ThorpTown.Role.ALONE  # A guest that closes its link wants no other.


func _call_host(delta: float) -> void:
	_unlinked_seconds += delta
	_until_call_seconds -= delta
	if _unlinked_seconds > patience:
		town._deliver("gave_up", 0, "the host does not answer".to_utf8_buffer())
		_role = ThorpTown.Role.ALONE
	elif _until_call_seconds <= 0 and multiplayer.has_multiplayer_peer():
		if SERVER in multiplayer.get_peers():
			_until_call_seconds = 1.0 / CALLS_PER_SECOND
			_greet.rpc_id(SERVER)


## The peer that called, if this session should listen to it; otherwise 0.
func _caller() -> int:
	var peer: int = multiplayer.get_remote_sender_id()
	var is_heard: bool = _role == ThorpTown.Role.HOST or (_role == ThorpTown.Role.GUEST and peer == SERVER)
	return peer if is_heard and _has_town() else 0


func _drop(peer: int) -> void:
	if _link_of_peer.has(peer) and _has_town():
		town._deliver("closed", _link_of_peer[peer])
	_link_of_peer.erase(peer)


## A guest calls until the host calls back. Each then opens a link.
@rpc("any_peer", "call_remote", "reliable")
func _greet() -> void:
	var peer: int = _caller()
	if peer == 0 or _link_of_peer.has(peer):
		return
	_last_link += 1
	_link_of_peer[peer] = _last_link
	_unlinked_seconds = 0.0
	town._deliver("opened", _last_link)
	if _role == ThorpTown.Role.HOST:
		_greet.rpc_id(peer)


@rpc("any_peer", "call_remote", "reliable")
func _take(message: PackedByteArray) -> void:
	var peer: int = _caller()
	if _link_of_peer.has(peer) and not town._deliver("message", _link_of_peer[peer], message):
		_hang_up.rpc_id(peer)  # It has sent what no honest peer would.
		_drop(peer)


@rpc("any_peer", "call_remote", "reliable")
func _hang_up() -> void:
	_drop(_caller())


func _get_configuration_warnings() -> PackedStringArray:
	if not is_instance_valid(town):
		return ["It needs a town."]
	if town.starts_by_itself:
		return ["Its town should not start by itself."]
	return []
