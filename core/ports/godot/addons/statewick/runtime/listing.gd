extends RefCounted
## What the editor has been told of a machine. Only the machine holds it, so the two go together.

var number: int = 0
## The instance id of the definition that the editor knows it by, or 0 if the editor does not know it.
var definition_id: int = 0
var name: String = ""
var moves: int = 0
var moved_at: int = 0
var told_at: int = 0
## The revision of the editor's wishes that it has been given.
var revision: int = -1
var has_faulted: bool = false
## Gets the number, and the message of a fault.
var on_fault: Callable
## Gets the number, and whether the editor knows it.
var on_gone: Callable


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and on_gone.is_valid():
		on_gone.call(number, definition_id != 0)


func faulted(message: String) -> void:
	if not has_faulted and on_fault.is_valid():
		on_fault.call(number, message)
