extends RefCounted
## A function of the game, which the machine calls as a host function, a hook or a translator.

const NO_ARGUMENTS: Array = []

var callable: Callable
var first_arguments: Array = NO_ARGUMENTS
## Kept, since a Callable alone would let a RefCounted go.
var object: Object

var _caller: Callable = _call


## The target is a Callable, or an object that has the method.
func _init(target: Variant, method: String, own_first_arguments: Array = NO_ARGUMENTS) -> void:
	if typeof(target) == TYPE_CALLABLE:
		callable = target
	elif is_instance_valid(target):
		callable = Callable(target, method)
	first_arguments = own_first_arguments
	object = callable.get_object()


## False if there is no such method, or its object has been freed.
func exists() -> bool:
	return callable.is_valid()


## A function that awaits goes on by itself later. It has no result yet, so this gives the callback itself.
func run(arguments: Array) -> Variant:
	var all: Array = first_arguments + arguments if first_arguments else arguments
	# Godot reports an error when any other kind of call hands on a suspended function.
	return result_of(_caller.callv([callable, all]))


## The same for a function whose result nobody wants, which is much quicker.
func perform(arguments: Array) -> void:
	var all: Array = first_arguments + arguments if first_arguments else arguments
	if all.is_empty():
		callable.call()
	elif all.size() == 1:
		callable.call(all[0])
	else:
		callable.bindv(all).call()


## What the function has returned; or the callback itself, if it awaits.
func result_of(returned: Variant) -> Variant:
	return self if _is_suspended(returned) else returned


## Not counting its first arguments.
func parameter_count() -> int:
	# Without a type, so that Godot 4.2, which lacks the method, still runs charts that have no task.
	var untyped: Variant = callable
	@warning_ignore("unsafe_method_access")
	return untyped.get_argument_count() - first_arguments.size()


## Calls a task's function. Gives a list of its result, which is empty if the parameters do not fit.
## For one that awaits, the result is a signal that will bring the real one.
func launch(arguments: Array) -> Array:
	# Awaiting the function would leak both calls if its object were freed meanwhile. map() hands on a
	# suspended function without an error, and has Godot name parameters that do not fit.
	var results := [null].map(callable.bindv(first_arguments + arguments).unbind(1))
	if results and _is_suspended(results[0]):
		var state: Object = results[0]
		return [Signal(state, &"completed")]
	return results


static func _is_suspended(returned: Variant) -> bool:
	var given: Object = returned if is_instance_valid(returned) else null
	return given != null and given.get_class() == "GDScriptFunctionState"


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
