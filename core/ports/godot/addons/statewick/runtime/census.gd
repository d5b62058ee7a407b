extends RefCounted
## Knows the machines that exist, for a reload and for the link, and keeps none of them alive.

const FEWEST_TO_PRUNE: int = 1000

## The link's, if there is one. It gets each new machine.
static var listener: Callable = Callable()

static var _ids: PackedInt64Array = PackedInt64Array()
static var _prune_at: int = FEWEST_TO_PRUNE
# A game may make machines on several threads.
static var _mutex: Mutex = Mutex.new()


static func add(machine: RefCounted) -> void:
	_mutex.lock()
	if _ids.size() >= _prune_at:
		_prune()
	_ids.append(machine.get_instance_id())
	_mutex.unlock()
	if listener.is_valid():
		listener.call(machine)


## The oldest comes first.
static func machines() -> Array[RefCounted]:
	var living: Array[RefCounted] = []
	_mutex.lock()
	for id in _ids:
		var machine := instance_from_id(id)
		if machine:
			living.append(machine)
	_mutex.unlock()
	return living


static func _prune() -> void:
	var kept := PackedInt64Array()
	for id in _ids:
		if is_instance_id_valid(id):
			kept.append(id)
	_ids = kept
	_prune_at = maxi(FEWEST_TO_PRUNE, 2 * kept.size())
