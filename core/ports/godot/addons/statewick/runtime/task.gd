extends RefCounted
## The game's handle on one run of a task. It may outlive its machine.

## The machine no longer wants the task.
signal cancelled

# A Callable keeps no machine alive. It is empty once the task has ended.
var _finisher: Callable


func _init(finisher: Callable) -> void:
	_finisher = finisher


func is_running() -> bool:
	return _finisher.is_valid()


## It is ignored unless the task is running.
func succeed() -> void:
	finish(true)


## It is ignored unless the task is running.
func fail() -> void:
	finish(false)


## Only [code]false[/code] is failure. It is ignored unless the task is running.
func finish(result: Variant = null) -> void:
	if not is_running():
		return
	var finisher := _finisher
	# A hook may drop the game's last reference to the machine.
	var _machine := finisher.get_object()
	end(false)
	finisher.call(self, typeof(result) != TYPE_BOOL or result)


## For the machine alone. Whatever the game says from now on is ignored.
func disown() -> void:
	_finisher = Callable()


## For the machine alone.
func end(is_cancelled: bool) -> void:
	disown()
	if is_cancelled:
		cancelled.emit()
	# A listener that holds the handle would keep both alive for ever.
	for connection: Dictionary in cancelled.get_connections():
		cancelled.disconnect(connection["callable"])
