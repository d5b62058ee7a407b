extends "code_node.gd"
## What a script that is written at run time extends. It overrides one of these functions, or `run`.

const SwCallNotes = preload("call_notes.gd")
const SwCallback = preload("callback.gd")
const SwCodeNode = preload("code_node.gd")
const SwField = preload("field.gd")
const SwReadings = preload("readings.gd")
const SwSelection = preload("selection.gd")
const SwStatements = preload("statements.gd")
const SwTransition = preload("transition.gd")

const ALL_OFF: int = -1


## Plays a frame, or with no tick only its eventless transitions. Gives the stage that has faulted or is an
## enabled transition, counted from 1; or else ALL_OFF. A script error leaves 0.
func play(
	_context: SwContext, _callables: Array[Callable], _notes: SwCallNotes, _is_tick: bool, _is_steady: bool
) -> int:
	return ALL_OFF


## The same for a quiet frame that is recorded.
func play_recorded(
	_context: SwContext, _callables: Array[Callable], _pairs: PackedFloat64Array, _is_steady: bool
) -> int:
	return ALL_OFF
