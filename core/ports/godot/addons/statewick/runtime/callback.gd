extends RefCounted
## A function of the game, which the machine calls as a host function, a hook or a translator.

const NO_ARGUMENTS: Array = []

var _caller: Callable = _call
var _callable: Callable
var _first_arguments: Array = NO_ARGUMENTS
# A Callable alone would let a RefCounted go.
var _object: Object


## The target is a Callable, or an object that has the method.
func _init(target: Variant, method: String, first_arguments: Array = NO_ARGUMENTS) -> void:
	if typeof(target) == TYPE_CALLABLE:
		_callable = target
	elif is_instance_valid(target):
		_callable = Callable(target, method)
	_first_arguments = first_arguments
	_object = _callable.get_object()


## False if there is no such method, or its object has been freed.
func exists() -> bool:
	return _callable.is_valid()


## A function that awaits goes on by itself later. It has no result yet, so this gives the callback itself.
func run(arguments: Array) -> Variant:
	var all: Array = _first_arguments + arguments if _first_arguments else arguments
	# Godot reports an error when any other kind of call hands on a suspended function.
	var result: Variant = _caller.callv([_callable, all])
	if is_instance_valid(result):
		var object: Object = result
		if object.get_class() == "GDScriptFunctionState":
			return self
	return result


## Not counting its first arguments.
func parameter_count() -> int:
	# Without a type, so that Godot 4.2, which lacks the method, still runs charts that have no task.
	var callable: Variant = _callable
	@warning_ignore("unsafe_method_access")
	return callable.get_argument_count() - _first_arguments.size()


## Calls a task's function. Gives a list of its result, which is empty if the parameters do not fit.
## For one that awaits, the result is a signal that will bring the real one.
func launch(arguments: Array) -> Array:
	# Awaiting the function would leak both calls if its object were freed meanwhile. map() hands on a
	# suspended function without an error, and has Godot name parameters that do not fit.
	var results := [null].map(_callable.bindv(_first_arguments + arguments).unbind(1))
	if results and is_instance_valid(results[0]):
		var object: Object = results[0]
		if object.get_class() == "GDScriptFunctionState":
			return [Signal(object, &"completed")]
	return results


# callv() skips a function whose parameters do not fit without a word, where call() has Godot name it.
static func _call(function: Callable, arguments: Array) -> Variant:
	match arguments.size():
		0:
			return await function.call()
		1:
			return await function.call(arguments[0])
		2:
			return await function.call(arguments[0], arguments[1])
	return await function.bindv(arguments).call()
