extends RefCounted
## Carries lines of JSON to the editor and back. It dials again whenever the editor is gone, and never waits.

signal received(message: Dictionary)
signal welcomed
## An editor that had said welcome is gone.
signal lost

const SwJsonReader = preload("../runtime/json_reader.gd")
const SwJsonWriter = preload("../runtime/json_writer.gd")
const SwUtf8 = preload("utf8.gd")

const LONGEST_MESSAGE: int = 16 * 1024 * 1024
const MOST_UNSENT: int = 2 * LONGEST_MESSAGE
const MOST_IN_A_WRITE: int = 256 * 1024
const REDIAL_MILLISECONDS: int = 1000
## The editor speaks every second.
const LONGEST_SILENCE: int = 5000
## The game's own stall is not the editor's silence.
const LONGEST_GAP: int = 1000
const LONGEST_COMPLAINT: int = 600
const LINE_FEED: int = 10

var is_welcome: bool = false

var _transport: Object
var _hello: Dictionary
var _is_open: bool = false
var _outgoing := PackedByteArray()
# How many of those bytes have gone.
var _written: int = 0
var _unfinished := PackedByteArray()
var _polled_at: int = Time.get_ticks_msec()
# Since the editor last spoke; or while closed, since it was lost.
var _silence: int = REDIAL_MILLISECONDS
var _last_complaint: String = ""


func _init(transport: Object, hello: Dictionary) -> void:
	_transport = transport
	_hello = hello


## It is dropped unless the editor is there.
func send(message: Dictionary) -> void:
	if is_welcome:
		_append(message)


## Returns whether all has gone out.
func flush() -> bool:
	while _written < _outgoing.size():
		var taken: int = _transport.call(&"write", _outgoing.slice(_written, _written + MOST_IN_A_WRITE))
		if taken <= 0:
			if _written > MOST_IN_A_WRITE and 2 * _written > _outgoing.size():
				_outgoing = _outgoing.slice(_written)
				_written = 0
			return false
		_written += taken
	_outgoing.clear()
	_written = 0
	return true


func receive() -> void:
	var now := Time.get_ticks_msec()
	_silence += mini(now - _polled_at, LONGEST_GAP)
	_polled_at = now
	if not _is_open:
		_redial_if_due()
		return
	var bytes: Variant = _transport.call(&"read")
	if not (bytes is PackedByteArray):
		close()
		return
	_take(bytes)
	if _silence > LONGEST_SILENCE or _outgoing.size() - _written > MOST_UNSENT:
		_give_up("the editor does not answer, so the game goes on without it" if is_welcome else "")


func close() -> void:
	var was_welcome := is_welcome
	if _is_open:
		_transport.call(&"close")
	_is_open = false
	is_welcome = false
	_outgoing.clear()
	_written = 0
	_unfinished.clear()
	_silence = 0
	if was_welcome:
		lost.emit()


func _append(message: Dictionary) -> void:
	_outgoing.append_array(SwJsonWriter.write(message).to_utf8_buffer())
	_outgoing.append(LINE_FEED)


func _redial_if_due() -> void:
	if _silence >= REDIAL_MILLISECONDS:
		_silence = 0
		_is_open = true
		_transport.call(&"open")
		_append(_hello)


# Only a whole line is decoded, so a chunk may end inside a character.
func _take(bytes: PackedByteArray) -> void:
	var start := 0
	while start < bytes.size() and _is_open:
		_silence = 0
		var found := bytes.find(LINE_FEED, start)
		var end := bytes.size() if found < 0 else found
		_unfinished.append_array(bytes.slice(start, end))
		start = end + 1
		if _unfinished.size() > LONGEST_MESSAGE:
			_give_up("the editor sent a message of more than 16 MiB")
		elif found >= 0:
			var line := _unfinished
			_unfinished = PackedByteArray()
			_follow(SwJsonReader.new().read(line.get_string_from_utf8()) if SwUtf8.is_sound(line) else null)


func _follow(json: Variant) -> void:
	var message: Dictionary = json if json is Dictionary else {}
	if not (message.get("type") is String):
		_give_up("the editor sent what is no message")
	elif message["type"] == "refused":
		var reason: String = message["message"] if message.get("message") is String else ""
		_give_up("the editor refused the game: " + reason.left(LONGEST_COMPLAINT).strip_escapes())
	elif message["type"] == "welcome":
		is_welcome = true
		_last_complaint = ""
		welcomed.emit()
	elif is_welcome:
		received.emit(message)


# A complaint is printed once, however often the link is dialled again.
func _give_up(complaint: String) -> void:
	if complaint != "" and complaint != _last_complaint:
		_last_complaint = complaint
		push_error("Statewick's link: " + complaint)
	close()
