extends RefCounted
## Where a state's time stood when it was left, kept for a `resume`.

const SPENT: int = -1

var elapsed: int = 0
## By the event of each timer: the time that it had left, or SPENT.
var timers: Dictionary = {}
