@tool
class_name ThorpLine
extends RefCounted
## A session's link to one peer. Some of Godot's peers drop what does not fit their buffers, so it
## sends messages in pieces, and no more of them than the other side has room for until they are answered.

## Half of what a WebSocket or WebRTC peer holds by default. The rest is for the game's own RPCs.
const USUAL_ROOM_BYTES: int = 32767
const LEAST_ROOM_BYTES: int = 512
## More than thorp has on its way.
const MOST_ROOM_BYTES: int = 1 << 20
const LONGEST_PIECE_BYTES: int = 8000
const LONGEST_MESSAGE_BYTES: int = 32768
## Counted for each piece, for its RPC and for the answer. It also bounds how many there are.
const WRAPPING_BYTES: int = 64

## Its number in the town's transport.
var link: int
## It ends once all that is waiting has been sent, and nothing more is heard from it.
var is_closing: bool = false

var _room_bytes: int
## Each is the arguments of an RPC: some bytes, and whether they end a message.
var _waiting: Array[Array] = []
var _unanswered_bytes: int = 0
var _owed_bytes: int = 0
var _heard: PackedByteArray = []


func _init(its_link: int, room_bytes: int) -> void:
	link = its_link
	_room_bytes = clampi(room_bytes, LEAST_ROOM_BYTES, MOST_ROOM_BYTES)


## How much may be on its way to or from such a peer.
static func room_in(peer: MultiplayerPeer) -> int:
	# By name, since a game may be built without either.
	if peer.is_class("ENetMultiplayerPeer"):
		return MOST_ROOM_BYTES
	if not peer.is_class("WebSocketMultiplayerPeer"):
		return USUAL_ROOM_BYTES
	var bytes: int = mini(peer.get(&"inbound_buffer_size"), peer.get(&"outbound_buffer_size"))
	var packets: int = peer.get(&"max_queued_packets")
	# Pieces may take a quarter of the packets, and answers another.
	return mini(bytes >> 1, (packets >> 2) * WRAPPING_BYTES)


func post(message: PackedByteArray) -> void:
	var piece_bytes: int = mini(LONGEST_PIECE_BYTES, _room_bytes >> 2)
	for start: int in range(0, message.size(), piece_bytes):
		_waiting.append([message.slice(start, start + piece_bytes), start + piece_bytes >= message.size()])


## Those that there is now room for.
func take_pieces() -> Array[Array]:
	var count: int = 0
	while count < _waiting.size() and _unanswered_bytes + _cost_of(_waiting[count][0]) <= _room_bytes:
		_unanswered_bytes += _cost_of(_waiting[count][0])
		count += 1
	var pieces: Array[Array] = _waiting.slice(0, count)
	if count > 0:
		_waiting = _waiting.slice(count)
	return pieces


func has_ended() -> bool:
	return is_closing and _waiting.is_empty()


## The message that this piece ends, or one that has grown too long; otherwise nothing.
func hear(piece: PackedByteArray, is_last: bool) -> PackedByteArray:
	_owed_bytes += _cost_of(piece)
	_heard.append_array(piece)
	if not is_last and _heard.size() <= LONGEST_MESSAGE_BYTES:
		return []
	var message: PackedByteArray = _heard
	_heard = []
	return message


## How much has been heard since this was last asked, for the other side to [method make_room].
func take_answer() -> int:
	var bytes: int = _owed_bytes
	_owed_bytes = 0
	return bytes


func make_room(bytes: int) -> void:
	_unanswered_bytes -= clampi(bytes, 0, _unanswered_bytes)


static func _cost_of(piece: PackedByteArray) -> int:
	return piece.size() + WRAPPING_BYTES
