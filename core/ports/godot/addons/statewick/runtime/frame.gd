extends RefCounted
## What a tick does while a leaf is the only active one. Its stages are the blocks, the transitions on the
## tick, and then the eventless ones.

const SwCode = preload("code.gd")
const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwFrameSource = preload("frame_source.gd")
const SwMove = preload("move.gd")
const SwRecordedFrameSource = preload("recorded_frame_source.gd")
const SwSelection = preload("selection.gd")
const SwState = preload("state.gd")
const SwSteadiness = preload("steadiness.gd")
const SwWrittenCode = preload("written_code.gd")

## Outermost first.
var blocks: Array[SwCode] = []
var moves: Array[SwMove] = []
## Null if other leaves are active too, or the leaf draws lots. Then a tick takes the long way.
var code: SwWrittenCode = null
## Whether it has no block, and only steady transitions.
var only_waits: bool = false
## Those of [method recorded_code].
var sites: Array[int] = []

var _steady: Array[SwMove]
var _recorded_code: SwWrittenCode = null


func _init(definition: SwDefinition, leaf: SwState) -> void:
	var state := leaf
	while state:
		if state.is_parallel or state.kind == "choice":
			return
		if state.tick:
			blocks.push_front(state.tick)
		state = state.parent
	for event: SwEvent in [definition.tick_event, definition.no_event]:
		event.collect_candidates(leaf, definition.moves)
		moves.append_array(event.candidates[leaf.index])
	_steady = SwSteadiness.steady_among(moves, blocks)
	only_waits = blocks.is_empty() and _steady.size() == moves.size()
	code = SwFrameSource.new(definition).compile(blocks, moves, _steady)


## What a quiet frame runs in the place of [member code] while it is recorded.
func recorded_code(definition: SwDefinition) -> SwWrittenCode:
	if _recorded_code == null:
		var source := SwRecordedFrameSource.new(definition)
		_recorded_code = source.compile(blocks, moves, _steady)
		sites = source.sites
	return _recorded_code


## Goes on from the stage at which its code has stopped. Gives the first move that is enabled, or null.
func finish(context: SwContext, number: int) -> SwMove:
	var stage := number - 1
	if not context.has_failed:
		return moves[stage - blocks.size()]
	# A fault ends only its own stage.
	var failed := blocks[stage] if stage < blocks.size() else moves[stage - blocks.size()].transition.guard
	context.report_failure(failed.place)
	for position in range(stage + 1, blocks.size()):
		context.run(blocks[position])
	for position in range(maxi(stage + 1 - blocks.size(), 0), moves.size()):
		if SwSelection.is_enabled(context, moves[position].transition):
			return moves[position]
	return null
